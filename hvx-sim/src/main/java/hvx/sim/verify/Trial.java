package hvx.sim.verify;

import static hvx.sim.memory.Memory.PAGE_BYTES;

import hvx.core.ir.Argument;
import hvx.core.ir.Function;
import hvx.core.ir.Local;
import hvx.core.ir.Type;
import hvx.sim.interpreter.ByteSet;
import hvx.sim.interpreter.Contents;
import hvx.sim.interpreter.FloatBits;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;

/**
 * One call: its arguments, and the endless memory that it starts with. The input's run completes the memory as it goes,
 * by planting a pointer or a count wherever it is about to load one from bytes that nothing has touched.
 */
final class Trial {
    private static final int ARGUMENT_ROOM = 1 << 24;
    private static final int LOADED_ROOM = 1 << 19;
    private static final int LOADED_SLOTS = 4096;
    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

    /** A stretch of addresses around a pointer. Only that pointer reaches an exclusive one. */
    private record Buffer(String name, int pointer, int room, boolean exclusive) {}

    private record Planted(int address, Type type, Contents value) {}

    private final Function function;
    private final Knobs knobs;
    private final Plan plan;
    private final Fill fill;
    private final long seed;
    private final MutableList<Contents> arguments = Lists.mutable.empty();
    private final MutableList<Buffer> aliasable = Lists.mutable.empty();
    private final NavigableMap<Integer, Buffer> buffers = new TreeMap<>(Integer::compareUnsigned);
    private final MutableList<Planted> planted = Lists.mutable.empty();
    private final MutableIntObjectMap<MutableList<Planted>> plantedByPage = IntObjectMaps.mutable.empty();
    private int loadedBuffers;

    Trial(Function function, Knobs knobs, Plan plan) {
        this.function = function;
        this.knobs = knobs;
        this.plan = plan;
        Plan.Setting filling = plan.of(knobs.fill());
        this.fill = ((Draw.Filling) filling.option().draw).fill();
        this.seed = filling.seed();
        function.arguments().each(argument -> arguments.add(draw(argument, 0).orElseThrow()));
    }

    static boolean isExclusive(Argument argument) {
        return argument.attributes().has("noalias") || argument.attributes().has("byval");
    }

    List<Contents> arguments() {
        return arguments.asUnmodifiable();
    }

    boolean holdsOnlyModerateFloats() {
        return fill == Fill.MODERATE;
    }

    /** The same trial, as it was before any run. */
    Trial afresh() {
        return new Trial(function, knobs, plan);
    }

    long seed() {
        return seed;
    }

    /** A value for an argument, a load or a call; {@code occasion} parts the values of one instruction. */
    Optional<Contents> draw(Local value, int occasion) {
        return knobs.of(value).map(plan::of).map(setting -> {
            SplittableRandom random = new SplittableRandom(setting.seed() ^ mix(occasion));
            return realize(setting.option().draw, value, random);
        });
    }

    /** Whether what this load gives becomes an address, a count or a choice. */
    boolean isSteeredBy(Local load) {
        return !(load.type() instanceof Type.Floating) && knobs.of(load).isPresent();
    }

    void plant(int address, Type type, Contents value) {
        Planted entry = new Planted(address, type, value);
        planted.add(entry);
        plantedByPage
                .getIfAbsentPut(address & -PAGE_BYTES, Lists.mutable::empty)
                .add(entry);
    }

    /** Fills a page as it stands, unwritten, after this many unknown calls have changed what they could. */
    void fillPage(int page, int epoch, byte[] bytes) {
        fill.fill(seed ^ mix(page + (epoch > 0 && isExposed(page) ? (long) epoch << 32 : 0)), bytes);
        for (Planted each : plantedByPage.getIfAbsent(page, Lists.mutable::empty)) {
            System.arraycopy(
                    each.value().bytes(),
                    0,
                    bytes,
                    each.address() - page,
                    each.value().size());
        }
    }

