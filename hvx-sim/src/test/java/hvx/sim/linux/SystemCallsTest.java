package hvx.sim.linux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.sim.memory.Fault;
import hvx.sim.memory.Memory;
import hvx.sim.memory.Permissions;
import hvx.sim.runtime.Console;
import hvx.sim.runtime.Exit;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SystemCallsTest {
    private static final int MKDIRAT = 34;
    private static final int UNLINKAT = 35;
    private static final int OPENAT = 56;
    private static final int CLOSE = 57;
    private static final int LLSEEK = 62;
    private static final int READ = 63;
    private static final int WRITE = 64;
    private static final int WRITEV = 66;
    private static final int FSTAT = 80;
    private static final int BRK = 214;
    private static final int MUNMAP = 215;
    private static final int MMAP = 222;
    private static final int MPROTECT = 226;

    private static final int HERE = -100;
    private static final int CREATE_TO_WRITE = 0x41;
    private static final int TRUNCATE = 0x200;
    private static final int ANONYMOUS = 0x22;
    private static final int NAME = 0x1_0000;
    private static final int DATA = 0x1_1000;
    private static final int IMAGE_END = 0x1_2000;

    private final Memory memory = new Memory();
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private Path readable;
    private Path writable;
    private Path outside;
    private SystemCalls linux;

    @BeforeEach
    void start(@TempDir Path root) throws IOException {
        readable = Files.createDirectory(root.resolve("in"));
        writable = Files.createDirectory(root.resolve("out"));
        outside = Files.writeString(Files.createDirectory(root.resolve("input")).resolve("other"), "kept");
        Files.writeString(readable.resolve("file"), "contents");
        Folders folders = new Folders();
        folders.allow(readable, false);
        folders.allow(writable, true);
        memory.map(NAME, IMAGE_END - NAME, Permissions.READ_WRITE);
        Console console = new Console(new ByteArrayInputStream("typed".getBytes(UTF_8)), out, err);
        linux = new SystemCalls(memory, console, folders, IMAGE_END, () -> 3_000_000_007L);
    }

    @AfterEach
    void close() {
        linux.close();
    }

    @Test
    void theStandardStreamsCarryBytes() {
        assertThat(call(READ, 0, 0, 5)).isEqualTo(Errno.EFAULT.result());
        assertThat(call(READ, 0, DATA, 100)).isEqualTo(5);
        assertThat(call(READ, 0, DATA, 100)).isZero();
        memory.store(NAME, 8, 2L << 32 | DATA + 3);
        memory.store(NAME + 8, 8, 3L << 32 | DATA);

        assertThat(call(WRITEV, 1, NAME, 2)).isEqualTo(5);
        assertThat(call(WRITE, 0, DATA, 1)).isEqualTo(Errno.EBADF.result());
        assertThat(call(WRITE, 1, DATA, -1)).isEqualTo(Errno.EFAULT.result());
        assertThat(out.toString(UTF_8)).isEqualTo("edtyp");
    }

    @Test
    void aFileUnderAGrantedFolderIsReadSoughtAndMapped() {
        int file = open(readable.resolve("file"), 0);

        assertThat(call(LLSEEK, file, 0, 3, NAME, 0)).isZero();
        assertThat(call(READ, file, DATA, 100)).isEqualTo(5);
        assertThat(memory.readString(DATA, 100)).asString(UTF_8).isEqualTo("tents");
        assertThat(memory.readString(call(MMAP, 0, 4096, 1, 2, file, 0), 100))
                .asString(UTF_8)
                .isEqualTo("contents");
        assertThat(call(FSTAT, file, DATA)).isZero();
        assertThat(memory.load(DATA + 48, 8)).isEqualTo(8);
        assertThat(call(CLOSE, file)).isZero();
        assertThat(call(READ, file, DATA, 1)).isEqualTo(Errno.EBADF.result());
        assertThat(open(readable.resolve("absent"), 0)).isEqualTo(Errno.ENOENT.result());
    }

    @Test
    void filesAreMadeAndRemovedUnderAWritableFolder() {
        memory.poke(DATA, "new".getBytes(UTF_8));

        assertThat(call(MKDIRAT, HERE, name(writable.resolve("sub")))).isZero();
        assertThat(call(WRITE, open(writable.resolve("sub/made"), CREATE_TO_WRITE), DATA, 3))
                .isEqualTo(3);
        assertThat(writable.resolve("sub/made")).hasContent("new");
        assertThat(call(UNLINKAT, HERE, name(writable.resolve("sub/made")), 0)).isZero();
        assertThat(writable.resolve("sub")).isEmptyDirectory();
    }

    @Test
    void noPathLeadsOutOfTheGrantedFolders() throws IOException {
        Path link = Files.createSymbolicLink(writable.resolve("link"), outside);
        Path door = Files.createSymbolicLink(writable.resolve("door"), outside.getParent());
        Path dangling = Files.createSymbolicLink(writable.resolve("dangling"), outside.resolveSibling("absent"));

        assertThat(new Path[] {
                    outside,
                    writable.resolve("../input/other"),
                    link,
                    door.resolve("other"),
                    dangling,
                    writable.resolve("absent/../../input/other")
                })
                .allSatisfy(path -> {
                    assertThat(open(path, 0)).isNegative();
                    assertThat(open(path, CREATE_TO_WRITE | TRUNCATE)).isNegative();
                });
        assertThat(call(OPENAT, open(readable, 0), name(Path.of("../input/other")), 0))
                .isEqualTo(Errno.EACCES.result());
        assertThat(call(UNLINKAT, HERE, name(door.resolve("other")), 0)).isEqualTo(Errno.EACCES.result());
        assertThat(outside).hasContent("kept");
        assertThat(outside.resolveSibling("absent")).doesNotExist();
        assertThat(err.toString(UTF_8)).contains("may not use '" + outside + "'; name its folder with --allow-read");
    }

    @Test
    void aReadableFolderCannotBeChanged() {
        assertThat(open(readable.resolve("file"), TRUNCATE)).isEqualTo(Errno.EACCES.result());
        assertThat(open(readable.resolve("new"), CREATE_TO_WRITE)).isEqualTo(Errno.EACCES.result());
        assertThat(call(UNLINKAT, HERE, name(readable.resolve("file")), 0)).isEqualTo(Errno.EACCES.result());
        assertThat(call(WRITE, open(readable.resolve("file"), 0), DATA, 1)).isEqualTo(Errno.EBADF.result());
        assertThat(readable.resolve("file")).hasContent("contents");
    }

    @Test
    void pagesAreMappedProtectedAndUnmapped() {
        int start = call(MMAP, 0, 3 * 4096, 3, ANONYMOUS, -1, 0);
        memory.store(start + 4096, 4, 7);

        assertThat(call(MPROTECT, start + 4096, 4096, 1)).isZero();
        assertThat(call(MUNMAP, start + 8192, 4096)).isZero();
        assertThat(memory.load(start + 4096, 4)).isEqualTo(7);
        assertThatThrownBy(() -> memory.store(start + 4096, 4, 0))
                .isInstanceOf(Fault.class)
                .hasMessageContaining("protected");
        assertThatThrownBy(() -> memory.load(start + 8192, 4)).hasMessageContaining("unmapped");
        assertThat(call(MPROTECT, start, 3 * 4096, 1)).isEqualTo(Errno.ENOMEM.result());
        assertThat(call(MMAP, 0, -4096, 3, ANONYMOUS, -1, 0)).isEqualTo(Errno.ENOMEM.result());
    }

    @Test
    void theBreakMovesBothWaysWithinTheLimit() {
        assertThat(call(BRK, 0)).isEqualTo(IMAGE_END);
        assertThat(call(BRK, IMAGE_END + 5000)).isEqualTo(IMAGE_END + 5000);
        assertThat(memory.allows(IMAGE_END, 5000, Permissions.READ_WRITE)).isTrue();
        assertThat(call(BRK, IMAGE_END + 8)).isEqualTo(IMAGE_END + 8);
        assertThat(memory.allows(IMAGE_END, 5000, Permissions.NONE)).isFalse();
        assertThat(call(BRK, 0x6000_0000)).isEqualTo(IMAGE_END + 8);
    }

    @Test
    void theClockCountsPacketsAnUnknownCallIsNotedOnceAndExitEnds() {
        assertThat(call(113, 0, DATA)).isZero();
        assertThat(memory.load(DATA, 8)).isEqualTo(7L << 32 | 3);
        assertThat(new int[] {call(220), call(220)}).containsOnly(Errno.ENOSYS.result());
        assertThat(err.toString(UTF_8)).containsOnlyOnce("system call 220 is not simulated");
        assertThatThrownBy(() -> call(94, 0x103)).isInstanceOfSatisfying(Exit.class, exit -> assertThat(exit.status())
                .isEqualTo(3));
    }

    private int open(Path path, int flags) {
        return call(OPENAT, HERE, name(path), flags);
    }

    private int name(Path path) {
        memory.poke(NAME, (path + "\0").getBytes(UTF_8));
        return NAME;
    }

    private int call(int number, int... arguments) {
        return linux.call(number, Arrays.copyOf(arguments, 6));
    }
}
