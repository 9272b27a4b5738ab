package hvx.cli.cc;

import hvx.core.host.Programs;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The linker's command, with its response files read. */
record LinkerJob(ClangJob job, Scratch scratch) {
    /** More words than a system may allow in a command. */
    private static final int LONG_COMMAND_BYTES = 100_000;

    boolean isLld() throws IOException {
        File program = new File(job.program());
        return program.getName().contains("lld")
                || program.getCanonicalFile().getName().contains("lld");
    }

    boolean mentions(String pattern) {
        return job.words().stream().anyMatch(word -> word.matches(pattern));
    }

    LinkerJob with(List<String> options) {
        return new LinkerJob(
                new ClangJob(
                        Stream.concat(job.words().stream(), options.stream()).toList()),
                scratch);
    }

    /** With an object before the first of these files, and before any library. */
    LinkerJob withObject(String object, List<String> before) {
        List<String> words = new ArrayList<>(job.words());
        int at = 1;
        while (at < words.size()
                && !before.contains(words.get(at))
                && !words.get(at).matches("-l.*|--start-lib|--library(=.*)?")) {
            at++;
        }
        words.add(at < words.size() ? at : 1, object);
        return new LinkerJob(new ClangJob(words), scratch);
    }

    /** Has lld read these bytes wherever it would open the file. The name is a pattern to lld, and ends at a {@code =}. */
    LinkerJob replacing(LinkInput input, byte[] bytes) throws IOException {
        return with(List.of("--remap-inputs=" + input.path().replaceAll("[]=*\\[{}\\\\]", "?") + "="
                + scratch.write(input.path(), bytes)));
    }

    /** The files that the command itself names, as objects or as libraries. */
    List<String> namedFiles() {
        List<String> folders = job.valuesOf("-L");
        Stream<String> libraries = job.valuesOf("-l").stream().flatMap(name -> folders.stream()
                .map(folder -> folder + "/" + (name.startsWith(":") ? name.substring(1) : "lib" + name + ".a"))
                .filter(path -> new File(path).isFile())
                .limit(1));
        return Stream.concat(job.words().stream().skip(1), libraries)
                .filter(word -> !word.equals(job.output()) && new File(word).isFile())
                .distinct()
                .toList();
    }

    /** Returns the exit status. */
    int run() throws IOException {
        return Launcher.runVisibly(command());
    }

    Programs.Output capture() throws IOException {
        return Programs.capture(command(), new byte[0]);
    }

    private List<String> command() throws IOException {
        byte[] listed = ResponseFiles.holding(job.words().subList(1, job.words().size()));
        return listed.length < LONG_COMMAND_BYTES
                ? job.words()
                : List.of(job.program(), "@" + scratch.write("link.rsp", listed));
    }
}
