package hvx.sim.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import hvx.sim.memory.AccessType;
import hvx.sim.memory.Memory;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The routines of {@code string.h}. Each touches exactly the bytes that C says it does. */
final class StringRoutines {
    private static final int UNLIMITED = Integer.MAX_VALUE;

    private final Memory memory;
    private int nextToken;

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
            case "strnlen" -> frame -> memory.readString(frame.word(), limit(frame)).length;
            case "strncpy" -> frame -> copyPadded(frame.word(), frame.word(), frame.word());
            case "stpcpy" -> frame -> endOf(copyString(frame.word(), frame.word()));
            case "strcat" -> frame -> append(frame.word(), frame.word(), UNLIMITED);
            case "strncat" -> frame -> append(frame.word(), frame.word(), limit(frame));
            case "strrchr" -> frame -> searchBackwards(frame.word(), frame.word());
            case "strstr" -> frame -> searchText(frame.word(), text(frame.word()));
            case "strspn" -> frame -> span(frame.word(), text(frame.word()), true);
            case "strcspn" -> frame -> span(frame.word(), text(frame.word()), false);
            case "strtok" -> frame -> token(frame.word(), text(frame.word()));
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

    private static int limit(RoutineFrame frame) {
        return (int) Math.min(UNLIMITED, Integer.toUnsignedLong(frame.word()));
    }

    private String text(int address) {
        return new String(memory.readString(address, UNLIMITED), ISO_8859_1);
    }

    private int endOf(int address) {
        return address + text(address).length();
    }

    private int copyPadded(int to, int from, int size) {
        if (size != 0) {
            memory.requireLength(AccessType.BULK_STORE, to, size);
            memory.write(to, Arrays.copyOf(memory.readString(from, size), size));
        }
        return to;
    }

    private int append(int to, int from, int most) {
        byte[] text = memory.readString(from, most);
        memory.write(endOf(to), Arrays.copyOf(text, text.length + 1));
        return to;
    }

    private int searchBackwards(int start, int wanted) {
        int index = (text(start) + "\0").lastIndexOf(wanted & 0xff);
        return index < 0 ? 0 : start + index;
    }

    private int searchText(int start, String wanted) {
        int index = text(start).indexOf(wanted);
        return index < 0 ? 0 : start + index;
    }

    /** How many of the first characters are in a set, or are not. */
    private int span(int start, String set, boolean areIn) {
        return (int) text(start)
                .chars()
                .takeWhile(each -> (set.indexOf(each) >= 0) == areIn)
                .count();
    }

    private int token(int given, String separators) {
        int from = given != 0 ? given : nextToken;
        if (from == 0) {
            return 0;
        }
        int start = from + span(from, separators, true);
        int end = start + span(start, separators, false);
        nextToken = memory.load(end, 1) == 0 ? 0 : end + 1;
        if (nextToken != 0) {
            memory.store(end, 1, 0);
        }
        return start == end ? 0 : start;
    }
}
