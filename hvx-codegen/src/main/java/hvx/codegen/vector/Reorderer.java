package hvx.codegen.vector;

import static java.util.Objects.requireNonNull;

import hvx.codegen.emit.Emitter;
import hvx.core.api.Cpu;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;

/**
 * Changes the width and the grain of a bank. Where a change of grain meets a plain extension or truncation, on either
 * side of it, the two become one {@code vunpack} or {@code vpack}.
 */
record Reorderer(Emitter hvx) {
    private record Twins(String alternating, String inSequence) {}

    private static final ImmutableList<Twins> EXTENSIONS = Lists.immutable.of(
            new Twins("vzb", "vunpackub"),
            new Twins("vsb", "vunpackb"),
            new Twins("vzh", "vunpackuh"),
            new Twins("vsh", "vunpackh"));
    private static final ImmutableList<Twins> TO_BYTES = Lists.immutable.of(
            new Twins("vshuffeb", "vpackeb"), new Twins("vshuffob", "vpackob"), new Twins("vsathub", "vpackhub_sat"));
    private static final ImmutableList<Twins> TO_HALVES = Lists.immutable.of(
            new Twins("vshufeh", "vpackeh"), new Twins("vshufoh", "vpackoh"), new Twins("vsatwh", "vpackwh_sat"));

    RegisterGroup extend(RegisterGroup bank, boolean signed) {
        String lane = VectorForms.lane(bank.order().bits());
        Twins twins = EXTENSIONS
                .detectOptional(each -> each.alternating().equals((signed ? "vs" : "vz") + lane))
                .orElseThrow();
        return RegisterGroup.ofPairs(bank.order(), hvx, index -> {
            Instruction shuffle = made(bank.get(index), "vshuff" + lane);
            return shuffle == null
                    ? hvx.op(twins.alternating(), bank.get(index))
                    : hvx.op(twins.inSequence(), shuffle.operand(0));
        });
    }

    /** Keeps the low or the high half of each lane. */
    RegisterGroup truncate(RegisterGroup bank, boolean high) {
        return narrow(
                bank, narrowings(bank.order().width() / 2).get(high ? 1 : 0).alternating());
    }

    /** Narrows by an instruction that takes the odd lanes, then the even ones. */
    RegisterGroup narrow(RegisterGroup bank, String name) {
        int width = bank.order().width();
        Twins twins = narrowings(width / 2).detect(each -> each.alternating().equals(name));
        return bank.narrowed((odd, even) -> {
            Instruction deal = made(pairOf(odd, even), "vdealvdd");
            return twins != null && deal != null && deal.operand(2).equals(Constant.i32(-width))
                    ? hvx.op(twins.inSequence(), deal.operand(0), deal.operand(1))
                    : hvx.op(name, odd, even);
        });
    }

    /** Doubles or halves the grain. */
    RegisterGroup step(RegisterGroup bank, int grain) {
        LaneOrder from = bank.order();
        LaneOrder to = from.withGrain(grain);
        int finer = Math.min(grain, from.grain());
        boolean coarsens = grain > from.grain();
        if (finer >= from.width()) {
            return RegisterGroup.of(
                    to,
                    index -> coarsens
                            ? hvx.op("vshuff" + VectorForms.lane(finer * Byte.SIZE), bank.get(index))
                            : deal(bank.get(index), finer));
        }
        int apart = from.width() / finer / 2;
        Map<Integer, Value> pairs = new HashMap<>();
        return RegisterGroup.of(to, index -> {
            Value pair = pairs.computeIfAbsent(
                    index & ~apart,
                    low -> coarsens
                            ? interleave(bank.get(low + apart), bank.get(low), from.width())
                            : hvx.op("vdealvdd", bank.get(low + apart), bank.get(low), -from.width()));
            return (index & apart) == 0 ? hvx.low(pair) : hvx.high(pair);
        });
    }

    /** The predicates of a mask, for lanes of another width in the same grain. */
    RegisterGroup resizeMask(RegisterGroup mask, int width) {
        RegisterGroup current = mask;
        while (current.order().width() > width && hvx.isAtLeast(Cpu.V62)) {
            String name = "shuffeq" + VectorForms.lane(current.order().bits());
            current = current.narrowed((odd, even) -> hvx.op(name, odd, even));
        }
        if (current.order().width() == width) {
            return current;
        }
        current = current.map(this::spread);
        while (current.order().width() != width) {
            current = current.order().width() > width ? truncate(current, false) : extend(current, true);
        }
        return current.map(hvx.hvx()::toPredicate);
    }

    /** All ones in the bytes that the predicate selects. */
    Value spread(Value predicate) {
        Instruction test = made(predicate, "vandvrt");
        Instruction source = test == null ? null : made(test.operand(0), "vandqrt");
        return source != null
                        && source.operand(1).equals(Constant.i32(-1))
                        && requireNonNull(test).operand(1).equals(Constant.i32(-1))
                ? source
                : hvx.op("vandqrt", predicate, -1);
    }

    private Value interleave(Value odd, Value even, int width) {
        Value pair = pairOf(odd, even);
        for (Twins twins : EXTENSIONS) {
            Instruction extension = made(pair, twins.alternating());
            if (extension != null && twins.alternating().endsWith(VectorForms.lane(width / 2 * Byte.SIZE))) {
                return hvx.op(twins.inSequence(), extension.operand(0));
            }
        }
        return hvx.op("vshuffvdd", odd, even, -width);
    }

    private Value deal(Value register, int width) {
        for (Twins twins : narrowings(width)) {
            Instruction narrowing = made(register, twins.alternating());
            if (narrowing != null) {
                return hvx.op(twins.inSequence(), narrowing.operand(0), narrowing.operand(1));
            }
        }
        return hvx.op("vdeal" + VectorForms.lane(width * Byte.SIZE), register);
    }

    private static ImmutableList<Twins> narrowings(int width) {
        return width == 1 ? TO_BYTES : TO_HALVES;
    }

    private @Nullable Value pairOf(Value high, Value low) {
        Instruction upper = made(high, "hi");
        Instruction lower = made(low, "lo");
        return upper != null && lower != null && upper.operand(0).equals(lower.operand(0)) ? upper.operand(0) : null;
    }

    private @Nullable Instruction made(@Nullable Value value, String name) {
        return value instanceof Instruction instruction && hvx.calls(instruction, name) ? instruction : null;
    }
}
