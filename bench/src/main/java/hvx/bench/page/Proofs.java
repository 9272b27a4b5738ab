package hvx.bench.page;

import hvx.testkit.Kernel;
import hvx.testkit.Kernels;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** What {@code hvx prove} shows of each sample kernel's object, and the seconds of the whole command. */
record Proofs(Tools tools) {
    Table run() throws IOException {
        Table table = new Table("Kernel", "Result", "Seconds");
        Path object = tools.folder().resolve("proved.o");
        for (Kernel kernel : Kernels.align()) {
            Path input = Files.writeString(tools.folder().resolve("proved.ll"), kernel.ir());
            tools.time(Tools.HVX, "compile", input, "-o", object);
            long start = System.nanoTime();
            Process proof = new ProcessBuilder(Tools.HVX, "prove", input.toString(), object.toString())
                    .redirectError(Redirect.INHERIT)
                    .start();
            String report = new String(proof.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            table.row(
                    kernel.name(),
                    report.replaceFirst("(?s)@\\w+: (\\w+).*", "$1"),
                    Table.figure((System.nanoTime() - start) / 1e9, 0));
        }
        return table;
    }
}
