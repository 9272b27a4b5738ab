package hvx.codegen.vector;

import hvx.core.api.Cpu;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.util.HashMap;
import java.util.Map;

/** Changes the order of a vector's lanes in its registers, and the width of a mask. */
record Reorderer(HvxOps hvx) {
    /** Doubles or halves the width at which the lanes are in sequence. */
    RegisterGroup step(RegisterGroup group, int baseWidth) {
        LaneOrder from = group.order();
        LaneOrder to = from.withBaseWidth(baseWidth);
        int finer = Math.min(baseWidth, from.baseWidth());
        boolean coarsens = baseWidth > from.baseWidth();
        if (finer >= from.width()) {
            HexagonOp permute = coarsens
                    ? (finer == 1 ? HexagonOp.V6_vshuffb : HexagonOp.V6_vshuffh)
                    : (finer == 1 ? HexagonOp.V6_vdealb : HexagonOp.V6_vdealh);
            return RegisterGroup.of(to, index -> hvx.op(permute, group.get(index)));
        }
        int apart = from.width() / finer / 2;
        HexagonOp permute = coarsens ? HexagonOp.V6_vshuffvdd : HexagonOp.V6_vdealvdd;
        Map<Integer, Value> pairs = new HashMap<>();
        return RegisterGroup.of(to, index -> {
            Value pair = pairs.computeIfAbsent(
                    index & ~apart, low -> hvx.op(permute, group.get(low + apart), group.get(low), -from.width()));
            return (index & apart) == 0 ? hvx.low(pair) : hvx.high(pair);
        });
    }

    /** The predicates of a mask, for lanes of another width with the same base width. */
    RegisterGroup resizeMask(RegisterGroup mask, int width) {
        RegisterGroup current = mask;
        while (current.order().width() > width && hvx.isAtLeast(Cpu.V62)) {
            current = narrow(current, HexagonOp.V6_shuffeqh, HexagonOp.V6_shuffeqw);
        }
        if (current.order().width() == width) {
            return current;
        }
        current = current.map(this::spread);
        while (current.order().width() != width) {
            current = current.order().width() > width
                    ? narrow(current, HexagonOp.V6_vshuffeb, HexagonOp.V6_vshufeh)
                    : extend(current);
        }
        return current.map(hvx::toPredicate);
    }

    /** All ones in the bytes that the predicate selects. */
    Value spread(Value predicate) {
        return hvx.op(HexagonOp.V6_vandqrt, predicate, -1);
    }

    private RegisterGroup narrow(RegisterGroup group, HexagonOp ofHalves, HexagonOp ofWords) {
        HexagonOp op = group.order().bits() == Short.SIZE ? ofHalves : ofWords;
        return group.narrowed((odd, even) -> hvx.op(op, odd, even));
    }

    private RegisterGroup extend(RegisterGroup group) {
        HexagonOp op = group.order().width() == 1 ? HexagonOp.V6_vsb : HexagonOp.V6_vsh;
        return RegisterGroup.ofPairs(group.order(), hvx, index -> hvx.op(op, group.get(index)));
    }
}
