package hvx.sim.linux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import hvx.sim.memory.AccessType;
import hvx.sim.memory.Memory;
import hvx.sim.runtime.Console;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The system calls on files and descriptors. */
final class FileCalls {
    private static final int MAX_DESCRIPTORS = 256;
    private static final int MAX_READ = 1 << 24;
    private static final int MAX_PIECES = 1024;
    private static final int MAX_PATH = 4096;
    private static final int AT_FDCWD = -100;
    private static final int O_WRONLY = 1;
    private static final int O_ACCMODE = 3;
    private static final int O_CREAT = 0x40;
    private static final int O_EXCL = 0x80;
    private static final int O_TRUNC = 0x200;
    private static final int O_APPEND = 0x400;
    private static final int O_DIRECTORY = 0x10000;
    private static final int W_OK = 2;

    private final Memory memory;
    private final Folders folders;
    private final Consumer<String> notes;
    private final Map<Integer, OpenFile> descriptors = new TreeMap<>();

    FileCalls(Memory memory, Console console, Folders folders, Consumer<String> notes) {
        this.memory = memory;
        this.folders = folders;
        this.notes = notes;
        descriptors.put(0, new OpenFile.Input(console.in()));
        descriptors.put(1, new OpenFile.Output(console.out()));
        descriptors.put(2, new OpenFile.Output(console.err()));
    }

    OpenFile file(int descriptor) {
        OpenFile file = descriptors.get(descriptor);
        if (file == null) {
            throw Errno.EBADF.refusal();
        }
        return file;
    }

    int open(int folder, int name, int flags) throws IOException {
        boolean mayWrite = (flags & O_ACCMODE) != 0;
        boolean mayRead = (flags & O_ACCMODE) != O_WRONLY;
        Path path = resolve(folder, name, mayWrite || (flags & (O_CREAT | O_TRUNC)) != 0, true);
        int descriptor = freeDescriptor(0);
        if (Files.isDirectory(path)) {
            if (mayWrite) {
                throw Errno.EISDIR.refusal();
            }
            descriptors.put(descriptor, new OpenFile.Folder(path));
        } else if ((flags & O_DIRECTORY) != 0) {
            throw (Files.exists(path) ? Errno.ENOTDIR : Errno.ENOENT).refusal();
        } else {
            FileChannel channel = FileChannel.open(path, options(flags));
            descriptors.put(descriptor, new OpenFile.Regular(channel, mayRead, mayWrite, (flags & O_APPEND) != 0));
        }
        return descriptor;
    }

    private static Set<OpenOption> options(int flags) {
        Set<OpenOption> options = new HashSet<>(Set.of(NOFOLLOW_LINKS));
        if ((flags & O_ACCMODE) != O_WRONLY) {
            options.add(StandardOpenOption.READ);
        }
        if ((flags & (O_ACCMODE | O_CREAT | O_TRUNC)) != 0) {
            options.add(StandardOpenOption.WRITE);
        }
        if ((flags & O_CREAT) != 0) {
            options.add((flags & O_EXCL) != 0 ? StandardOpenOption.CREATE_NEW : StandardOpenOption.CREATE);
        }
        if ((flags & O_TRUNC) != 0) {
            options.add(StandardOpenOption.TRUNCATE_EXISTING);
        }
        return options;
    }

    int close(int descriptor) throws IOException {
        OpenFile file = file(descriptor);
        descriptors.remove(descriptor);
        if (file instanceof OpenFile.Regular regular && !descriptors.containsValue(file)) {
            regular.channel().close();
        }
        return 0;
    }

    void closeAll() throws IOException {
        for (int descriptor : Set.copyOf(descriptors.keySet())) {
            close(descriptor);
        }
    }

    int duplicate(int descriptor, int lowest) {
        int copy = freeDescriptor(lowest);
        descriptors.put(copy, file(descriptor));
        return copy;
    }

    int duplicateTo(int descriptor, int copy) throws IOException {
        OpenFile file = file(descriptor);
        if (copy == descriptor || copy < 0 || copy >= MAX_DESCRIPTORS) {
            throw Errno.EINVAL.refusal();
        } else if (descriptors.containsKey(copy)) {
            close(copy);
        }
        descriptors.put(copy, file);
        return copy;
    }

    int read(int descriptor, int to, int size) throws IOException {
        int wanted = (int) Math.min(Integer.toUnsignedLong(size), MAX_READ);
        OpenFile file = file(descriptor);
        // A bad buffer must not consume input.
        memory.require(AccessType.BULK_STORE, to, Math.min(wanted, 1));
        byte[] bytes = file.read(wanted);
        memory.write(to, bytes);
        return bytes.length;
    }

    int write(int descriptor, int from, int size) throws IOException {
        file(descriptor).write(memory.read(from, size));
        return size;
    }

