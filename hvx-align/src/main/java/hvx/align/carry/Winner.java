package hvx.align.carry;

import hvx.align.nest.Entry;
import hvx.align.nest.Nest;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.timing.Demand;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/**
 * Values that a condition replaces: those of the last iteration that meets it, or, where it compares a candidate with the
 * best so far, those of the best, as in argmax. Each lane notes when it last took any. That is the first vector of the state,
 * and the kept values follow.
 *
 * @param takesIf the value of the condition that replaces them
 * @param kept the best first, if there is one
 * @param beats how a candidate that is taken compares with the best
 */
record Winner(
        Nest nest,
        Value condition,
        boolean takesIf,
        ListIterable<Kept> kept,
        @Nullable Comparison beats) implements Carrier {
    /** A phi, what it becomes, and what it takes. */
    record Kept(Instruction phi, Instruction result, Value candidate) {}

    /** The group of phis that this one belongs to. */
    static Optional<Winner> of(Instruction phi, Nest nest) {
        if (!(nest.next(phi) instanceof Instruction select
                && select.is(Opcode.SELECT)
                && select.operands().lastIndexOf(phi) > 0)) {
            return Optional.empty();
        }
        Value condition = select.operand(0);
        boolean takesIf = select.operand(2).equals(phi);
        MutableList<Kept> kept = Lists.mutable.empty();
        Comparison beats = null;
        for (Instruction each : nest.header().phis()) {
            Optional<Comparison> order = order(condition, takesIf, each);
            if (order.isPresent()) {
                beats = order.get();
                kept.addAll(
                        0,
                        best(each, (Instruction) condition, takesIf, beats, nest).stream()
                                .toList());
                if (kept.isEmpty() || !kept.getFirst().phi().equals(each)) {
                    return Optional.empty();
                }
            } else {
                chosen(each, condition, takesIf, nest).ifPresent(kept::add);
            }
        }
        Winner winner = new Winner(nest, condition, takesIf, kept, beats);
        return Optional.of(winner).filter(found -> found.members().contains(phi) && kept.allSatisfy(found::isPrivate));
    }

    private static Optional<Kept> chosen(Instruction phi, Value condition, boolean takesIf, Nest nest) {
        return nest.next(phi) instanceof Instruction select
                        && select.is(Opcode.SELECT)
                        && select.operand(0).equals(condition)
                        && select.operand(takesIf ? 2 : 1).equals(phi)
                ? Optional.of(new Kept(phi, select, select.operand(takesIf ? 1 : 2)))
                : Optional.empty();
    }

    /** How the other operand of the condition compares with the phi when it is taken. No NaN may be taken. */
    private static Optional<Comparison> order(Value condition, boolean takesIf, Instruction phi) {
        if (!(condition instanceof Instruction test
                && test.detail() instanceof Comparison stated
                && test.operands().contains(phi))) {
            return Optional.empty();
        }
        Comparison holds = test.operand(1).equals(phi) ? stated : stated.swapped();
        return test.is(Opcode.ICMP)
                ? Optional.of(takesIf ? holds : holds.negated())
                : Optional.of(holds).filter(order -> takesIf && order.name().startsWith("O"));
    }

    private static Optional<Kept> best(
            Instruction phi, Instruction test, boolean takesIf, Comparison beats, Nest nest) {
        Value candidate = test.operand(test.operand(0).equals(phi) ? 1 : 0);
        if (nest.next(phi) instanceof Instruction result
                && !Shapes.isFloat(result)
                && extreme(beats).equals(Optional.of(result.intrinsic()))
                && result.arguments().toSet().equals(Sets.mutable.of(phi, candidate))) {
            return Optional.of(new Kept(phi, result, candidate));
        }
        return chosen(phi, test, takesIf, nest)
                .filter(kept ->
                        kept.candidate().equals(candidate) && extreme(beats).isPresent());
    }

    private static Optional<Intrinsic> extreme(Comparison beats) {
        return Optional.ofNullable(
                switch (beats) {
                    case SGT, SGE -> Intrinsic.SMAX;
                    case SLT, SLE -> Intrinsic.SMIN;
                    case UGT, UGE -> Intrinsic.UMAX;
                    case ULT, ULE -> Intrinsic.UMIN;
                    case OGT, OGE -> Intrinsic.MAXNUM;
                    case OLT, OLE -> Intrinsic.MINNUM;
                    default -> null;
                });
    }

    /** Whether nothing else sees what one lane has kept, or how a candidate compares with that. */
    private boolean isPrivate(Kept each) {
        boolean isBest = beats != null && each.equals(kept.getFirst());
        return nest.users(each.phi())
                        .allSatisfy(user -> user.equals(each.result()) || (isBest && user.equals(condition)))
                && !nest.isReadAfterward(each.phi())
                && nest.users(each.result()).equals(List.of(each.phi()))
                && !each.candidate().equals(each.phi())
                && !condition.equals(each.phi())
                && (!isBest || ((Instruction) condition).users().allSatisfy(results()::contains))
                && (hasFormula(each) || !(each.phi().type() instanceof Type.Pointer));
    }

    /** Such a value follows from the number of its iteration, and needs no lanes. */
    private boolean hasFormula(Kept each) {
        return (beats == null || !each.equals(kept.getFirst()))
                && nest.isKnownOnEntry(each.candidate())
                && nest.step(each.candidate()).isPresent();
    }

    /** Whether all iterations offer the same values, so that it only matters whether any took them. */
    private boolean areFlags() {
        return beats == null && kept.noneSatisfy(each -> nest.defines(each.candidate()));
    }

    private ListIterable<Kept> inLanes() {
        return kept.reject(each -> areFlags() || hasFormula(each));
    }

    @Override
    public ListIterable<Instruction> members() {
        return kept.collect(Kept::phi).toList().withAll(results());
    }

    @Override
    public ListIterable<Value> start(Entry entry, int lanes) {
        return Lists.mutable
                .<Value>of(Numbers.of(new Type.Vector(lanes, areFlags() ? Type.I8 : Type.I32), 0))
                .withAll(
                        inLanes().collect(each -> entry.ir().splat(entry.first().value(each.phi()), lanes)));
    }

    /** Only the best is ever read. */
    @Override
    public Value widen(Instruction member, VectorStep step, ListIterable<Value> state, MutableList<Value> next) {
        return state.get(Math.min(1, state.size() - 1));
    }

    @Override
    public void advance(VectorStep step, ListIterable<Value> state, MutableList<Value> next) {
        Builder ir = step.ir();
        Value holds = takesIf ? step.vector(condition) : ir.not(step.vector(condition));
        Value takes = step.whereActive(holds, Numbers.of(holds.type(), 0));
        int own = 1 + inLanes().size();
        if (state.size() > own) {
            next.set(own, ir.select(takes, state.getLast(), state.get(own)));
            next.set(own + 1, ir.add(state.getLast(), 1));
        } else {
            Value moment = areFlags() ? Numbers.of(Type.I8, 1) : ir.add(step.index(), step.lanes());
            next.set(0, ir.select(takes, ir.splat(moment, step.lanes()), state.getFirst()));
        }
        inLanes().forEachWithIndex((each, index) -> {
            Value candidate = step.vector(each.candidate());
            boolean needsNoMask =
                    each.result().callsIntrinsic() && step.active().isEmpty();
            next.set(
                    index + 1,
                    needsNoMask
                            ? ir.call(each.result().intrinsic(), state.get(index + 1), candidate)
                            : ir.select(takes, candidate, state.get(index + 1)));
        });
    }

    /** The lanes that the condition compares. In narrow ones, a mask selects narrow numbers of steps as it is. */
    private int maskBits() {
        return condition instanceof Instruction test && test.is(Opcode.ICMP) && !areFlags()
                ? test.operands()
                        .select(each -> nest.defines(each) && !members().contains(each))
                        .collectInt(
                                each -> Shapes.bits(Shapes.isExtension(each) ? ((Instruction) each).operand(0) : each))
                        .maxIfEmpty(Integer.SIZE)
                : Integer.SIZE;
    }

    @Override
    public int longestRun() {
        return maskBits() == Byte.SIZE || maskBits() == Short.SIZE ? (1 << maskBits()) - 1 : Integer.MAX_VALUE;
    }

    /** Adds the step of the run in which each lane last took any, and that of now. They count from 1. */
    @Override
    public ListIterable<Value> openRun(ListIterable<Value> state, int lanes) {
        Type steps = new Type.Vector(lanes, new Type.Int(maskBits()));
        return longestRun() == Integer.MAX_VALUE
                ? state
                : state.toList().with(Numbers.of(steps, 0)).with(Numbers.of(steps, 1));
    }

    @Override
    public ListIterable<Value> closeRun(ListIterable<Value> state, Value first, Builder ir) {
        int own = 1 + inLanes().size();
        MutableList<Value> closed = state.take(own).toList();
        if (state.size() > own) {
            Value steps = ir.zext(state.get(own), Integer.SIZE);
            Value moments = ir.add(ir.mul(steps, Shapes.lanes(steps)), ir.splat(first, Shapes.lanes(steps)));
            closed.set(0, ir.select(ir.compare(Comparison.EQ, steps, 0), state.getFirst(), moments));
        }
        return closed;
    }

    @Override
    public ListIterable<Instruction> results() {
        return kept.collect(Kept::result);
    }

    @Override
    public ListIterable<Value> finish(Entry entry, Builder ir, ListIterable<Value> state, Value trips) {
        if (areFlags()) {
            Value took = ir.compare(Comparison.NE, ir.call(Intrinsic.VECTOR_REDUCE_OR, Type.I8, state.getOnly()), 0);
            return kept.collect(
                    each -> ir.select(took, each.candidate(), entry.first().value(each.phi())));
        }
        int lanes = Shapes.lanes(state.getFirst());
        // A lane that took nothing comes before the first iteration.
        Value moments =
                ir.add(state.getFirst(), Numbers.counting(state.getFirst().type()));
        boolean keepsFirst = beats != null && beats.name().endsWith("T");
        if (beats != null) {
            Value bests = state.get(1);
            Value best = ir.call(
                    Combiner.reduction(extreme(beats).orElseThrow()).orElseThrow(), Type.scalarOf(bests.type()), bests);
            Value isBest = Shapes.isFloat(best)
                    ? ir.emit(
                            Opcode.FCMP, Shapes.withBits(bests.type(), 1), Comparison.OEQ, bests, ir.splat(best, lanes))
                    : ir.compare(Comparison.EQ, bests, ir.splat(best, lanes));
            moments = ir.select(isBest, moments, Numbers.of(moments.type(), keepsFirst ? -1 : 0));
        }
        // Words have only signed extremes.
        Value latest = ir.call(
                keepsFirst ? Intrinsic.VECTOR_REDUCE_SMIN : Intrinsic.VECTOR_REDUCE_SMAX,
                Type.I32,
                ir.add(moments, Integer.MIN_VALUE));
        Value iteration = ir.add(latest, Integer.MIN_VALUE - (long) lanes);
        return kept.collect(each -> hasFormula(each)
                ? ir.select(
                        ir.compare(Comparison.ULT, iteration, trips),
                        entry.valueIn(iteration, each.candidate(), ir),
                        entry.first().value(each.phi()))
                : ir.extract(state.get(1 + inLanes().indexOf(each)), ir.and(iteration, lanes - 1)));
    }

    @Override
    public Demand demand(int lanes) {
        return Demand.ALU.times(2);
    }
}
