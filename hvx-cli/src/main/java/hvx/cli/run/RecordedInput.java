package hvx.cli.run;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;

/** A stream that keeps what is read from it, so that a second run can have the same input. */
final class RecordedInput extends InputStream {
    private final InputStream source;
    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();

    RecordedInput(InputStream source) {
        this.source = source;
    }

    /** The stream from its start. */
    InputStream again() {
        return new SequenceInputStream(new ByteArrayInputStream(kept.toByteArray()), source);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = source.read(bytes, offset, length);
        kept.write(bytes, offset, Math.max(0, count));
        return count;
    }
}
