package hvx.sim.verify;

import hvx.core.ir.Argument;
import hvx.core.ir.Local;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Where the pointers of one trial lead: a stretch of addresses for each argument, and for each pointer that is loaded. */
final class Buffers {
    private static final int ARGUMENT_ROOM = 1 << 24;
    private static final int LOADED_ROOM = 1 << 19;
    private static final int LOADED_SLOTS = 4096;

    /** Only its own pointer reaches an exclusive one. */
    private record Buffer(String name, int pointer, int room, boolean exclusive) {}

    private final int argumentCount;
    private final MutableList<Buffer> aliasable = Lists.mutable.empty();
    private final NavigableMap<Integer, Buffer> byStart = new TreeMap<>(Integer::compareUnsigned);
    private int loaded;

    Buffers(int argumentCount) {
        this.argumentCount = argumentCount;
    }

    static boolean isExclusive(Argument argument) {
        return argument.attributes().has("noalias") || argument.attributes().has("byval");
    }

    /** Whether code elsewhere may reach this byte of a buffer. */
    boolean isExposed(int address) {
        return bufferAt(address).filter(buffer -> !buffer.exclusive()).isPresent();
    }

    boolean isExclusive(int address) {
        return bufferAt(address).filter(Buffer::exclusive).isPresent();
    }

    /** Such as {@code %out+130}. */
    Optional<String> nameOf(int address) {
        return bufferAt(address).map(buffer -> "%s%+d".formatted(buffer.name(), address - buffer.pointer()));
    }

    /** A pointer this far from an earlier argument that it may alias. */
    int approach(Local value, int distance, SplittableRandom random) {
        return aliasable.isEmpty()
                ? open(value, distance)
                : aliasable.get(random.nextInt(aliasable.size())).pointer() + distance;
    }

    /** A pointer into a new buffer, this far from a page boundary. */
    int open(Local value, int offset) {
        if (!(value instanceof Argument argument)) {
            int start = MemoryMap.LOADED_BUFFERS + loaded++ % LOADED_SLOTS * LOADED_ROOM;
            Buffer buffer = new Buffer("buffer" + loaded, start + LOADED_ROOM / 2 + offset, LOADED_ROOM, false);
            byStart.put(start, buffer);
            return buffer.pointer();
        }
        int share = (MemoryMap.LOADED_BUFFERS - MemoryMap.ARGUMENT_BUFFERS) / argumentCount;
        int room = Math.min(ARGUMENT_ROOM, Integer.highestOneBit(share));
        int start = MemoryMap.ARGUMENT_BUFFERS + argument.id() * room;
        Buffer buffer = new Buffer(argument.toString(), start + room / 2 + offset, room, isExclusive(argument));
        byStart.put(start, buffer);
        if (!buffer.exclusive()) {
            aliasable.add(buffer);
        }
        return buffer.pointer();
    }

    private Optional<Buffer> bufferAt(int address) {
        return Optional.ofNullable(byStart.floorEntry(address))
                .filter(entry -> Integer.compareUnsigned(
                                address - entry.getKey(), entry.getValue().room())
                        < 0)
                .map(Map.Entry::getValue);
    }
}
