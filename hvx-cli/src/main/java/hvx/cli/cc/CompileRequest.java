package hvx.cli.cc;

import hvx.core.api.Source;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** All that the toolkit's work on one file depends on. It reads no file and no environment, so any process may do it. */
record CompileRequest(ClangJob job, Source ir, Choices choices) {
    static CompileRequest readFrom(DataInputStream in) throws IOException {
        List<String> words = new ArrayList<>();
        for (int count = in.readInt(); count > 0; count--) {
            words.add(Wire.readText(in));
        }
        return new CompileRequest(
                new ClangJob(words),
                new Source(Wire.readText(in), Wire.readText(in)),
                new Choices(
                        Choices.BackEnd.valueOf(Wire.readText(in)),
                        in.readBoolean(),
                        in.readBoolean(),
                        in.readBoolean()));
    }

    void writeTo(DataOutputStream out) throws IOException {
        out.writeInt(job.words().size());
        for (String word : job.words()) {
            Wire.write(out, word);
        }
        Wire.write(out, ir.name());
        Wire.write(out, ir.text());
        Wire.write(out, choices.backEnd().name());
        out.writeBoolean(choices.always());
        out.writeBoolean(choices.remarks());
        out.writeBoolean(choices.checks());
    }
}
