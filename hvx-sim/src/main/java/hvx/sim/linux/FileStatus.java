package hvx.sim.linux;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import hvx.sim.memory.Memory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a guest learns of a file: its kind and size. Owners and times are zero, so that runs repeat. */
record FileStatus(int mode, long size) {
    static final FileStatus PIPE = new FileStatus(0x1180, 0);

    private static final int REGULAR = 0x81a4;
    private static final int FOLDER = 0x41ed;
    private static final int SECTOR = 512;
    private static final int STATX_BASIC_STATS = 0x7ff;

    static FileStatus regular(long size) {
        return new FileStatus(REGULAR, size);
    }

    static FileStatus of(Path path) throws IOException {
        return Files.isDirectory(path) ? new FileStatus(FOLDER, Memory.PAGE_BYTES) : regular(Files.size(path));
    }

    /** As a {@code struct stat64}. */
    byte[] stat() {
        return ByteBuffer.allocate(104)
                .order(LITTLE_ENDIAN)
                .putInt(16, mode)
                .putInt(20, 1)
                .putLong(48, size)
                .putInt(56, Memory.PAGE_BYTES)
                .putLong(64, sectors())
                .array();
    }

    /** As a {@code struct statx}. */
    byte[] statx() {
        return ByteBuffer.allocate(256)
                .order(LITTLE_ENDIAN)
                .putInt(0, STATX_BASIC_STATS)
                .putInt(4, Memory.PAGE_BYTES)
                .putInt(16, 1)
                .putShort(28, (short) mode)
                .putLong(40, size)
                .putLong(48, sectors())
                .array();
    }

    private long sectors() {
        return (size + SECTOR - 1) / SECTOR;
    }
}
