package hvx.prove.check;

import hvx.prove.check.Contribution.Range;
import hvx.prove.path.SymbolicCall;
import hvx.prove.term.BitVector;
import hvx.prove.term.FormulaKind;
import hvx.prove.term.Formulas;
import hvx.prove.term.Substitution;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;

/**
 * A guess at where in memory a contribution comes from: an address that moves by a fixed step along each of its ranges. It
 * comes of an example, and must be shown before it is used.
 *
 *
 * @param axes the longest step first
 */
record AddressPattern(Contribution part, BitVector base, ImmutableList<Axis> axes) {
    /** A range, and the bytes from one point of it to the next. */
    record Axis(Range range, long step) {}

    /** A pipeline has filled by then. */
    private static final int TYPICAL_TURN = 8;

    private static final int BLOCK_BITS = 7;

    /** The likeliest first. */
    static List<AddressPattern> guesses(Contribution part, SymbolicCall call) {
        Substitution typical = new Substitution(
                each -> part.ranges().anySatisfy(range -> range.variable().equals(each))
                        ? each.of(each.equals(call.folds.turn()) ? TYPICAL_TURN : 0)
                        : each);
        BitVector address = readsOf(part.value())
                .collect(read -> read.operand(0))
                .minByOptional(each -> call.inLongRun(typical.apply(each)))
                .orElse(null);
        if (address == null || address.hasData()) {
            return List.of();
        }
        BitVector first = typical.apply(address);
        ImmutableList<Axis> axes = part.ranges()
                .collect(range -> {
                    BitVector next = address.with(
                            range.variable(), typical.apply(range.variable()).plus(1));
                    return new Axis(
                            range, (int) call.inLongRun(typical.apply(next).minus(first)));
                })
                .toSortedList(Comparator.comparingLong(axis -> -Math.abs(axis.step)))
                .toImmutable();
        long gone = axes.sumOfLong(
                axis -> axis.step * typical.apply(axis.range.variable()).value().longValue());
        return Lists.mutable
                .of(asIfAligned(first, call), first)
                .distinct()
                .collect(base -> new AddressPattern(part, base.plus(-gone), axes))
                .select(AddressPattern::keepsApart);
    }

    static MutableList<BitVector> readsOf(BitVector value) {
        return Lists.mutable.withAll(value.parts()).select(part -> part.is(FormulaKind.BYTE));
    }

    /** A byte of two blocks lies where it would if its pointer were aligned, and the second block not needed. */
    private static BitVector asIfAligned(BitVector address, SymbolicCall call) {
        return new Substitution(part -> {
                    if (part.is(FormulaKind.CHOICE)) {
                        return part.operand(call.inLongRun(part.operand(0)) != 0 ? 1 : 2);
                    }
                    boolean isOffset = part.is(FormulaKind.EXTRACT)
                            && part.value().intValue() + part.width() <= BLOCK_BITS
                            && call.isPointer(part.operand(0));
                    return isOffset ? part.of(0) : part;
                })
                .apply(address);
    }

    /** Whether no two points have one address, as long as the longest step does not walk round memory. */
    private boolean keepsApart() {
        BitVector inner = axes.size() < 2 ? base.of(0) : axes.getLast().range.count();
        return axes.allSatisfy(axis -> axis.step != 0
                        && axes.noneSatisfy(other -> axis.range.count().mentions(other.range.variable())))
                && inner.isConstant()
                && (inner.isZero()
                        || inner.value().longValue() * Math.abs(axes.getLast().step) <= Math.abs(axes.getFirst().step));
    }

    BitVector staysInMemory() {
        return base.all().allOf(axes.collect(axis -> axis.range.count().below(0xffff_ffffL / Math.abs(axis.step))));
    }

    BitVector address() {
        return axes.injectInto(
                base,
                (sum, axis) ->
                        sum.plus(axis.range.variable().resized(Integer.SIZE).times(axis.step)));
    }

    /** Stands for the address in a term. */
    static BitVector place(Formulas all) {
        return all.variable("place", Integer.SIZE);
    }

    /** The value as a formula of its address alone, if it is one. */
    Optional<BitVector> asTerm() {
        BitVector shift = place(base.all()).minus(address());
        BitVector term = new Substitution(each -> each.is(FormulaKind.BYTE)
                        ? each.rebuilt(List.of(each.operand(0).plus(shift), each.operand(1), each.operand(2)))
                        : each)
                .apply(part.value());
        return Optional.of(term).filter(found -> axes.noneSatisfy(axis -> found.mentions(axis.range.variable())));
    }

    /** What the value must be if it is this term. */
    BitVector expected(BitVector term) {
        return term.with(place(term.all()), address());
    }

    /** Whether the term at an address goes into the total by it. */
    BitVector covers(BitVector address) {
        BitVector offset = address.minus(base);
        for (Axis axis : axes.select(each -> each.step < 0)) {
            offset = offset.minus(axis.range.count().plus(-1).times(axis.step));
        }
        BitVector isTaken = part.guard();
        BitVector isWithin = isTaken.of(1);
        for (Axis axis : axes) {
            BitVector step = offset.of(Math.abs(axis.step));
            BitVector steps = offset.over(step);
            BitVector variable = axis.range.variable();
            BitVector point =
                    axis.step > 0 ? steps : axis.range.count().plus(-1).minus(steps);
            isWithin = isWithin.and(steps.below(axis.range.count()));
            isTaken = isTaken.with(variable, point.resized(variable.width()));
            offset = offset.modulo(step);
        }
        return offset.equalTo(0).and(isWithin).and(isTaken);
    }
}
