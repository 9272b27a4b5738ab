package hvx.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the commands and the Java that the manual shows. Output after {@code $ hvx} must be what it prints, but for "...". */
class ManualTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```");
    private static final Pattern COMMAND = Pattern.compile("(\\$ |\\./)?(hvx|clang|llc) .*");
    private static final Pattern WORD = Pattern.compile("'([^']*)'|(?<= )(#.*)|(\\S+)");
    private static final Pattern LINK = Pattern.compile("]\\(([^)#:]+)[)#]");

    record Example(Path page, String language, String text) {
        @Override
        public String toString() {
            return page.getFileName() + ": " + text.lines().findFirst().orElse("");
        }
    }

    @TempDir
    Path folder;

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted())
                    .filter(page -> page.toString().endsWith(".md"))
                    .toList();
        }
    }

    static Stream<Example> commands() throws IOException {
        return blocks().filter(block -> block.text().lines().anyMatch(COMMAND.asMatchPredicate()));
    }

    static Stream<Example> programs() throws IOException {
        return blocks().filter(block -> block.language().equals("java"));
    }

    private static Stream<Example> blocks() throws IOException {
        List<Example> blocks = new ArrayList<>();
        for (Path page : pages()) {
            BLOCK.matcher(Files.readString(page))
                    .results()
                    .forEach(block -> blocks.add(new Example(page, block.group(1), block.group(2))));
        }
        return blocks.stream();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhereAndTheReadmeListsThePage(Path page) throws IOException {
        assertThat(LINK.matcher(Files.readString(page)).results().map(link -> page.resolveSibling(link.group(1))))
                .allSatisfy(target -> assertThat(target).exists());
        assertThat("README.md " + Files.readString(ROOT.resolve("README.md")))
                .contains(ROOT.relativize(page).toString());
    }

    @ParameterizedTest
    @MethodSource("commands")
    void commandsWork(Example example) throws IOException {
        ManualFiles files = new ManualFiles(ROOT, folder);
        for (String line :
                example.text().lines().filter(COMMAND.asMatchPredicate()).toList()) {
            List<String> words = WORD.matcher(line.replaceFirst("^(\\$ |\\./)", ""))
                    .results()
                    .filter(word -> word.group(2) == null)
                    .map(word -> word.group(1) == null ? word.group(3) : word.group(1))
                    .toList();
            Object[] arguments = files.resolve(words.subList(1, words.size())).toArray();
            if (!words.get(0).equals("hvx")) {
                OutsideTool.named(words.get(0) + "-22").run(arguments);
                continue;
            }
            Invocation done = Invocation.hvx(arguments);
            assertThat(done.status())
                    .as(line + "\n" + done.err())
                    .isEqualTo(example.text().contains(": DIFFERENT") && line.startsWith("$ ") ? 1 : 0);
            if (line.startsWith("$ ")) {
                String shown = Stream.of(example.text().split("\\.\\.\\.\n", -1))
                        .map(Pattern::quote)
                        .collect(Collectors.joining(".*"));
                assertThat(line + "\n" + (done.err() + done.out()).replace(folder + "/", ""))
                        .matches("(?s)" + shown);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("programs")
    void javaWorks(Example example) throws Exception {
        ManualFiles files = new ManualFiles(ROOT, folder);
        String body = Pattern.compile("Path\\.of\\(\"([^\"]+)\"\\)")
                .matcher(example.text())
                .replaceAll(path -> "Path.of(\"" + files.provide(path.group(1)) + "\")");
        Path source = Files.writeString(folder.resolve("Shown.java"), """
                import static org.junit.jupiter.api.Assertions.*;
                import hvx.align.api.*; import hvx.cli.api.*; import hvx.core.api.*; import hvx.sim.api.*;
                import hvx.codegen.api.Compiler; import hvx.prove.api.*;
                import hvx.sim.api.Verification.Outcome; import java.nio.file.*; import java.util.*;
                public class Shown implements java.util.concurrent.Callable<String> {
                    public String call() throws Exception { %s return "ran"; }
                }
                """.formatted(body));

        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            Callable<?> shown =
                    (Callable<?>) loader.loadClass("Shown").getConstructor().newInstance();
            assertThat(shown.call()).isEqualTo("ran");
        }
    }
}
