package hvx.cli.cc;

import hvx.cli.pass.Pipeline;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.host.Programs;
import hvx.sim.api.Verifier;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Stands between a build and its compiler. It asks the compiler what a command would do, and takes over only the making
 * of machine code for HVX. Any other command runs as it was given.
 */
public record Launcher(Pipeline pipeline, boolean usesOwnBackEnd, Optional<Verifier> verifier, boolean remarks) {
    /** Returns the exit status. */
    public int run(List<String> command) {
        try {
            return dispatch(command);
        } catch (IOException failure) {
            throw new InputException(Location.of("hvx cc"), String.valueOf(failure.getMessage()));
        }
    }

    void remark(String file, String text) {
        if (remarks) {
            System.err.println(file + ": remark: " + text);
        }
    }

    /** The command with more options, which must come before a {@code --}. */
    static List<String> withOptions(List<String> command, String... options) {
        List<String> longer = new ArrayList<>(command);
        longer.addAll(command.contains("--") ? command.indexOf("--") : command.size(), List.of(options));
        return longer;
    }

    private int dispatch(List<String> command) throws IOException {
        List<Job> jobs = command.contains("-###") ? List.of() : jobsOf(command);
        if (jobs.size() > 1
                && jobs.stream().allMatch(job -> job.translates() && command.contains(job.input()))
                && jobs.stream().map(Job::input).distinct().count() == jobs.size()) {
            return oneByOne(command, jobs);
        }
        Optional<String> why = jobs.size() == 1
                ? jobs.get(0).whyUntouched()
                : Optional.of(
                        jobs.isEmpty() ? "it is no compilation by clang" : "it runs several programs, as to link");
        if (why.isEmpty()) {
            return new Compilation(this, command, jobs.get(0)).run();
        }
        remark("hvx cc", "the command runs unchanged: " + why.get());
        try (Child compiler = Child.start(new ProcessBuilder(command).inheritIO(), () -> {})) {
            return compiler.status();
        }
    }

    /** As the driver does, goes on after a file that fails. */
    private int oneByOne(List<String> command, List<Job> jobs) throws IOException {
        int status = 0;
        for (Job job : jobs) {
            List<String> single = new ArrayList<>(command);
            jobs.stream().filter(other -> !other.equals(job)).forEach(other -> single.remove(other.input()));
            status = Math.max(status, dispatch(single));
        }
        return status;
    }

    private static List<Job> jobsOf(List<String> command) throws IOException {
        Programs.Output plan = Programs.capture(withOptions(command, "-###"), new byte[0]);
        return plan.status() == 0 ? Job.parse(plan.errors()) : List.of();
    }
}
