package hvx.cli.cc;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/**
 * What the toolkit made of an {@link Order}.
 *
 * @param isFinished whether the bytes are the output, and not IR for clang's back end
 * @param messages whole lines for standard error
 */
@SuppressWarnings("ArrayRecordComponent") // Products are never compared.
record Product(boolean isFinished, byte[] bytes, String messages) {
    static Product readFrom(DataInputStream in) throws IOException {
        return new Product(in.readBoolean(), Wire.readBytes(in), Wire.readText(in));
    }

    void writeTo(DataOutputStream out) throws IOException {
        out.writeBoolean(isFinished);
        Wire.write(out, bytes);
        Wire.write(out, messages);
    }
}
