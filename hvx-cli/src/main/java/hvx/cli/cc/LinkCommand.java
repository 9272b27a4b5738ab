package hvx.cli.cc;

import hvx.cli.io.UserFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A command that ends in a link. The driver cannot be stopped between its jobs, so they are run from here.
 *
 * @param jobs those that translate its sources, if it has any, and then the linker's
 */
record LinkCommand(Launcher launcher, List<String> command, List<ClangJob> jobs) {
    /** Returns the exit status. */
    int run() throws IOException {
        List<ClangJob> probed = ClangJob.plannedFor(
                Launcher.withOptions(command, "-x", "c", "/dev/null", "-x", "none", "-Qunused-arguments"));
        Optional<ClangJob> model = probed.stream()
                .filter(job -> job.input().equals("/dev/null") && job.isForHexagon())
                .findFirst();
        if (model.isEmpty()) {
            return launcher.passThrough(command, jobs, "the target is not Hexagon");
        }
        List<ClangJob> frontEnds = jobs.size() == 1
                ? jobs
                : ClangJob.plannedFor(FrontEnd.driver(command, jobs).command());
        if (frontEnds.size() != jobs.size()) {
            return launcher.passThrough(command, jobs, "its flags do not let each file be compiled alone");
        }
        // This shows the driver's warnings and writes the record of -MJ, which a later plan would remove.
        Driver dryRun = new Driver(command, List.of("-fdriver-only"));
        int status = Launcher.runVisibly(dryRun.command());
        dryRun.restoreRecord();
        try (Scratch scratch = new Scratch()) {
            Map<String, String> moved = new HashMap<>();
            jobs.subList(0, jobs.size() - 1).forEach(job -> moved.put(job.output(), scratch.name(job.output())));
            List<ClangJob> local = jobs.stream().map(job -> job.renaming(moved)).toList();
            if (status == 0) {
                status = translate(local.subList(0, local.size() - 1), frontEnds);
            }
            // With this option, lld would put LLVM's code in the place of ours.
            ClangJob linker = new ClangJob(
                    ResponseFiles.expand(local.get(local.size() - 1).words()).stream()
                            .filter(word -> !word.equals("--fat-lto-objects"))
                            .toList());
            return status != 0
                    ? status
                    : new LinkTimeCode(launcher, model.get(), new LinkerJob(linker, scratch)).link();
        }
    }

    /** Goes on after a file that fails, as the driver does. */
    private int translate(List<ClangJob> sources, List<ClangJob> frontEnds) throws IOException {
        int worst = 0;
        for (int index = 0; index < sources.size(); index++) {
            ClangJob job = sources.get(index);
            worst = Math.max(
                    worst,
                    job.leadsToCode() && job.whyUntouched().isEmpty()
                            ? compile(job, frontEnds.get(index))
                            : Launcher.runVisibly(job.words()));
        }
        return worst;
    }

    private int compile(ClangJob job, ClangJob frontEnd) throws IOException {
        int status = Launcher.runVisibly(
                frontEnd.renaming(Map.of(frontEnd.output(), job.output())).words());
        if (status != 0) {
            return status;
        }
        UserFile output = new UserFile(job.output());
        return new Compilation(launcher, job, output.mode()).run(FrontEnd.irOf(job, output.bytes()));
    }
}
