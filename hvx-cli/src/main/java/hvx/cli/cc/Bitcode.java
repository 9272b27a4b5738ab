package hvx.cli.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.core.host.Programs;
import java.io.IOException;
import java.util.List;

/** Turns IR into bitcode and back, unchanged, with the compiler of a job. */
record Bitcode(ClangJob job) {
    byte[] of(String ir) throws IOException {
        return convert("-emit-llvm-bc", ir.getBytes(UTF_8));
    }

    String text(byte[] bitcode) throws IOException {
        return new String(convert("-emit-llvm", bitcode), UTF_8);
    }

    private byte[] convert(String action, byte[] input) throws IOException {
        String triple = job.valueOf("-triple").orElseThrow();
        Programs.Output made = Programs.capture(
                List.of(
                        job.program(),
                        "-cc1",
                        "-triple",
                        triple,
                        action,
                        "-disable-llvm-passes",
                        "-o",
                        "-",
                        "-x",
                        "ir",
                        "-"),
                input);
        if (made.status() != 0) {
            throw new IOException("clang cannot convert bitcode: "
                    + made.errors().lines().findFirst().orElse(""));
        }
        return made.out();
    }
}
