package hvx.align.recast;

import hvx.align.nest.Entry;
import hvx.align.nest.Nest;
import hvx.core.analysis.Linear;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Unrolls a loop whose addresses divide its counter, as in {@code chroma[i / 2]} or {@code gain[i % 3]}. Within each copy the
 * remainder is then a constant, and the quotient counts the trips.
 */
record Repeats(Nest nest, ListIterable<Instruction> divisions, int period) {
    private static final int LONGEST_PERIOD = 8;
    private static final int MOST_COPIED = 400;
    private static final int MOST_TRIPS = 1 << 30;
    private static final Set<Opcode> QUOTIENTS = EnumSet.of(Opcode.LSHR, Opcode.ASHR, Opcode.UDIV, Opcode.SDIV);

    static Optional<Supplier<Tryout>> plan(Nest nest) {
        ListIterable<Instruction> all = nest.instructions()
                .select(each -> period(each) > 1 && period(each) <= LONGEST_PERIOD && start(each, nest) >= 0);
        return all.detectOptional(each -> Slices.reach(each, nest, user -> user.is(Opcode.GETELEMENTPTR)))
                .map(Repeats::period)
                .filter(period -> nest.loop().isInnermost()
                        && nest.tripCount(nest.loop()).isPresent()
                        && period * nest.instructions().size() <= MOST_COPIED)
                .map(period ->
                        new Repeats(nest, all.select(each -> period % period(each) == 0), (int) (long) period)::make);
    }

    /** What it divides by, or zero. A mask gives the remainder, or the rest beside that. */
    private static long period(Instruction each) {
        if (each.operandCount() != 2
                || !each.type().equals(Type.I32)
                || !(each.operand(1) instanceof Constant.Int number)) {
            return 0;
        }
        long kept = number.value() & Integer.MAX_VALUE;
        return switch (each.opcode()) {
            case LSHR, ASHR -> number.unsigned() < Integer.SIZE ? 1L << number.value() : 0;
            case UDIV, SDIV, UREM, SREM -> number.value();
            case AND ->
                Long.bitCount(kept + 1) == 1
                        ? kept + 1
                        : kept + Long.lowestOneBit(kept) == 1L << (Integer.SIZE - 1) ? Long.lowestOneBit(kept) : 0;
            default -> 0;
        };
    }

    /** The first value of a dividend that counts the iterations, or -1. */
    private static int start(Instruction division, Nest nest) {
        Value dividend = division.operand(0);
        int start = nest.sum(dividend).atStartOf(nest.loop()).asConstant().orElse(-1);
        return nest.step(dividend).equals(Optional.of(Linear.of(1))) && start < MOST_TRIPS ? start : -1;
    }

    private Tryout make() {
        Entry entry = Entry.open(nest);
        Value before = entry.ir().add(entry.trips(nest.loop()), -1);
        Builder start = entry.newBlock("periods");
        Stretch stretch =
                Stretch.emit(entry, start, entry.first()::value, start.binary(Opcode.UDIV, before, period), period);
        stretch.resume();
        stretch.iterations()
                .forEachWithIndex((iteration, place) -> divisions.each(each -> iteration
                        .of(each)
                        .replaceUsesWith(result(
                                each,
                                start(each, nest) + place,
                                stretch.index(),
                                Builder.before(iteration.of(each))))));
        entry.close(
                entry.ir().compare(Comparison.ULT, entry.ir().add(before, -period), MOST_TRIPS - period),
                start.block());
        return Tryout.of(entry, stretch.index().block());
    }

    /** For a dividend that has this value in the first trip. */
    private Value result(Instruction division, int first, Value trip, Builder ir) {
        int divisor = (int) period(division);
        Value quotient = ir.add(ir.mul(trip, period / divisor), first / divisor);
        boolean roundsDown = division.is(Opcode.AND) && !Numbers.is(division.operand(1), divisor - 1);
        return QUOTIENTS.contains(division.opcode())
                ? quotient
                : roundsDown ? ir.mul(quotient, divisor) : Constant.i32(first % divisor);
    }
}
