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
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Counts in a word a loop whose counter or limit is narrower or wider, if a test shows that the counter stays in range.
 *
 * @param counter how it moves
 * @param comparison that of the tested value with the limit, under which the loop goes on
 */
record WordCounter(Nest nest, Counter counter, Comparison comparison, Value limit) {
    /**
     * A phi that wraps at so many bits.
     *
     * @param tested the phi or its next value
     */
    private record Counter(Instruction phi, Value tested, long step, int bits, boolean isSigned) {}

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

    static Optional<Supplier<Tryout>> plan(Nest nest) {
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
        Comparison comparison = branch.blocks().getFirst().equals(nest.header()) ? stated : stated.negated();
        return nest.header().phis().stream()
                .flatMap(phi -> counter(phi, test.operand(side), comparison, nest).stream())
                .map(counter -> new WordCounter(nest, counter, comparison, limit))
                .filter(WordCounter::applies)
                .findFirst()
                .map(found -> found::make);
    }

    /** clang holds a narrow counter in a type of its own, or in a word that it cuts down after each step. */
    private static Optional<Counter> counter(Instruction phi, Value compared, Comparison comparison, Nest nest) {
        if (!(nest.next(phi) instanceof Instruction next
                && next.operandCount() == 2
                && next.operand(1) instanceof Constant.Int number)) {
            return Optional.empty();
        }
        if (next.is(Opcode.ADD) && next.operand(0).equals(phi)) {
            Instruction extension = Shapes.isExtension(compared) ? (Instruction) compared : null;
            Value tested = extension == null ? compared : extension.operand(0);
            return Optional.of(new Counter(
                            phi,
                            tested,
                            number.value(),
                            Shapes.bits(phi),
                            extension == null ? comparison.isSigned() : extension.is(Opcode.SEXT)))
                    .filter(found -> tested.equals(phi) || tested.equals(next));
        }
        boolean isSigned = next.is(Opcode.ASHR) && number.unsigned() < Integer.SIZE - 1;
        if (!next.equals(compared)
                || !next.type().equals(Type.I32)
                || !(isSigned
                        || (next.is(Opcode.AND) && number.value() > 1 && Long.bitCount(number.value() + 1) == 1))) {
            return Optional.empty();
        }
        int scale = isSigned ? 1 << number.value() : 1;
        int bits = isSigned ? Integer.SIZE - (int) number.value() : Long.bitCount(number.value());
        OptionalInt moved =
                nest.sum(next.operand(0)).minus(nest.sum(phi).times(scale)).asConstant();
        int unused = Integer.SIZE - bits;
        return moved.stream()
                .filter(amount -> amount % scale == 0)
                .mapToObj(amount -> new Counter(phi, next, (amount / scale) << unused >> unused, bits, isSigned))
                .findFirst();
    }

    private boolean applies() {
        long step = counter.step;
        boolean approaches = comparison == Comparison.NE
                ? Math.abs(step) == 1
                : comparison != Comparison.EQ && TripCount.RISING.contains(comparison) == step > 0;
        return approaches
                && step != 0
                && step == step % LONGEST_STEP
                && Shapes.bits(limit) <= Long.SIZE
                && nest.isKnownOnEntry(limit)
                && nest.analyses().evolution().isInvariant(limit, nest.loop());
    }

    private Tryout make() {
        Instruction phi = counter.phi;
        Entry entry = Entry.open(nest);
        Builder ir = entry.ir();
        Value start = ir.resize(entry.first().value(phi), Integer.SIZE, counter.isSigned);
        Value end = ir.resize(entry.first().value(limit), Integer.SIZE, isLimitSigned());
        ListIterable<Instruction> addresses = nest.instructions()
                .select(each -> each.is(Opcode.TRUNC)
                        && nest.isKnownOnEntry(each)
                        && nest.step(each).isPresent());
        ListIterable<Value> starts = addresses.collect(entry.first()::value);
        ListIterable<Value> steps =
                addresses.collect(each -> entry.emit(nest.step(each).orElseThrow()));
        NestCopy copy = NestCopy.enteredIf(staysInRange(entry), entry);

        Instruction word = induction(start, Constant.i32(counter.step), entry, copy);
        Instruction next = (Instruction) word.incoming(copy.end().block());
        next.setFlags(Sets.immutable.of(Flag.NSW));
        Value counted = counter.tested.equals(phi) ? word : next;
        Instruction branch = copy.of(nest.latch().terminator());
        Comparison signed = SIGNED.getOrDefault(comparison, comparison);
        branch.setOperand(
                0,
                Builder.before(branch)
                        .compare(
                                branch.blocks().getFirst().equals(copy.header()) ? signed : signed.negated(),
                                counted,
                                end));
        for (Instruction each : nest.instructions().select(some -> some.type().equals(Type.I32))) {
            Value source = each.is(counter.isSigned ? Opcode.SEXT : Opcode.ZEXT) ? each.operand(0) : each;
            if (source.equals(phi) || source.equals(counter.tested)) {
                copy.of(each).replaceUsesWith(source.equals(phi) ? word : next);
            }
        }
        addresses.forEachWithIndex(
                (each, at) -> copy.of(each).replaceUsesWith(induction(starts.get(at), steps.get(at), entry, copy)));
        return Tryout.of(entry, copy.header());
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
        return comparison == Comparison.NE ? counter.isSigned : comparison.isSigned();
    }

    /** Emits whether each value that the counter takes means the same in its own type, in the limit's and in a word. */
    private Value staysInRange(Entry entry) {
        Builder ir = entry.ir();
        int step = (int) counter.step;
        long half = 1L << (Math.min(counter.bits, Integer.SIZE) - 1);
        long least = counter.isSigned && isLimitSigned() ? -Math.min(half, MOST) : 0;
        long most = Math.min(counter.isSigned ? half : 2 * half, MOST) - 1;
        int overshoot = step
                - (comparison == Comparison.NE || TripCount.STRICT.contains(comparison) ? Integer.signum(step) : 0);
        int lead = counter.tested.equals(counter.phi) ? 0 : step;
        Value start = ir.resize(entry.first().value(counter.phi), Long.SIZE, counter.isSigned);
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
