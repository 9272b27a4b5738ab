package hvx.cli.cc;

import hvx.cli.io.UserFile;
import hvx.core.api.Source;
import hvx.core.host.Child;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the build's own command made, when it was told to make IR in place of code. Each output kept its name, since
 * those of dependency files, notes and their targets follow from it; none is left where the build would find it.
 *
 * @param ir of each job that succeeded, in order
 */
record FrontEnd(int status, Map<ClangJob, Source> ir) {
    static FrontEnd run(List<String> command, List<ClangJob> jobs) throws IOException {
        Driver driver = driver(command, jobs);
        ProcessBuilder builder = new ProcessBuilder(driver.command())
                .inheritIO()
                .redirectOutput(jobs.stream().allMatch(ClangJob::writesFile) ? Redirect.INHERIT : Redirect.PIPE);
        try (Child clang = new Child(builder, () -> discardOutputs(jobs))) {
            byte[] printed = clang.process().getInputStream().readAllBytes();
            Map<ClangJob, Source> ir = new LinkedHashMap<>();
            for (ClangJob job : jobs) {
                // The driver goes on after a file that fails.
                if (clang.status() == 0 || (jobs.size() > 1 && new File(job.output()).exists())) {
                    byte[] text = job.writesFile() ? new UserFile(job.output()).bytes() : printed;
                    ir.put(job, irOf(job, text));
                }
            }
            driver.restoreRecord();
            return new FrontEnd(clang.status(), ir);
        } finally {
            discardOutputs(jobs);
        }
    }

    /** Under {@code -flto} too the IR is that for one file's code, and the flags that tune LTO go unused. */
    static Driver driver(List<String> command, List<ClangJob> jobs) {
        List<String> added =
                new ArrayList<>(CodeFlags.leavingLoops(jobs.stream().anyMatch(ClangJob::vectorizes)));
        if (jobs.stream().anyMatch(ClangJob::isForLinkTime)) {
            added.addAll(List.of("-fno-lto", "-Qunused-arguments"));
        }
        added.addAll(DmaBuiltins.flags());
        added.addAll(List.of("-Xclang", "-emit-llvm", "-Xclang", "-Qy"));
        return new Driver(command, added);
    }

    static Source irOf(ClangJob job, byte[] text) {
        Source source = Source.of(job.input() + "(IR)", text);
        return job.has("-Qn") ? withoutIdent(source) : source;
    }

    /** The ABI depends on clang's version, so {@code -fno-ident} keeps that only out of the object. */
    private static Source withoutIdent(Source source) {
        return new Source(source.name(), source.text().replace("\n!llvm.ident = ", "\n!hvx.producer = "));
    }

    private static void discardOutputs(List<ClangJob> jobs) {
        jobs.stream().filter(ClangJob::writesFile).forEach(job -> new File(job.output()).delete());
    }
}
