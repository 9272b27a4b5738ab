package hvx.cli.cc;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/**
 * What the toolkit made of a {@link CompileRequest}.
 *
 * @param messages whole lines for standard error
 */
@SuppressWarnings("ArrayRecordComponent") // Results are never compared.
record CompileResult(Kind kind, byte[] bytes, String messages) {
    /** What the bytes are. */
    enum Kind {
        OUTPUT,
        IR_FOR_CLANG,
        /** Why our back end cannot do it. */
        REFUSAL
    }

    static CompileResult readFrom(DataInputStream in) throws IOException {
        return new CompileResult(Kind.valueOf(Wire.readText(in)), Wire.readBytes(in), Wire.readText(in));
    }

    void writeTo(DataOutputStream out) throws IOException {
        Wire.write(out, kind.name());
        Wire.write(out, bytes);
        Wire.write(out, messages);
    }
}
