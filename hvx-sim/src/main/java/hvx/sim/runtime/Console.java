package hvx.sim.runtime;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** A guest's standard streams. */
public record Console(InputStream in, OutputStream out, OutputStream err) {
    private static final int BROKEN_PIPE = 141;

    /** Writes at once. If nobody is reading any more the guest ends, as it would by {@code SIGPIPE}. */
    public static void send(OutputStream stream, byte[] bytes) {
        try {
            stream.write(bytes);
            stream.flush();
        } catch (IOException closed) {
            throw new Exit(BROKEN_PIPE);
        }
    }

    /** Empty input, and output that goes nowhere. */
    public static Console silent() {
        return new Console(
                InputStream.nullInputStream(), OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
    }
}
