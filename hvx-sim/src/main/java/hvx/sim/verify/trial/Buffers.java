package hvx.sim.verify.trial;

import hvx.core.ir.Argument;
import hvx.core.ir.Local;
import hvx.sim.memory.Region;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** Where the pointers of one trial lead: a stretch of addresses for each argument, and for each pointer that is loaded. */
public final class Buffers {
    /** The middle of each buffer is a multiple of this, so the low bits of a pointer say where in its buffer it lies. */
    public static final int REACH = 1 << 13;

    private static final int ARGUMENT_ROOM = 1 << 24;
    private static final int LOADED_ROOM = 1 << 19;
    private static final int LOADED_SLOTS = 4096;

    /** Only its own pointer reaches an exclusive one. */
    private record Buffer(String name, int pointer, int room, boolean exclusive) {}

    private final int argumentCount;
    private final Set<Argument> scratch;
    /** The first pointer of each argument or load, for later ones to alias. */
    private final Map<Local, Integer> partners = new LinkedHashMap<>();

    private final NavigableMap<Integer, Buffer> byStart = new TreeMap<>(Integer::compareUnsigned);
    private int loaded;

    Buffers(int argumentCount, Set<Argument> scratch) {
        this.scratch = scratch;
        this.argumentCount = argumentCount;
    }

    static boolean isExclusive(Argument argument) {
        return argument.attributes().has("noalias") || argument.attributes().has("byval");
    }

    /** Whether code elsewhere may reach this byte of a buffer. */
    boolean isExposed(int address) {
        return bufferAt(address).filter(buffer -> !buffer.exclusive()).isPresent();
    }

    public boolean isExclusive(int address) {
        return bufferAt(address).filter(Buffer::exclusive).isPresent();
    }

    /** The pointer for which the buffer around this address was made. */
    OptionalInt pointerAt(int address) {
        return bufferAt(address).map(buffer -> OptionalInt.of(buffer.pointer())).orElse(OptionalInt.empty());
    }

    /** All the addresses that belong to the buffer around this one. There may be none. */
    Region around(int address) {
        return bufferAt(address)
                .map(buffer -> new Region(buffer.name(), byStart.floorKey(address), buffer.room()))
                .orElse(new Region("no buffer", address, 0));
    }

    /** Such as {@code %out+130}. */
    public Optional<String> nameOf(int address) {
        return bufferAt(address).map(buffer -> "%s%+d".formatted(buffer.name(), address - buffer.pointer()));
    }

    /** A pointer this far from an earlier one that it may alias: the one wanted, or any. */
    int approach(Local value, int distance, Optional<Local> wanted, SplittableRandom random) {
        List<Integer> choices = wanted.filter(partners::containsKey)
                .map(partner -> List.of(partners.get(partner)))
                .orElseGet(() -> List.copyOf(partners.values()));
        return choices.isEmpty() ? open(value, distance) : choices.get(random.nextInt(choices.size())) + distance;
    }

    /** This very pointer if it may alias the buffer there, and else one with its low bits in a new buffer. */
    int place(Local value, int pointer, boolean mayOverlap) {
        return mayOverlap && isExposed(pointer)
                ? pointer
                : open(value, Math.floorMod(pointer + REACH / 4, REACH) - REACH / 4);
    }

    /** A pointer into a new buffer, this far from a page boundary. */
    int open(Local value, int offset) {
        Buffer buffer;
        if (value instanceof Argument argument) {
            int share = (MemoryMap.LOADED_BUFFERS - MemoryMap.ARGUMENT_BUFFERS) / argumentCount;
            int room = Math.min(ARGUMENT_ROOM, Integer.highestOneBit(share));
            int start = MemoryMap.ARGUMENT_BUFFERS + argument.id() * room;
            buffer = new Buffer(
                    argument.toString(),
                    start + room / 2 + offset,
                    room,
                    isExclusive(argument) || scratch.contains(argument));
            byStart.put(start, buffer);
        } else {
            int start = MemoryMap.LOADED_BUFFERS + loaded++ % LOADED_SLOTS * LOADED_ROOM;
            buffer = new Buffer("buffer" + loaded, start + LOADED_ROOM / 2 + offset, LOADED_ROOM, false);
            byStart.put(start, buffer);
        }
        if (!buffer.exclusive()) {
            partners.putIfAbsent(value, buffer.pointer());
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
