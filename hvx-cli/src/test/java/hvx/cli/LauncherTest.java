package hvx.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.testkit.OutsideTool;
import hvx.testkit.OutsideTool.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the {@code hvx} script in a small project, where scripts stand in for Maven and Java. */
class LauncherTest {
    private static final String BUILDING = "hvx: building hvx-cli/target/hvx.jar\n";
    private static final Outcome INSTALLED = new Outcome(3, "installed\n[align][a *.ll]");

    @TempDir
    Path folder;

    private Path project;
    private Path source;

    @BeforeEach
    void layOutAProject() throws IOException {
        project = folder.resolve("my project");
        source = write(project.resolve("hvx-cli/src/main/Main.java"), "first");
        write(project.resolve("pom.xml"), "");
        write(project.resolve("hvx-cli/pom.xml"), "");
        Files.copy(Path.of("../hvx"), project.resolve("hvx"));
        Files.createSymbolicLink(folder.resolve("link"), Path.of("my project/hvx"));
        program("mvn", """
                echo build >>builds
                mkdir -p hvx-cli/target
                echo half >hvx-cli/target/hvx.jar
                sleep 0.1
                grep -v broken hvx-cli/src/main/Main.java >hvx-cli/target/hvx.jar || { echo no good; exit 1; }
                """);
        program("java", """
                while [ $# -gt 0 ] && [ "$1" != -jar ]; do shift; done
                cat "$2"
                shift 2
                printf '[%s]' "$@"
                exit 3
                """);
    }

    @Test
    void buildsOnceAndPassesArgumentsAndStatusThrough() {
        assertThat(launch()).isEqualTo(new Outcome(3, BUILDING + "first\n[align][a *.ll]"));
        assertThat(launch()).isEqualTo(new Outcome(3, "first\n[align][a *.ll]"));
    }

    @Test
    void anInstalledCopyAnswersFromItsJarAndPreparesOnceBehindThat() throws IOException, InterruptedException {
        OutsideTool.named("flock");
        install();
        // The preparation is held up until both commands have answered, and counts its runs.
        program("sleep", """
                echo once >>'%1$s/preparations'
                while [ ! -e '%1$s/go' ] && [ -d '%1$s' ]; do /bin/sleep 0.02; done
                """.formatted(folder));

        CompletableFuture<Outcome> other = CompletableFuture.supplyAsync(this::launch);
        assertThat(List.of(launch(), other.join())).containsOnly(INSTALLED);
        assertThat(cached(".jar")).isEmpty();
        write(folder.resolve("go"), "");
        for (int tries = 0; tries < 3000 && cached(".jsa.log").isEmpty(); tries++) {
            Thread.sleep(20);
        }

        assertThat(folder.resolve("preparations")).hasContent("once");
        Path copy = cached(".jar").get(0);
        FileTime time = Files.getLastModifiedTime(copy);
        Files.setLastModifiedTime(write(copy, "prepared\n"), time);
        assertThat(launch().output()).startsWith("prepared");
        assertThat(folder.resolve("lib").toFile().list()).containsExactly("hvx.jar");
    }

    @Test
    void anInstalledCopyNeedsNoCache() throws IOException {
        install();
        write(folder.resolve("cache"), "a file, so that no folder can be made here");

        assertThat(launch()).isEqualTo(INSTALLED);
    }

    @Test
    void buildsAgainAfterAnEdit() throws IOException {
        launch();
        edit("second");

        assertThat(launch().output()).startsWith(BUILDING + "second");
    }

    @Test
    void neverRunsWhatAFailedBuildLeft() throws IOException {
        edit("broken");
        Outcome failure = new Outcome(70, BUILDING + "no good\nhvx: error: the build failed\n");

        assertThat(launch()).isEqualTo(failure);
        assertThat(launch()).isEqualTo(failure);
    }

    @Test
    void twoStartsAtOnceShareOneBuild() {
        OutsideTool.named("flock");
        CompletableFuture<Outcome> other = CompletableFuture.supplyAsync(this::launch);

        assertThat(launch().output()).contains("first\n[align]");
        assertThat(other.join().output()).contains("first\n[align]");
        assertThat(project.resolve("builds")).hasContent("build");
    }

    private void install() throws IOException {
        write(folder.resolve("lib/hvx.jar"), "installed\n");
        Files.copy(project.resolve("hvx"), folder.resolve("bin/hvx"));
        Files.delete(folder.resolve("link"));
        Files.createSymbolicLink(folder.resolve("link"), Path.of("bin/hvx"));
    }

    private List<Path> cached(String ending) throws IOException {
        try (Stream<Path> installations = Files.list(folder.resolve("cache/hvx"));
                Stream<Path> files = Files.list(installations.findFirst().orElseThrow())) {
            return files.filter(file -> file.toString().endsWith(ending)).toList();
        }
    }

    private Outcome launch() {
        Path bash = OutsideTool.named("bash").program();
        String path = "PATH=" + folder.resolve("bin") + ":" + System.getenv("PATH");
        return OutsideTool.named("env")
                .attempt(
                        path,
                        "JAVA_HOME=" + folder,
                        "XDG_CACHE_HOME=" + folder.resolve("cache"),
                        bash,
                        folder.resolve("link"),
                        "align",
                        "a *.ll");
    }

    private void edit(String text) throws IOException {
        Files.setLastModifiedTime(write(source, text), FileTime.from(Instant.now()));
    }

    private void program(String name, String script) throws IOException {
        assertThat(write(folder.resolve("bin").resolve(name), "#!/bin/sh\n" + script)
                        .toFile()
                        .setExecutable(true))
                .isTrue();
    }

    private static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
