package hvx.core.source;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a whole input, within the limit on its size. */
public final class InputBytes {
    public static final int MOST = 128 << 20;

    private InputBytes() {}

    public static byte[] of(Path file) throws IOException {
        try (InputStream stream = Files.newInputStream(file)) {
            return of(file.toString(), stream);
        }
    }

    public static byte[] of(String name, InputStream stream) throws IOException {
        byte[] bytes = stream.readNBytes(MOST + 1);
        if (bytes.length > MOST) {
            throw new InputException(
                    Location.of(name), "the input is over the file size limit of " + (MOST >> 20) + " MiB");
        }
        return bytes;
    }
}