    /** Runs {@code read} or {@code write} over an array of {@code struct iovec}. */
    int eachPiece(int descriptor, int pieces, int count, Transfer transfer) throws IOException {
        if (count < 0 || count > MAX_PIECES) {
            throw Errno.EINVAL.refusal();
        }
        int total = 0;
        for (int i = 0; i < count; i++) {
            long piece = memory.load(pieces + i * Long.BYTES, Long.BYTES);
            int size = (int) (piece >>> Integer.SIZE);
            int done = transfer.run(descriptor, (int) piece, size);
            total += done;
            if (done < size) {
                break;
            }
        }
        return total;
    }

    /** Runs {@code read} or {@code write} at an offset, and leaves the file's position alone. */
    int atOffset(int descriptor, int address, int size, long offset, Transfer transfer) throws IOException {
        FileChannel channel = file(descriptor).channel();
        long position = channel.position();
        channel.position(requireOffset(offset));
        try {
            return transfer.run(descriptor, address, size);
        } finally {
            channel.position(position);
        }
    }

    int seek(int descriptor, long offset, int result, int whence) throws IOException {
        FileChannel channel = file(descriptor).channel();
        long origin =
                switch (whence) {
                    case 0 -> 0;
                    case 1 -> channel.position();
                    case 2 -> channel.size();
                    default -> throw Errno.EINVAL.refusal();
                };
        channel.position(requireOffset(origin + offset));
        memory.store(result, Long.BYTES, origin + offset);
        return 0;
    }

    int truncate(int descriptor, long size) throws IOException {
        if (!(file(descriptor) instanceof OpenFile.Regular file) || !file.mayWrite()) {
            throw Errno.EINVAL.refusal();
        }
        long position = file.channel().position();
        if (requireOffset(size) > file.channel().size()) {
            file.channel().write(ByteBuffer.allocate(1), size - 1);
        }
        file.channel().truncate(size).position(position);
        return 0;
    }

    /** The status of a named file or, when the name is empty, of the descriptor. */
    FileStatus status(int descriptor, int name) throws IOException {
        return memory.load(name, 1) == 0 ? status(descriptor) : FileStatus.of(resolve(descriptor, name, false, true));
    }

    FileStatus status(int descriptor) throws IOException {
        OpenFile file = file(descriptor);
        if (file instanceof OpenFile.Regular regular) {
            return FileStatus.regular(regular.channel().size());
        }
        return file instanceof OpenFile.Folder folder ? FileStatus.of(folder.path()) : FileStatus.PIPE;
    }

    int access(int folder, int name, int mode) throws IOException {
        return Files.exists(resolve(folder, name, (mode & W_OK) != 0, true)) ? 0 : Errno.ENOENT.result();
    }

    int makeFolder(int folder, int name) throws IOException {
        Files.createDirectory(resolve(folder, name, true, false));
        return 0;
    }

    int remove(int folder, int name, boolean expectsFolder) throws IOException {
        Path path = resolve(folder, name, true, false);
        if (folders.isGranted(path)) {
            throw Errno.EACCES.refusal();
        } else if (Files.exists(path, NOFOLLOW_LINKS) && Files.isDirectory(path, NOFOLLOW_LINKS) != expectsFolder) {
            throw (expectsFolder ? Errno.ENOTDIR : Errno.EISDIR).refusal();
        }
        Files.delete(path);
        return 0;
    }

    int workingFolder(int to, int capacity) {
        byte[] name = Path.of("").toAbsolutePath().toString().getBytes(UTF_8);
        if (Integer.compareUnsigned(name.length, capacity) >= 0) {
            throw Errno.ERANGE.refusal();
        }
        memory.write(to, Arrays.copyOf(name, name.length + 1));
        return name.length + 1;
    }

    private Path resolve(int folder, int nameAddress, boolean toWrite, boolean followsLink) throws IOException {
        String name = new String(memory.readString(nameAddress, MAX_PATH), UTF_8);
        if (name.isEmpty()) {
            throw Errno.ENOENT.refusal();
        }
        Path path = Path.of(name);
        if (!path.isAbsolute() && folder != AT_FDCWD) {
            if (!(file(folder) instanceof OpenFile.Folder base)) {
                throw Errno.ENOTDIR.refusal();
            }
            path = base.path().resolve(path);
        }
        Optional<Path> real = folders.resolve(path, toWrite, followsLink);
        if (real.isEmpty()) {
            String flag = toWrite ? "--allow-write" : "--allow-read";
            notes.accept("the guest may not use '" + name + "'; name its folder with " + flag);
        }
        return real.orElseThrow(Errno.EACCES::refusal);
    }

    private int freeDescriptor(int lowest) {
        for (int descriptor = Math.max(0, lowest); descriptor < MAX_DESCRIPTORS; descriptor++) {
            if (!descriptors.containsKey(descriptor)) {
                return descriptor;
            }
        }
        throw Errno.EMFILE.refusal();
    }

    private static long requireOffset(long offset) {
        if (offset < 0) {
            throw Errno.EINVAL.refusal();
        }
        return offset;
    }

    /** {@code read} or {@code write}. */
    interface Transfer {
        int run(int descriptor, int address, int size) throws IOException;
    }
}
