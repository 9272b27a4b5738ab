package hvx.cli.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.cli.io.Overwrites;
import hvx.cli.io.UserFile;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.host.Child;
import hvx.core.host.Programs;
import hvx.sim.api.Verifier;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Stands between a build and its compiler. It asks the compiler what a command would do, and takes over only the making
 * of machine code for HVX. Any other command runs as it was given.
 */
public record Launcher(Choices choices, Optional<Verifier> verifier, Optional<ServerLink> server) {
    /** Returns the exit status. */
    public int run(List<String> command) {
        try {
            return dispatch(command);
        } catch (IOException failure) {
            throw new InputException(Location.of("hvx cc"), String.valueOf(failure.getMessage()));
        }
    }

    void remark(String file, String text) {
        if (choices.remarks()) {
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
        List<ClangJob> jobs = command.contains("-###") ? List.of() : ClangJob.plannedFor(command);
        Overwrites.refuse(sources(jobs), outputs(jobs));
        Optional<String> why = whyUntouched(jobs);
        if (why.isEmpty()) {
            return compile(
                    command, jobs.stream().filter(job -> !job.assembles()).toList());
        }
        if ((choices.isStrict() || verifier.isPresent())
                && (jobs.isEmpty()
                        ? isAnotherCompilation(command)
                        : jobs.stream().anyMatch(ClangJob::leadsToCode))) {
            String objection = choices.isStrict()
                    ? "--strict forbids a command whose code would not be ours: "
                    : "--verify can check none of this command's code: ";
            throw new InputException(Location.of("hvx cc"), objection + why.get());
        }
        remark("hvx cc", "the command runs unchanged: " + why.get());
        try (Child compiler = new Child(new ProcessBuilder(command).inheritIO())) {
            return compiler.status();
        }
    }

    private int compile(List<String> command, List<ClangJob> jobs) throws IOException {
        Overwrites.refuseSources(outputs(jobs));
        List<Compilation> compilations = jobs.stream()
                .map(job -> new Compilation(this, job, new UserFile(job.output()).mode()))
                .toList();
        FrontEnd front = FrontEnd.run(command, jobs);
        int status = front.status();
        for (Compilation compilation : compilations) {
            Source ir = front.ir().get(compilation.job());
            if (ir != null) {
                status = Math.max(status, compilation.run(ir));
            }
        }
        return status;
    }

    /** Clang plans nothing for a command that it refuses, and then says why better than we could. */
    private static boolean isAnotherCompilation(List<String> command) throws IOException {
        return (command.contains("-c") || command.contains("-S"))
                && !new String(
                                Programs.capture(withOptions(command, "--version"), new byte[0])
                                        .out(),
                                UTF_8)
                        .contains("clang");
    }

    /** The files that the jobs translate, but for those that an earlier job makes. */
    private static List<String> sources(List<ClangJob> jobs) {
        return jobs.stream()
                .filter(job -> job.translates()
                        && !outputs(jobs.subList(0, jobs.indexOf(job))).contains(job.input()))
                .map(ClangJob::input)
                .toList();
    }

    private static List<String> outputs(List<ClangJob> jobs) {
        return jobs.stream().filter(ClangJob::writesFile).map(ClangJob::output).toList();
    }

    private static Optional<String> whyUntouched(List<ClangJob> jobs) {
        List<String> outputs = outputs(jobs);
        if (jobs.isEmpty()) {
            return Optional.of("it is no compilation by clang");
        } else if (jobs.stream().allMatch(ClangJob::assembles)) {
            return Optional.of("it compiles no C or C++");
        } else if (jobs.stream().anyMatch(job -> !job.translates() || outputs.contains(job.input()))) {
            return Optional.of("it links, or hands one program's output to another");
        } else if (Set.copyOf(outputs).size() < outputs.size()) {
            return Optional.of("two of its outputs have the same name");
        }
        return jobs.stream()
                .filter(job -> !job.assembles())
                .flatMap(job -> job.whyUntouched().stream())
                .findFirst();
    }
}
