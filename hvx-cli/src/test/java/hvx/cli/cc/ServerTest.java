package hvx.cli.cc;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.cli.io.FileMode;
import hvx.core.api.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerTest {
    private static final Choices OWN = new Choices(Choices.BackEnd.OURS_OR_CLANGS, false, true, true);

    @TempDir
    Path folder;

    @AfterEach
    void endServers() {
        servers().forEach(ProcessHandle::destroyForcibly);
    }

    @Test
    void oneServerMakesWhatEachCommandWouldHave() throws IOException {
        ServerLink link = link(folder, Duration.ofMinutes(1));
        Source add = Source.of("ädd.c(IR)", Files.readAllBytes(Path.of("../examples/add.ll")));
        List<CompileRequest> orders = List.of(
                request(add, OWN),
                request(add, OWN, "-S"),
                request(add, OWN, "-fstack-size-section"),
                request(add, new Choices(Choices.BackEnd.CLANGS, true, false, true)),
                request(new Source("bad", "defin"), OWN));

        List<CompileResult> products = new ArrayList<>();
        for (CompileRequest request : orders) {
            products.add(link.translate(request));
        }

        assertThat(products)
                .usingRecursiveComparison()
                .isEqualTo(orders.stream().map(Translation::of).toList());
        assertThat(products)
                .extracting(each -> each.kind() == CompileResult.Kind.OUTPUT)
                .containsExactly(true, true, false, false, false);
        assertThat(products.get(0).messages()).contains("ädd.c(IR)");
        assertThat(servers()).hasSize(1);
        assertThat(Files.getPosixFilePermissions(folder.resolve("cc")))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void aKilledServerIsReplaced() throws IOException {
        ServerLink link = link(folder, Duration.ofMinutes(1));
        link.translate(empty());
        ProcessHandle killed = servers().get(0);
        killed.destroyForcibly();
        killed.onExit().join();

        assertThat(link.translate(empty()).kind()).isEqualTo(CompileResult.Kind.OUTPUT);
    }

    @Test
    void anIdleServerEndsAndTakesItsSocketAway() throws Exception {
        link(folder, Duration.ofSeconds(2)).translate(empty());

        CompletableFuture.allOf(servers().stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
                .get(1, TimeUnit.MINUTES);

        assertThat(folder.resolve("cc").toFile().list()).containsExactly("lock");
    }

    @Test
    void aCommandThatCanHaveNoServerDoesTheWorkItself() throws IOException {
        ServerLink link = link(Files.createDirectory(folder.resolve("deep".repeat(30))), Duration.ofMinutes(1));
        Path output = folder.resolve("a.o");
        Launcher launcher = new Launcher(
                new Choices(Choices.BackEnd.OURS_OR_CLANGS, false, false, true),
                Optional.empty(),
                Optional.empty(),
                Optional.of(link));

        int status = new Compilation(
                        launcher, new ClangJob(List.of("clang", "-o", output.toString(), "a.c")), FileMode.of(output))
                .run(empty().ir());

        assertThat(status).isZero();
        assertThat(output).hasBinaryContent(Translation.of(empty()).bytes());
        assertThat(servers()).isEmpty();
    }

    /** The JVM does without an archive that it cannot use. */
    private static ServerLink link(Path cache, Duration idle) throws IOException {
        return new ServerLink(Files.createFile(cache.resolve("classes.jsa")), idle);
    }

    private static CompileRequest empty() {
        return request(new Source("empty", "define void @f() {\n  ret void\n}\n"), OWN);
    }

    private static CompileRequest request(Source ir, Choices choices, String... words) {
        return new CompileRequest(
                new ClangJob(List.of("clang", words.length == 0 ? "-emit-obj" : words[0], "a.c")), ir, choices);
    }

    /** Those that this test has started. */
    private List<ProcessHandle> servers() {
        return ProcessHandle.current()
                .children()
                .filter(child -> child.info().commandLine().orElse("").contains(folder.toString()))
                .toList();
    }
}
