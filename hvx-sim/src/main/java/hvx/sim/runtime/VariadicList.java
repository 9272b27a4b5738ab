package hvx.sim.runtime;

import hvx.sim.memory.AddressSpace;
import hvx.sim.memory.LittleEndian;
import hvx.sim.memory.Memory;
import hvx.sim.memory.Permissions;
import java.util.Arrays;

/**
 * The arguments behind a {@code va_list}. On bare metal the list is their address. On Linux it is that of three
 * pointers: to the next saved register, to the end of those, and to the next argument on the stack.
 */
final class VariadicList implements RoutineFrame {
    private static final int SAVED_BYTES = 6 * Integer.BYTES;
    /** Room for the named arguments on the stack, which lie between the two areas. */
    private static final int NEAR = 1024;

    private final Memory memory;
    private int saved;
    private int savedEnd;
    private int stack;

    /** The code does not say which it is. Three arguments are all but never such close addresses, in that order. */
    VariadicList(Memory memory, int list) {
        this.memory = memory;
        int[] words = new int[3];
        if (memory.allows(list, (long) words.length * Integer.BYTES, Permissions.READ)) {
            Arrays.setAll(words, index ->
                    (int) LittleEndian.get(memory.peek(list + index * Integer.BYTES, Integer.BYTES), 0, Integer.BYTES));
        }
        boolean isLinux = Integer.compareUnsigned(words[1], AddressSpace.THREAD_STACKS) > 0
                && Integer.compareUnsigned(words[1], AddressSpace.STACK_END) < 0
                && (Integer.compareUnsigned(words[1] - words[0], SAVED_BYTES) <= 0 || words[0] == words[2])
                && Integer.compareUnsigned(words[2] - words[1], NEAR) <= 0;
        saved = isLinux ? words[0] : 0;
        savedEnd = isLinux ? words[1] : 0;
        stack = isLinux ? words[2] : list;
    }

    @Override
    public int word() {
        return (int) next(Integer.BYTES);
    }

    @Override
    public long pair() {
        return next(Long.BYTES);
    }

    private long next(int size) {
        saved = ((saved + size - 1) & -size) + size;
        if (savedEnd - saved >= 0) {
            return memory.load(saved - size, size);
        }
        savedEnd = saved;
        stack = ((stack + size - 1) & -size) + size;
        return memory.load(stack - size, size);
    }
}
