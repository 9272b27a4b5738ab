package hvx.align.recast;

import static java.util.Objects.requireNonNull;

import hvx.align.nest.Entry;
import hvx.align.nest.Nest;
import hvx.core.analysis.Linear;
import hvx.core.analysis.TripCount;
import hvx.core.emit.LoopHints;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Splits off the few iterations at either end of a loop in which an index is clamped, or an access is skipped. Between them each
 * such test has one outcome. The lengths of the borders are only a guess: a test ahead of the loop confirms the outcomes.
 */
record Borders(Nest nest, ListIterable<Test> tests) {
    private static final int WIDEST = 16;
    private static final int MOST_COPIED = 300;
    private static final Map<Intrinsic, Comparison> CHOICES = Map.of(
            Intrinsic.SMAX,
            Comparison.SGE,
            Intrinsic.UMAX,
            Comparison.UGE,
            Intrinsic.SMIN,
            Comparison.SLE,
            Intrinsic.UMIN,
            Comparison.ULE,
            Intrinsic.USUB_SAT,
            Comparison.UGE);

    /**
     * A comparison, minimum or maximum of a value that moves by one with one that stays.
     *
     * @param usual what holds of the moving value and the other, between the borders
     */
    record Test(Instruction instruction, int side, int step, Comparison usual, int before, int after) {
        Value moving() {
            return instruction.operand(side);
        }

        Value bound() {
            return instruction.operand(1 - side);
        }
    }

    static Optional<Supplier<Tryout>> plan(Nest nest) {
        if (!nest.loop().isInnermost() || nest.instructions().size() > MOST_COPIED) {
            return Optional.empty();
        }
        ListIterable<Test> tests = nest.instructions()
                .select(each -> (each.is(Opcode.ICMP) || CHOICES.containsKey(each.intrinsic()))
                        && !each.equals(nest.latch().terminator().operand(0)))
                .flatCollect(each -> test(each, nest).stream().toList());
        boolean matters = tests.anySatisfy(test ->
                Slices.reach(test.instruction, nest, user -> user.is(Opcode.GETELEMENTPTR) || user.is(Opcode.BR)));
        return matters ? Optional.of(new Borders(nest, tests)::make) : Optional.empty();
    }

    private static Optional<Test> test(Instruction each, Nest nest) {
        int side = nest.analyses().evolution().isInvariant(each.operand(1), nest.loop()) ? 0 : 1;
        Value moving = each.operand(side);
        int step = nest.analyses().evolution().constantStep(moving, nest.loop()).orElse(0);
        if (Math.abs(step) != 1
                || !moving.type().equals(Type.I32)
                || !each.arguments().allSatisfy(nest::isKnownOnEntry)
                || !nest.analyses().evolution().isInvariant(each.operand(1 - side), nest.loop())) {
            return Optional.empty();
        }
        TripCount count = nest.tripCount();
        Linear first = nest.sum(moving).atStartOf(nest.loop());
        Linear gap = first.minus(nest.sum(each.operand(1 - side)));
        Linear last = nest.sum(count.limit())
                .minus(nest.sum(count.counter()).atStartOf(nest.loop()))
                .times(count.step());
        OptionalInt atStart = isNear(gap);
        OptionalInt atEnd = Math.abs(count.step()) == 1 ? isNear(gap.plus(last.times(step))) : OptionalInt.empty();
        if (atStart.isPresent() == atEnd.isPresent()) {
            return Optional.empty();
        }

        Comparison stated =
                each.is(Opcode.ICMP) ? each.detail(Comparison.class) : requireNonNull(CHOICES.get(each.intrinsic()));
        Comparison comparison = side == 0 ? stated : stated.swapped();
        int inward = atStart.isPresent() ? step : -step;
        Comparison usual = holds(comparison, inward) ? comparison : comparison.negated();
        int edge = atStart.orElseGet(atEnd::getAsInt);
        int width = 1
                + IntStream.rangeClosed(0, WIDEST)
                        .filter(at -> !holds(usual, edge + at * inward))
                        .max()
                        .orElse(-1);
        // A negative index fails an unsigned test too.
        int negative = comparison.isSigned() || step < 0
                ? 0
                : -Math.min(0, isNear(first).orElse(0));
        return Optional.of(new Test(
                each,
                side,
                step,
                usual,
                Math.max(negative, atStart.isPresent() ? width : 0),
                atEnd.isPresent() ? width : 0));
    }

