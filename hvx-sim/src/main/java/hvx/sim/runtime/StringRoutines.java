package hvx.sim.runtime;

import hvx.sim.memory.AccessType;
import hvx.sim.memory.Memory;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The routines of {@code string.h}. Each touches exactly the bytes that C says it does. */
final class StringRoutines {
    private static final int UNLIMITED = Integer.MAX_VALUE;

    private final Memory memory;

    StringRoutines(Memory memory) {
        this.memory = memory;
    }

    @Nullable
    Routine find(String name) {
        return switch (name) {
            case "memcpy", "memmove", "__hexagon_memcpy_likely_aligned_min32bytes_mult8bytes" ->
                frame -> move(frame.word(), frame.word(), frame.word());
            case "memset" -> frame -> set(frame.word(), frame.word(), frame.word());
            case "bzero" -> frame -> set(frame.word(), 0, frame.word());
            case "memcmp", "bcmp" -> frame -> compare(frame.word(), frame.word(), frame.word(), false);
            case "strcmp" -> frame -> compare(frame.word(), frame.word(), UNLIMITED, true);
            case "strncmp" -> frame -> compare(frame.word(), frame.word(), frame.word(), true);
            case "strlen" -> frame -> memory.readString(frame.word(), UNLIMITED).length;
            case "strcpy" -> frame -> copyString(frame.word(), frame.word());
            case "memchr" -> frame -> search(frame.word(), frame.word(), frame.word(), false);
            case "strchr" -> frame -> search(frame.word(), frame.word(), UNLIMITED, true);
            default -> null;
        };
    }

    private int move(int to, int from, int size) {
        if (size != 0) {
            memory.write(to, memory.read(from, size));
        }
        return to;
    }

    private int set(int to, int value, int size) {
        if (size != 0) {
            memory.requireLength(AccessType.BULK_STORE, to, size);
            byte[] bytes = new byte[size];
            Arrays.fill(bytes, (byte) value);
            memory.write(to, bytes);
        }
        return to;
    }

    private int copyString(int to, int from) {
        byte[] text = memory.readString(from, UNLIMITED);
        memory.write(to, Arrays.copyOf(text, text.length + 1));
        return to;
    }

    private long compare(int left, int right, int size, boolean stopsAtZero) {
        for (int i = 0; i != size; i++) {
            long one = memory.load(left + i, 1);
            long difference = one - memory.load(right + i, 1);
            if (difference != 0 || (stopsAtZero && one == 0)) {
                return difference;
            }
        }
        return 0;
    }

    private int search(int start, int wanted, int size, boolean stopsAtZero) {
        for (int i = 0; i != size; i++) {
            long found = memory.load(start + i, 1);
            if (found == (wanted & 0xff)) {
                return start + i;
            } else if (stopsAtZero && found == 0) {
                break;
            }
        }
        return 0;
    }
}
