package hvx.cli.cc;

import hvx.core.host.Programs;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * One program that clang's driver would run, as {@code -###} prints it. The driver has read response and configuration
 * files and settled every default, so the launcher need not know its options.
 */
record ClangJob(List<String> words) {
    /** The option for LLVM that {@code -fvectorize} becomes. */
    static final String VECTORIZES = "-hexagon-autohvx";

    private static final String QUOTED = "\"((?:[^\"\\\\]++|\\\\.)*+)\"";
    private static final Pattern WORD = Pattern.compile(QUOTED, Pattern.DOTALL);
    private static final Pattern LINE = Pattern.compile("^(?: " + QUOTED + ")++$", Pattern.DOTALL | Pattern.MULTILINE);
    private static final Set<String> LANGUAGES = Set.of("c", "c++", "cpp-output", "c++-cpp-output", "ir");
    /** Options that name a file which the front end has already written. */
    private static final Set<String> FRONT_END_FILES = Set.of(
            "-o", "-dependency-file", "-MT", "-serialize-diagnostic-file", "-header-include-file", "-opt-record-file");

    /** Asks the compiler. There are none if it is not clang, or refuses the command. */
    static List<ClangJob> plannedFor(List<String> command) throws IOException {
        Programs.Output plan = Programs.capture(Launcher.withOptions(command, "-###"), new byte[0]);
        return plan.status() == 0 ? parse(plan.errors()) : List.of();
    }

    static List<ClangJob> parse(String printed) {
        return LINE.matcher(printed)
                .results()
                .map(line -> new ClangJob(WORD.matcher(line.group())
                        .results()
                        .map(word -> word.group(1).replaceAll("(?s)\\\\(.)", "$1"))
                        .toList()))
                .toList();
    }

    String program() {
        return words.get(0);
    }

    /** The same job with other names for some files. */
    ClangJob renaming(Map<String, String> names) {
        return new ClangJob(
                words.stream().map(word -> names.getOrDefault(word, word)).toList());
    }

    String input() {
        return words.get(words.size() - 1);
    }

    String output() {
        return valueOf("-o").orElse("-");
    }

    /** Whether it turns one source file into one output, as a linker does not. */
    boolean translates() {
        return words.size() > 1 && words.get(1).startsWith("-cc1");
    }

    boolean assembles() {
        return translates() && words.get(1).equals("-cc1as");
    }

    /** Whether clang's back end would compile a source file, in this job or when the program is linked. */
    boolean leadsToCode() {
        return translates()
                && !assembles()
                && !has("-emit-llvm")
                && (has("-emit-obj") || wantsAssembly() || defersCode());
    }

    /** Whether it writes bitcode for a linker. Bitcode that is asked for by {@code -emit-llvm} has its use lists. */
    boolean defersCode() {
        return isForLinkTime()
                && (has("-emit-llvm-bc") || has("-ffat-lto-objects"))
                && !has("-emit-llvm-uselists")
                && !wantsAssembly();
    }

    boolean isForHexagon() {
        return valueOf("-triple").orElse("").startsWith("hexagon");
    }

    boolean hasHvx() {
        return startingWith("+hvxv").isPresent();
    }

    /** Whether {@code -fvectorize} is in force, which is what lets clang's vectorizer use HVX. */
    boolean vectorizes() {
        return has(VECTORIZES);
    }

    /** Whether {@code -flto} is in force. */
    boolean isForLinkTime() {
        return startingWith("-flto=").isPresent();
    }

    boolean writesFile() {
        return !output().equals("-");
    }

    boolean wantsAssembly() {
        return has("-S");
    }

    boolean has(String word) {
        return words.contains(word);
    }

    Optional<String> startingWith(String prefix) {
        return words.stream().filter(word -> word.startsWith(prefix)).reduce((first, last) -> last);
    }

    Optional<String> valueOf(String option) {
        int at = words.lastIndexOf(option);
        return at < 0 || at + 1 == words.size() ? Optional.empty() : Optional.of(words.get(at + 1));
    }

    /** Each value of an option, be it joined to the option or the next word. */
    List<String> valuesOf(String option) {
        return IntStream.range(1, words.size())
                .mapToObj(at -> words.get(at - 1).equals(option) ? option + words.get(at) : words.get(at))
                .filter(word -> word.startsWith(option) && !word.equals(option))
                .map(word -> word.substring(option.length()))
                .toList();
    }

    /** Why the toolkit has nothing to do here, if so. */
    Optional<String> whyUntouched() {
        File output = new File(output());
        if (!LANGUAGES.contains(valueOf("-x").orElse(""))) {
            return Optional.of("it compiles no C or C++");
        } else if (!isForHexagon()) {
            return Optional.of("the target is not Hexagon");
        } else if (!leadsToCode()) {
            return Optional.of("it makes no machine code");
        } else if (!hasHvx()) {
            return Optional.of("HVX is not enabled; see -mhvx");
        } else if (words.stream().anyMatch(word -> word.matches("-fwhole-program-vtables|-fsanitize=.*\\bcfi-.*"))) {
            return Optional.of("its flags need the whole program, so its code is made when it is linked");
        } else if (writesFile() && output.exists() && !output.isFile()) {
            return Optional.of("its output is not a file");
        }
        return Optional.empty();
    }

    /** The same job from standard input to standard output, on IR that the front end has optimized already. */
    List<String> backEndCommand() {
        List<String> command = new ArrayList<>();
        int end = words.lastIndexOf("-x");
        for (int index = 0; index < end; index++) {
            boolean isFrontEnds = FRONT_END_FILES.contains(words.get(index))
                    || (index > 0 && FRONT_END_FILES.contains(words.get(index - 1)));
            // Text cannot be read without its names.
            if (!isFrontEnds && !words.get(index).matches("-discard-value-names|-flto.*|-ffat-lto-objects")) {
                command.add(words.get(index).equals("-emit-llvm-bc") ? "-emit-obj" : words.get(index));
            }
        }
        command.add("-disable-llvm-passes");
        command.addAll(List.of("-o", "-", "-x", "ir", "-"));
        return command;
    }
}
