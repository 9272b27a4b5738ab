package hvx.align.recast;

import hvx.align.nest.Entry;
import hvx.align.nest.Nest;
import hvx.align.nest.NestCopy;
import hvx.core.analysis.TripCount;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Counts in a word a loop whose counter or limit is narrower or wider, if a test shows that the counter stays in range.
 *
 * @param tested the phi or its next value, perhaps extended
 * @param comparison that of the tested value with the limit, under which the loop goes on
 */
record WordCounter(Nest nest, Instruction phi, int step, Instruction tested, Comparison comparison, Value limit) {
    private static final Map<Comparison, Comparison> SIGNED = Map.of(
            Comparison.ULT,
            Comparison.SLT,
            Comparison.ULE,
            Comparison.SLE,
            Comparison.UGT,
            Comparison.SGT,
            Comparison.UGE,
            Comparison.SGE);
    private static final long MOST = 1 << 30;
    private static final int LONGEST_STEP = 1 << 16;

    static Optional<Supplier<Trial>> plan(Nest nest) {
        Instruction branch = nest.latch().terminator();
        if (!nest.loop().isInnermost()
                || nest.tripCount(nest.loop()).isPresent()
                || !(branch.operand(0) instanceof Instruction test && test.is(Opcode.ICMP))) {
            return Optional.empty();
        }
        int side = nest.analyses().evolution().isInvariant(test.operand(1), nest.loop()) ? 0 : 1;
        Value limit = test.operand(1 - side);
        Comparison stated = side == 0
                ? test.detail(Comparison.class)
                : test.detail(Comparison.class).swapped();
        for (Instruction phi : nest.header().phis()) {
            if (nest.next(phi) instanceof Instruction next
                    && next.is(Opcode.ADD)
                    && next.operand(0).equals(phi)
                    && next.operand(1) instanceof Constant.Int step
                    && step.value() != 0
                    && step.value() == step.value() % LONGEST_STEP
                    && test.operand(side) instanceof Instruction tested
                    && List.of(phi, next).contains(Shapes.isExtension(tested) ? tested.operand(0) : tested)) {
                return Optional.of(new WordCounter(
                                nest,
                                phi,
                                (int) step.value(),
                                tested,
                                branch.blocks().getFirst().equals(nest.header()) ? stated : stated.negated(),
                                limit))
                        .filter(WordCounter::applies)
                        .map(counter -> counter::make);
            }
        }
        return Optional.empty();
    }

    private boolean applies() {
        boolean approaches = comparison == Comparison.NE
                ? Math.abs(step) == 1
                : comparison != Comparison.EQ && TripCount.RISING.contains(comparison) == step > 0;
        return approaches
                && Shapes.bits(limit) <= Long.SIZE
                && nest.isKnownOnEntry(limit)
                && nest.analyses().evolution().isInvariant(limit, nest.loop());
    }

    private boolean isSigned() {
        return Shapes.isExtension(tested) ? tested.is(Opcode.SEXT) : comparison.isSigned();
    }

    private Value counter() {
        return Shapes.isExtension(tested) ? tested.operand(0) : tested;
    }

    private Trial make() {
        Entry entry = Entry.open(nest);
        Builder ir = entry.ir();
        Value start = ir.resize(entry.first().value(phi), Integer.SIZE, isSigned());
        Value end = ir.resize(entry.first().value(limit), Integer.SIZE, isLimitSigned());
        ListIterable<Instruction> addresses = nest.instructions()
                .select(each -> each.is(Opcode.TRUNC)
                        && nest.isKnownOnEntry(each)
                        && nest.step(each).isPresent());
        ListIterable<Value> starts = addresses.collect(entry.first()::value);
        ListIterable<Value> steps =
                addresses.collect(each -> entry.emit(nest.step(each).orElseThrow()));
        NestCopy copy = NestCopy.enteredIf(staysInRange(entry), entry);

        Instruction word = induction(start, Constant.i32(step), entry, copy);
        Instruction next = (Instruction) word.incoming(copy.end().block());
        next.setFlags(Sets.immutable.of(Flag.NSW));
        Value counted = counter().equals(phi) ? word : next;
        Instruction branch = copy.of(nest.latch().terminator());
        Comparison signed = SIGNED.getOrDefault(comparison, comparison);
        branch.setOperand(
                0,
                Builder.before(branch)
                        .compare(
                                branch.blocks().getFirst().equals(copy.header()) ? signed : signed.negated(),
                                counted,
                                end));
        for (Instruction extension : nest.instructions()
                .select(each -> each.is(isSigned() ? Opcode.SEXT : Opcode.ZEXT)
                        && each.type().equals(Type.I32))) {
            if (extension.operand(0).equals(phi) || extension.operand(0).equals(counter())) {
                copy.of(extension).replaceUsesWith(extension.operand(0).equals(phi) ? word : next);
            }
        }
        addresses.forEachWithIndex(
                (each, at) -> copy.of(each).replaceUsesWith(induction(starts.get(at), steps.get(at), entry, copy)));
        return Trial.of(entry, copy.header());
    }

    private static Instruction induction(Value start, Value step, Entry entry, NestCopy copy) {
        Instruction word = Builder.atEndOf(copy.header(), entry.nest().latch().terminator())
                .phi(Type.I32);
        word.addIncoming(start, entry.ir().block());
        word.addIncoming(
                Builder.after(word).emit(Opcode.ADD, Type.I32, Detail.NONE, word, step),
                copy.end().block());
        return word;
    }

    private boolean isLimitSigned() {
        return comparison == Comparison.NE ? isSigned() : comparison.isSigned();
    }

    /** Emits whether each value that the counter takes means the same in its own type, in the limit's and in a word. */
    private Value staysInRange(Entry entry) {
        Builder ir = entry.ir();
        long half = 1L << (Math.min(Shapes.bits(phi), Integer.SIZE) - 1);
        long least = isSigned() && isLimitSigned() ? -Math.min(half, MOST) : 0;
        long most = Math.min(isSigned() ? half : 2 * half, MOST) - 1;
        int overshoot = step
                - (comparison == Comparison.NE || TripCount.STRICT.contains(comparison) ? Integer.signum(step) : 0);
        int lead = counter().equals(phi) ? 0 : step;
        Value start = ir.resize(entry.first().value(phi), Long.SIZE, isSigned());
        Value end = ir.resize(entry.first().value(limit), Long.SIZE, isLimitSigned());
        Value fits = ir.and(isWithin(start, lead, least, most, ir), isWithin(end, overshoot, least, most, ir));
        return comparison != Comparison.NE
                ? fits
                : ir.and(fits, ir.compare(step > 0 ? Comparison.SLE : Comparison.SGE, ir.add(start, lead), end));
    }

    /** Emits whether a value is in range both as it is and when it is moved. */
    private static Value isWithin(Value value, int move, long least, long most, Builder ir) {
        return ir.and(
                ir.compare(Comparison.SGE, value, least - Math.min(0, move)),
                ir.compare(Comparison.SLE, value, most - Math.max(0, move)));
    }
}
