package hvx.sim.verify;

import static hvx.sim.memory.Memory.PAGE_BYTES;

import hvx.core.ir.Function;
import hvx.core.ir.Local;
import hvx.core.ir.Type;
import hvx.sim.interpreter.ByteSet;
import hvx.sim.interpreter.Contents;
import hvx.sim.interpreter.FloatBits;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;

/**
 * One call: its arguments, and the endless memory that it starts with. The input's run completes the memory as it goes,
 * by planting a pointer or a count wherever it is about to load one from bytes that nothing has touched.
 */
final class Trial {
    private static final int PLANTED_SHOWN = 8;
    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

    private record Planted(int address, Type type, Contents value) {}

    final Buffers buffers;

    private final Function function;
    private final Knobs knobs;
    private final Plan plan;
    private final Fill fill;
    private final long seed;
    private final MutableList<Contents> arguments = Lists.mutable.empty();
    private final MutableList<Planted> planted = Lists.mutable.empty();
    private final MutableIntObjectMap<MutableList<Planted>> plantedByPage = IntObjectMaps.mutable.empty();

    Trial(Function function, Knobs knobs, Plan plan) {
        this.function = function;
        this.buffers = new Buffers(function.arguments().size());
        this.knobs = knobs;
        this.plan = plan;
        Plan.Setting filling = plan.of(knobs.fill());
        this.fill = ((Draw.Filling) filling.option().draw).fill();
        this.seed = filling.seed();
        function.arguments().each(argument -> arguments.add(draw(argument, 0).orElseThrow()));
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
        fill.fill(seed ^ mix(page + (epoch > 0 && buffers.isExposed(page) ? (long) epoch << 32 : 0)), bytes);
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

    /** The lines, and then others that say what this trial was. */
    List<String> appendedTo(List<String> lines) {
        MutableList<String> all = Lists.mutable.withAll(lines);
        if (arguments.notEmpty()) {
            all.add("arguments: " + describeArguments());
        }
        if (planted.notEmpty()) {
            all.add("in memory: " + Wording.firstOf(planted.collect(this::describe), PLANTED_SHOWN));
        }
        return all;
    }

    private String describeArguments() {
        return function.arguments()
                .collectWithIndex(
                        (argument, index) -> argument + " = " + Wording.value(argument.type(), arguments.get(index)))
                .makeString(", ");
    }

    private String describe(Planted entry) {
        String place = buffers.nameOf(entry.address()).orElse("0x%08x".formatted(entry.address()));
        return "[" + place + "] = " + Wording.value(entry.type(), entry.value());
    }

    private Contents realize(Draw draw, Local value, SplittableRandom random) {
        int size = Contents.sizeOf(value.type());
        if (draw instanceof Draw.Whole whole) {
            return Contents.of(whole.values().pick(random), size);
        } else if (draw instanceof Draw.Fresh fresh) {
            return Contents.of(buffers.open(value, (int) fresh.offsets().pick(random)), size);
        } else if (draw instanceof Draw.Near near) {
            return Contents.of(buffers.approach(value, (int) near.distances().pick(random), random), size);
        } else if (draw instanceof Draw.Real) {
            double real =
                    Math.scalb(1 + random.nextDouble(), random.nextInt(-4, 4)) * (random.nextInt(4) == 0 ? -1 : 1);
            return Contents.of(FloatBits.encode((Type.Floating) value.type(), real), size);
        }
        Contents contents = new Contents(size);
        (draw instanceof Draw.Noise ? Fill.RANDOM : fill).fill(random.nextLong(), contents.bytes());
        return contents;
    }

    private static long mix(long number) {
        return Long.rotateLeft(number * GOLDEN_RATIO, 29) * GOLDEN_RATIO;
    }
}
