package hvx.core.elf;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.InflaterInputStream;

/** The sections of DWARF, which may be compressed: by a flag and a header, or in GNU's older way, as {@code .zdebug_}. */
public final class DebugSection {
    private static final int COMPRESSED = 0x800;
    private static final int ZLIB = 1;
    private static final int HEADER_BYTES = 12;
    private static final int MAX_BYTES = 256 << 20;

    private DebugSection() {}

    public static boolean isNamed(String name) {
        return plainName(name).startsWith(".debug_");
    }

    public static String plainName(String name) {
        return name.startsWith(".zdebug_") ? "." + name.substring(2) : name;
    }

    /** Empty if they are damaged, too large, or compressed with anything but zlib. */
    public static byte[] contents(Section section) {
        byte[] bytes = section.contents();
        boolean isFlagged = (section.traits().flags() & COMPRESSED) != 0;
        if (!isFlagged && plainName(section.name()).equals(section.name())) {
            return bytes;
        } else if (bytes.length < HEADER_BYTES || (isFlagged && bytes[0] != ZLIB)) {
            return new byte[0];
        }
        try (InputStream in =
                new InflaterInputStream(new ByteArrayInputStream(bytes, HEADER_BYTES, bytes.length - HEADER_BYTES))) {
            byte[] expanded =
                    in.readNBytes((int) Math.min(MAX_BYTES, Runtime.getRuntime().maxMemory() / 16));
            return in.read() < 0 ? expanded : new byte[0];
        } catch (IOException damaged) {
            return new byte[0];
        }
    }
}