    /** Changes an exposed page as an unknown call does: in the data that the function has not written. */
    void disturb(int page, int epoch, byte[] bytes, ByteSet written) {
        byte[] fresh = new byte[PAGE_BYTES];
        fillPage(page, epoch, fresh);
        for (int offset = 0; offset < PAGE_BYTES; offset += Long.SIZE) {
            long kept = written.bitsAt(page + offset);
            for (int index = 0; index < Long.SIZE; index++) {
                if ((kept >>> index & 1) == 0) {
                    bytes[offset + index] = fresh[offset + index];
                }
            }
        }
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

    /** The lines, and then others that say what this trial was. */
    List<String> appendedTo(List<String> lines) {
        MutableList<String> all = Lists.mutable.withAll(lines);
        if (arguments.notEmpty()) {
            all.add("arguments: " + describeArguments());
        }
        if (planted.notEmpty()) {
            all.add("in memory: " + describePlanted());
        }
        return all;
    }

    private String describeArguments() {
        return function.arguments()
                .collectWithIndex((argument, index) -> argument + " = " + show(argument.type(), arguments.get(index)))
                .makeString(", ");
    }

    /** The first few values that were planted. */
    private String describePlanted() {
        int shown = 8;
        return planted.take(shown)
                        .collect(each -> "[%s] = %s"
                                .formatted(
                                        nameOf(each.address()).orElse("0x%08x".formatted(each.address())),
                                        show(each.type(), each.value())))
                        .makeString(", ")
                + (planted.size() > shown ? ", ..." : "");
    }

    static String show(Type type, Contents value) {
        if (type instanceof Type.Pointer) {
            return "0x%08x".formatted(value.number(0, value.size()));
        } else if (type instanceof Type.Int integer && integer.bits() <= Long.SIZE) {
            long number = value.number(0, value.size()) << -integer.bits();
            return Long.toString(integer.bits() == 1 ? number >>> 63 : number >> -integer.bits());
        } else if (type instanceof Type.Floating floating && floating.bits() <= Long.SIZE) {
            double real = FloatBits.decode(floating, value.number(0, value.size()));
            return floating == Type.Floating.DOUBLE ? Double.toString(real) : Float.toString((float) real);
        }
        int shown = Math.min(value.size(), 16);
        return "bytes " + HexFormat.of().formatHex(value.bytes(), 0, shown) + (shown < value.size() ? "..." : "");
    }

    private Contents realize(Draw draw, Local value, SplittableRandom random) {
        int size = Contents.sizeOf(value.type());
        if (draw instanceof Draw.Whole whole) {
            return Contents.of(whole.values().pick(random), size);
        } else if (draw instanceof Draw.Fresh fresh) {
            return Contents.of(open(value, (int) fresh.offsets().pick(random)), size);
        } else if (draw instanceof Draw.Near near) {
            return Contents.of(approach(value, (int) near.distances().pick(random), random), size);
        } else if (draw instanceof Draw.Real) {
            double real =
                    Math.scalb(1 + random.nextDouble(), random.nextInt(-4, 4)) * (random.nextInt(4) == 0 ? -1 : 1);
            return Contents.of(FloatBits.encode((Type.Floating) value.type(), real), size);
        }
        Contents contents = new Contents(size);
        (draw instanceof Draw.Noise ? Fill.RANDOM : fill).fill(random.nextLong(), contents.bytes());
        return contents;
    }

    private int approach(Local value, int distance, SplittableRandom random) {
        return aliasable.isEmpty()
                ? open(value, distance)
                : aliasable.get(random.nextInt(aliasable.size())).pointer() + distance;
    }

    private int open(Local value, int offset) {
        if (!(value instanceof Argument argument)) {
            int start = MemoryMap.LOADED_BUFFERS + loadedBuffers++ % LOADED_SLOTS * LOADED_ROOM;
            Buffer buffer = new Buffer("buffer" + loadedBuffers, start + LOADED_ROOM / 2 + offset, LOADED_ROOM, false);
            buffers.put(start, buffer);
            return buffer.pointer();
        }
        int share = (MemoryMap.LOADED_BUFFERS - MemoryMap.ARGUMENT_BUFFERS)
                / function.arguments().size();
        int room = Math.min(ARGUMENT_ROOM, Integer.highestOneBit(share));
        int start = MemoryMap.ARGUMENT_BUFFERS + argument.id() * room;
        Buffer buffer = new Buffer(argument.toString(), start + room / 2 + offset, room, isExclusive(argument));
        buffers.put(start, buffer);
        if (!buffer.exclusive()) {
            aliasable.add(buffer);
        }
        return buffer.pointer();
    }

    private Optional<Buffer> bufferAt(int address) {
        return Optional.ofNullable(buffers.floorEntry(address))
                .filter(entry -> Integer.compareUnsigned(
                                address - entry.getKey(), entry.getValue().room())
                        < 0)
                .map(Map.Entry::getValue);
    }

    private static long mix(long number) {
        return Long.rotateLeft(number * GOLDEN_RATIO, 29) * GOLDEN_RATIO;
    }
}
