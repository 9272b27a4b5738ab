package hvx.align.loop;

import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Property;
import java.util.Set;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.set.MutableSet;
import org.eclipse.collections.api.set.SetIterable;
import org.eclipse.collections.api.tuple.Twin;
import org.eclipse.collections.impl.tuple.Tuples;

/**
 * Finds code that widens to even and odd lanes, treats both alike, and puts them back in order. Each instruction works
 * on two elements at a time, but the whole works on one, and so may run in a phase that swaps even and odd.
 */
final class EvenOddRegion {
    private static final Set<HexagonOp> WIDENS_AND_ADDS = HvxLanes.withAccumulating(
            HexagonOp.V6_vmpabus, HexagonOp.V6_vmpabuu, HexagonOp.V6_vmpahb, HexagonOp.V6_vmpauhb);

    private final CountedLoop loop;
    private final int vectorBytes;
    private final int wideBytes;
    private final MutableSet<Instruction> inside = Sets.mutable.empty();
    private final MutableSet<Twin<Value>> matched = Sets.mutable.empty();

    private EvenOddRegion(CountedLoop loop, int vectorBytes, int wideBytes) {
        this.loop = loop;
        this.vectorBytes = vectorBytes;
        this.wideBytes = wideBytes;
    }

    /** The instructions of the region that ends here, with lanes of so many bytes; none if there is no such region. */
    static SetIterable<Instruction> endingAt(Instruction end, int wideBytes, CountedLoop loop, int vectorBytes) {
        EvenOddRegion region = new EvenOddRegion(loop, vectorBytes, wideBytes);
        boolean isRegion = (end.has(Property.NARROWS) || end.calls(HexagonOp.V6_vshuffvdd))
                && region.areTwins(end.operand(1), end.operand(0))
                && region.inside
                        .flatCollect(Instruction::users)
                        .allSatisfy(user -> user.equals(end) || region.inside.contains(user));
        return isRegion ? region.inside.with(end) : Sets.fixedSize.empty();
    }

    private boolean areTwins(Value even, Value odd) {
        if (loop.isInvariant(even) || loop.isInvariant(odd)) {
            return even.equals(odd) && (!(even.type() instanceof Type.Vector) || Periods.of(even) <= wideBytes);
        } else if (!matched.add(Tuples.twin(even, odd))) {
            return true;
        }
        Instruction one = (Instruction) even;
        Instruction other = (Instruction) odd;
        inside.with(one).add(other);
        if (one.calls(HexagonOp.V6_lo) && other.calls(HexagonOp.V6_hi)) {
            return one.operand(0).equals(other.operand(0)) && hasTwinHalves(one.operand(0));
        }
        return one.callee().equals(other.callee())
                && !one.has(Property.PACKS)
                && keepsLanes(one)
                && !isPair(one)
                && one.operands().noneSatisfy(this::isPair)
                && one.operands().corresponds(other.operands(), this::areTwins);
    }

    /** Whether the halves of a pair are twins. */
    private boolean hasTwinHalves(Value pair) {
        if (loop.isInvariant(pair)) {
            return Periods.of(pair) <= wideBytes;
        }
        Instruction maker = (Instruction) pair;

        if (!inside.add(maker)) {
            return true;
        } else if (maker.calls(HexagonOp.V6_vcombine)) {
            return areTwins(maker.operand(1), maker.operand(0));
        }
        if (maker.callsAny(WIDENS_AND_ADDS)) {
            // Its last pair holds two narrow inputs, and its scalar two factors for each half.
            return laneBytes(maker) == wideBytes
                    && HvxLanes.scalarPeriod(maker) <= Short.BYTES
                    && !loop.isInvariant(maker.operand(maker.operandCount() - 3))
                    && (!maker.hexagonOp().orElseThrow().accumulates() || hasTwinHalves(maker.operand(0)));
        }
        boolean widens = maker.has(Property.WIDENS) && laneBytes(maker) == wideBytes;
        return (widens || (maker.has(Property.BY_HALVES) && keepsLanes(maker)))
                && maker.operands().take(maker.operandCount() - 1).allSatisfy(this::suitsBothHalves);
    }

    private boolean suitsBothHalves(Value operand) {
        if (isPair(operand)) {
            return hasTwinHalves(operand);
        }
        return loop.isInvariant(operand) ? Periods.of(operand) < wideBytes : operand.type() instanceof Type.Vector;
    }

    private boolean keepsLanes(Instruction call) {
        return laneBytes(call) > 0 && laneBytes(call) <= wideBytes;
    }

    private int laneBytes(Instruction call) {
        return HvxLanes.laneBytes(call, vectorBytes);
    }

    private boolean isPair(Value value) {
        return value.type() instanceof Type.Vector && Layout.storeSize(value.type()) > vectorBytes;
    }
}
