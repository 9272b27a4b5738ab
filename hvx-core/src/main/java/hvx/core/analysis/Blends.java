package hvx.core.analysis;

import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.meaning.Interval;
import java.math.BigInteger;
import java.util.Optional;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * Bounds a sum of two products whose weights add up to a constant. With bytes, {@code a * k + b * (255 - k)} fits 16 bits,
 * though each product alone may fill them.
 */
final class Blends {
    private static final int MOST_ADDENDS = 4;

    private Blends() {}

    /** The sum is the low bits of some number of the interval. */
    static Optional<Interval> bound(Instruction sum, KnownBits known) {
        MutableList<Value> addends = sum.operands();
        for (int at = 0; at < addends.size() && addends.size() < MOST_ADDENDS; at++) {
            if (addends.get(at) instanceof Instruction inner && inner.is(Opcode.ADD)) {
                addends.remove(at--);
                addends.addAll(inner.operands());
            }
        }
        ListIterable<Instruction> products =
                addends.selectInstancesOf(Instruction.class).select(each -> each.is(Opcode.MUL));
        if (products.size() != 2) {
            return Optional.empty();
        }
        return blend(products.getFirst(), products.getLast(), known)
                .or(() -> blend(products.getLast(), products.getFirst(), known))
                .map(blend -> addends.reject(products::contains)
                        .injectInto(
                                blend,
                                (total, other) -> total.plus(known.of(other).signed())));
    }

    private static Optional<Interval> blend(Instruction one, Instruction other, KnownBits known) {
        for (int first = 0; first < 2; first++) {
            for (int second = 0; second < 2; second++) {
                Optional<BigInteger> whole =
                        whole(core(one.operand(first), known), core(other.operand(second), known), known);
                if (whole.isPresent()) {
                    Interval mixed = known.of(one.operand(1 - first))
                            .signed()
                            .union(known.of(other.operand(1 - second)).signed());
                    return Optional.of(mixed.times(new Interval(whole.get(), whole.get())));
                }
            }
        }
        return Optional.empty();
    }

    /** The constant that a weight and the rest add up to, both read as unsigned. */
    private static Optional<BigInteger> whole(Value weight, Value rest, KnownBits known) {
        if (!(rest instanceof Instruction made) || !(made.is(Opcode.SUB) || made.is(Opcode.XOR))) {
            return Optional.empty();
        }
        int constant = made.is(Opcode.SUB) ? 0 : 1;
        return Numbers.uniform(made.operand(constant))
                .filter(whole ->
                        (made.is(Opcode.SUB) || whole.add(BigInteger.ONE).bitCount() == 1)
                                && core(made.operand(1 - constant), known).equals(weight)
                                && known.of(weight).unsigned().max().compareTo(whole) <= 0);
    }

    /** The same unsigned number, before any cast or splat. */
    private static Value core(Value value, KnownBits known) {
        Value core = Shapes.splatted(value).orElse(value);
        boolean keepsNumber = core instanceof Instruction cast
                && (cast.is(Opcode.ZEXT)
                        || (cast.is(Opcode.TRUNC)
                                && KnownBits.covers(cast.operand(0).type())
                                && known.of(cast.operand(0)).fitsUnsigned(Shapes.bits(cast))));
        return keepsNumber ? core(((Instruction) core).operand(0), known) : core;
    }
}
