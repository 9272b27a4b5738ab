package hvx.cli.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.cli.io.Overwrites;
import hvx.cli.io.UserFile;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.host.Child;
import hvx.core.host.Programs;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verifier;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Stands between a build and its compiler. It asks the compiler what a command would do, and takes over only the making
 * of machine code for HVX. Any other command runs as it was given.
 */
public record Launcher(
        Choices choices, Optional<Verifier> verifier, Optional<ProofCheck> proof, Optional<ServerLink> server) {
    /** Takes the place of the verifier's trials, and returns the exit status. */
    public interface ProofCheck {
        int check(Verifier verifier, Source input, Candidate output);
    }

    static final String NO_HMX = "HMX is not supported";

    private static final String UNCHANGED = "the command runs unchanged";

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

    static void warn(String file, String text) {
        System.err.println(file + ": warning: " + text);
    }

    /** Returns the exit status. */
    static int runVisibly(List<String> command) throws IOException {
        try (Child program = new Child(new ProcessBuilder(command).inheritIO())) {
            return program.status();
        }
    }

    /** Whether code that is not ours is an error. */
    boolean insists() {
        return choices.isStrict() || verifier.isPresent();
    }

    /** Says that HVX code will not be ours, or throws if it must be. */
    void object(String file, String instead, String why) {
        refuseIfInsisting(why);
        if (choices.backEnd() != Choices.BackEnd.CLANGS) {
            warn(file, instead + ": " + why);
        }
    }

    /** Runs the command as it was given, and returns the exit status. */
    int passThrough(List<String> command, List<ClangJob> jobs, String why) throws IOException {
        List<String> words = ResponseFiles.expand(command);
        List<ClangJob> compiling = jobs.stream().filter(ClangJob::leadsToCode).toList();
        boolean isUnplanned = jobs.isEmpty()
                && (words.contains("-c") || words.contains("-S"))
                && !words.contains("-###")
                && (why.equals(NO_HMX) || !isClang(command));
        if (isUnplanned || !compiling.isEmpty()) {
            refuseIfInsisting(why);
        }
        if (isUnplanned && words.stream().anyMatch(word -> word.matches("-mh[vm]x.*"))) {
            object("hvx cc", UNCHANGED, why);
        } else if (compiling.stream().anyMatch(ClangJob::hasHvx)) {
            object(sources(jobs).get(0), UNCHANGED, why);
        } else {
            remark("hvx cc", UNCHANGED + ": " + why);
        }
        return runVisibly(command);
    }

    private void refuseIfInsisting(String why) {
        if (insists()) {
            String objection = choices.isStrict()
                    ? "--strict forbids a command whose code would not be ours: "
                    : "--verify can check none of this command's code: ";
            throw new InputException(Location.of("hvx cc"), objection + why);
        }
    }

    private int dispatch(List<String> command) throws IOException {
        List<ClangJob> jobs = command.contains("-###") ? List.of() : ClangJob.plannedFor(command);
        Overwrites.refuse(sources(jobs), outputs(jobs));
        boolean links = links(jobs);
        List<ClangJob> translating = links ? jobs.subList(0, jobs.size() - 1) : jobs;
        List<ClangJob> compiling =
                translating.stream().filter(ClangJob::leadsToCode).toList();
        if (links && compiling.isEmpty()) {
            return new LinkCommand(this, command, jobs).run();
        } else if (asksForHmx(command, jobs)) {
            return passThrough(command, jobs, NO_HMX);
        }
        Optional<String> why = whyUntouched(links ? compiling : jobs);
        if (links && (why.isEmpty() || (!insists() && compiling.stream().noneMatch(ClangJob::hasHvx)))) {
            return new LinkCommand(this, command, jobs).run();
        }
        return why.isPresent()
                ? passThrough(command, jobs, why.get())
                : compile(command, jobs.stream().filter(job -> !job.assembles()).toList());
    }

    /** Whether the jobs make objects, each in one step, and then link. */
    private static boolean links(List<ClangJob> jobs) {
        return !jobs.isEmpty()
                && !jobs.get(jobs.size() - 1).translates()
                && jobs.subList(0, jobs.size() - 1).stream()
                        .allMatch(job -> job.translates()
                                && !job.wantsAssembly()
                                && !(job.leadsToCode() && outputs(jobs).contains(job.input())));
    }

    /** Our clang may not know the flag, and then plans nothing. */
    private static boolean asksForHmx(List<String> command, List<ClangJob> jobs) throws IOException {
        List<String> words = ResponseFiles.expand(command);
        return IntStream.range(words.lastIndexOf("-mno-hmx") + 1, words.size())
                        .anyMatch(at -> words.get(at).matches("-mhmx(=.*)?"))
                || jobs.stream().anyMatch(job -> job.startingWith("+hmx").isPresent());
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
    private static boolean isClang(List<String> command) throws IOException {
        return new String(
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
            return Optional.of("it hands one program's output to another");
        } else if (Set.copyOf(outputs).size() < outputs.size()) {
            return Optional.of("two of its outputs have the same name");
        }
        return jobs.stream()
                .filter(job -> !job.assembles())
                .flatMap(job -> job.whyUntouched().stream())
                .findFirst();
    }
}
