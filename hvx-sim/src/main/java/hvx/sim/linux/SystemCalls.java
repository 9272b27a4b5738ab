package hvx.sim.linux;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.sim.memory.AccessType;
import hvx.sim.memory.Fault;
import hvx.sim.memory.Memory;
import hvx.sim.memory.Region;
import hvx.sim.runtime.Console;
import hvx.sim.runtime.Exit;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.LongSupplier;

/** Linux for one process with one thread. Clocks count packets and random bytes are seeded, so a run repeats. */
public final class SystemCalls {
    private static final int PROCESS_ID = 1000;
    private static final long NANOSECONDS = 1_000_000_000;
    private static final int AT_REMOVEDIR = 0x200;
    private static final int F_DUPFD = 0;
    private static final int F_DUPFD_CLOEXEC = 1030;
    private static final int SIGNAL_STATUS = 128;
    private static final int NAME_FIELD_BYTES = 65;

    private final Memory memory;
    private final Console console;
    private final FileCalls files;
    private final MemoryCalls pages;
    private final LongSupplier clock;
    private final Random random = new Random(0);
    private final Set<String> noted = new HashSet<>();

    public SystemCalls(Memory memory, Console console, Folders folders, int imageEnd, LongSupplier clock) {
        this.memory = memory;
        this.console = console;
        this.files = new FileCalls(memory, console, folders, this::note);
        this.pages = new MemoryCalls(memory, files, imageEnd);
        this.clock = clock;
    }

    public List<Region> regions() {
        return pages.regions();
    }

    /** Closes the files that the guest left open. */
    public void close() {
        try {
            files.closeAll();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Runs a call on the arguments {@code r[0]} to {@code r[5]}, and returns its result or a negated error number. */
    public int call(int number, int[] r) {
        try {
            return onFiles(number, r);
        } catch (Errno.Refusal refusal) {
            return refusal.errno().result();
        } catch (IOException failure) {
            return errno(failure).result();
        } catch (InvalidPathException unspellable) {
            return Errno.EINVAL.result();
        } catch (Fault fault) {
            if (fault.kind() == Fault.Kind.UNMAPPED || fault.kind() == Fault.Kind.PROTECTED) {
                return Errno.EFAULT.result();
            }
            throw fault;
        }
    }

    private int onFiles(int number, int[] r) throws IOException {
        Syscall call = Syscall.numbered(number).orElseThrow(() -> unknown(number));
        return switch (call) {
            case GETCWD -> files.workingFolder(r[0], r[1]);
            case DUP -> files.duplicate(r[0], 0);
            case DUP3 -> files.duplicateTo(r[0], r[1]);
            case FCNTL -> r[1] == F_DUPFD || r[1] == F_DUPFD_CLOEXEC ? files.duplicate(r[0], r[2]) : ifOpen(r[0], 0);
            case IOCTL -> ifOpen(r[0], Errno.ENOTTY.result());
            case FSYNC -> ifOpen(r[0], 0);
            case MKDIRAT -> files.makeFolder(r[0], r[1]);
            case UNLINKAT -> files.remove(r[0], r[1], (r[2] & AT_REMOVEDIR) != 0);
            case FTRUNCATE -> files.truncate(r[0], pair(r[3], r[2]));
            case FACCESSAT -> files.access(r[0], r[1], r[2]);
            case OPENAT -> files.open(r[0], r[1], r[2]);
            case CLOSE -> files.close(r[0]);
            case LLSEEK -> files.seek(r[0], pair(r[1], r[2]), r[3], r[4]);
            case READ -> files.read(r[0], r[1], r[2]);
            case WRITE -> files.write(r[0], r[1], r[2]);
            case READV -> files.eachPiece(r[0], r[1], r[2], files::read);
            case WRITEV -> files.eachPiece(r[0], r[1], r[2], files::write);
            case PREAD -> files.atOffset(r[0], r[1], r[2], pair(r[5], r[4]), files::read);
            case PWRITE -> files.atOffset(r[0], r[1], r[2], pair(r[5], r[4]), files::write);
            case FSTATAT -> give(r[2], files.status(r[0], r[1]).stat());
            case FSTAT -> give(r[1], files.status(r[0]).stat());
            case STATX -> give(r[4], files.status(r[0], r[1]).statx());
            default -> onProcess(call, r);
        };
    }

    private int onProcess(Syscall call, int[] r) throws IOException {
        return switch (call) {
            case EXIT, EXIT_GROUP -> throw new Exit(r[0]);
            case KILL, TKILL -> signal(r[1]);
            case TGKILL -> signal(r[2]);
            case BRK -> pages.moveBreak(r[0]);
            case MMAP -> pages.map(r[0], r[1], r[2], r[3], r[4], r[5]);
            case MUNMAP -> pages.unmap(r[0], r[1]);
            case MPROTECT -> pages.protect(r[0], r[1], r[2]);
            case MADVISE -> pages.advise(r[0], r[1], r[2]);
            // The C library then copies.
            case MREMAP -> Errno.ENOMEM.result();
            case GETPID, GETTID, SET_TID_ADDRESS -> PROCESS_ID;
            case CLOCK_GETTIME -> time(r[1], Integer.BYTES, 1);
            case CLOCK_GETTIME64 -> time(r[1], Long.BYTES, 1);
            case GETTIMEOFDAY -> time(r[0], Integer.BYTES, 1000);
            case UNAME -> describeSystem(r[0]);
            case GETRANDOM -> randomBytes(r[0], r[1]);
            // With one thread and no signals, the rest have nothing to do.
            default -> 0;
        };
    }

    private int ifOpen(int descriptor, int result) {
        files.file(descriptor);
        return result;
    }

    private int give(int to, byte[] bytes) {
        memory.write(to, bytes);
        return 0;
    }

    private static int signal(int number) {
        if (number != 0) {
            throw new Exit(SIGNAL_STATUS + number);
        }
        return 0;
    }

    private int time(int to, int fieldBytes, int nanosecondsInUnit) {
        long now = clock.getAsLong();
        memory.store(to, fieldBytes, now / NANOSECONDS);
        memory.store(to + fieldBytes, fieldBytes, now % NANOSECONDS / nanosecondsInUnit);
        return 0;
    }

    private int describeSystem(int to) {
        StringBuilder fields = new StringBuilder();
        for (String field : List.of("Linux", "hvx", "6.1.0", "", "hexagon", "")) {
            fields.append(field).append("\0".repeat(NAME_FIELD_BYTES - field.length()));
        }
        return give(to, fields.toString().getBytes(UTF_8));
    }

    private int randomBytes(int to, int size) {
        memory.requireLength(AccessType.BULK_STORE, to, size);
        byte[] bytes = new byte[size];
        random.nextBytes(bytes);
        memory.write(to, bytes);
        return size;
    }

    private Errno.Refusal unknown(int number) {
        note("system call " + number + " is not simulated and returns ENOSYS");
        return Errno.ENOSYS.refusal();
    }

    private void note(String text) {
        if (noted.add(text)) {
            new PrintStream(console.err(), true, UTF_8).println("hvx: note: " + text);
        }
    }

    private static long pair(int high, int low) {
        return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
    }

    private static Errno errno(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return Errno.ENOENT;
        } else if (failure instanceof FileAlreadyExistsException) {
            return Errno.EEXIST;
        } else if (failure instanceof DirectoryNotEmptyException) {
            return Errno.ENOTEMPTY;
        }
        return failure instanceof AccessDeniedException ? Errno.EACCES : Errno.EIO;
    }
}