    private static OptionalInt isNear(Linear gap) {
        return gap.asConstant().stream()
                .filter(near -> near >= -WIDEST && near <= WIDEST)
                .findFirst();
    }

    /** For two values that differ by so much. */
    private static boolean holds(Comparison comparison, int difference) {
        boolean isEquality = comparison == Comparison.EQ || comparison == Comparison.NE;
        return difference == 0
                ? comparison == Comparison.EQ || !(isEquality || TripCount.STRICT.contains(comparison))
                : isEquality ? comparison == Comparison.NE : TripCount.RISING.contains(comparison) == difference < 0;
    }

    private Tryout make() {
        Entry entry = Entry.open(nest);
        Builder ir = entry.ir();
        int before = tests.collectInt(Test::before).max();
        int borders = before + Math.max(1, tests.collectInt(Test::after).max());
        Value trips = entry.trips(nest.loop());
        Value middle = ir.add(trips, -borders);
        Value isConfirmed = tests.collect(test -> confirm(test, before, middle, entry))
                .injectInto(ir.compare(Comparison.UGT, trips, borders), ir::and);

        Builder start = entry.newBlock("borders");
        Builder from = start;
        UnaryOperator<Value> starts = entry.first()::value;
        if (before > 0) {
            Stretch first = Stretch.emit(entry, start, starts, Constant.i32(before), 1);
            LoopHints.markFallback(Lists.fixedSize.of(
                    first.iterations().getOnly().end().block().terminator()));
            from = first.exit();
            starts = first::after;
        }
        Stretch stretch = Stretch.emit(entry, from, starts, middle, 1);
        stretch.resume();
        tests.each(test -> decide(test, stretch.iterations().getOnly().of(test.instruction)));
        entry.close(ir.freeze(isConfirmed), start.block());
        return Tryout.of(entry, stretch.index().block());
    }

    /** Emits whether the usual outcome holds at both ends of the middle, and the moving value does not wrap between them. */
    private static Value confirm(Test test, int before, Value middle, Entry entry) {
        Builder ir = entry.ir();
        Value first = ir.add(entry.first().value(test.moving()), (long) before * test.step);
        Value last = ir.add(first, ir.mul(ir.add(middle, -1), test.step));
        Value low = test.step > 0 ? first : last;
        Value high = test.step > 0 ? last : first;
        Value bound = entry.first().value(test.bound());
        if (test.usual == Comparison.NE) {
            return ir.compare(Comparison.UGE, ir.sub(bound, low), middle);
        }
        return ir.and(
                ir.compare(test.usual.isSigned() ? Comparison.SLE : Comparison.ULE, low, high),
                ir.compare(test.usual, TripCount.RISING.contains(test.usual) ? high : low, bound));
    }

    private static void decide(Test test, Instruction copy) {
        Comparison stated =
                copy.is(Opcode.ICMP) ? copy.detail(Comparison.class) : requireNonNull(CHOICES.get(copy.intrinsic()));
        boolean holds = test.usual == (test.side == 0 ? stated : stated.swapped());
        Value chosen = copy.calls(Intrinsic.USUB_SAT)
                ? (holds ? Builder.before(copy).sub(copy.operand(0), copy.operand(1)) : Constant.i32(0))
                : copy.operand(holds ? 0 : 1);
        copy.replaceUsesWith(copy.is(Opcode.ICMP) ? (holds ? Constant.TRUE : Constant.FALSE) : chosen);
    }
}
