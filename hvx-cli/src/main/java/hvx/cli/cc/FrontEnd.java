package hvx.cli.cc;

import hvx.cli.io.UserFile;
import hvx.core.api.Source;
import hvx.core.host.Child;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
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
        ProcessBuilder builder = new ProcessBuilder(Launcher.withOptions(
                        Launcher.withOptions(
                                command,
                                CodeFlags.leavingLoops(jobs.get(0).vectorizes()).toArray(new String[0])),
                        "-Xclang",
                        "-emit-llvm",
                        "-Xclang",
                        "-Qy"))
                .inheritIO()
                .redirectOutput(jobs.stream().allMatch(ClangJob::writesFile) ? Redirect.INHERIT : Redirect.PIPE);
        try (Child clang = new Child(builder, () -> discardOutputs(jobs))) {
            byte[] printed = clang.process().getInputStream().readAllBytes();
            Map<ClangJob, Source> ir = new LinkedHashMap<>();
            for (ClangJob job : jobs) {
                // The driver goes on after a file that fails.
                if (clang.status() == 0 || (jobs.size() > 1 && new File(job.output()).exists())) {
                    byte[] text = job.writesFile() ? new UserFile(job.output()).bytes() : printed;
                    Source source = Source.of(job.input() + "(IR)", text);
                    ir.put(job, job.has("-Qn") ? withoutIdent(source) : source);
                }
            }
            return new FrontEnd(clang.status(), ir);
        } finally {
            discardOutputs(jobs);
        }
    }

    /** The ABI depends on clang's version, so {@code -fno-ident} keeps that only out of the object. */
    private static Source withoutIdent(Source source) {
        return new Source(source.name(), source.text().replace("\n!llvm.ident = ", "\n!hvx.producer = "));
    }

    private static void discardOutputs(List<ClangJob> jobs) {
        jobs.stream().filter(ClangJob::writesFile).forEach(job -> new File(job.output()).delete());
    }
}
