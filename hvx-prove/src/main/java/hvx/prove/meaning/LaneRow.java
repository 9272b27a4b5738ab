package hvx.prove.meaning;

import hvx.prove.term.BitVector;
import hvx.prove.term.Formulas;
import hvx.prove.term.Substitution;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A value as one formula for all its lanes, in terms of the lane's number. A scalar is a row of one lane. So a question
 * about any one lane costs no more than a question about a scalar.
 *
 * @param poison whether that lane is poison
 * @param parts the row of narrower lanes that it was joined from, which is simpler than one cut out of it again
 */
public record LaneRow(
        int lanes,
        BitVector value,
        BitVector poison,
        @Nullable LaneRow parts) {
    public LaneRow(int lanes, BitVector value, BitVector poison) {
        this(lanes, value, poison, null);
    }

    public static LaneRow of(BitVector scalar) {
        return of(1, scalar);
    }

    public static LaneRow of(int lanes, BitVector value) {
        return new LaneRow(lanes, value, value.all().truth(false));
    }

    /** The number of the lane in a row of so many, as a word. */
    public static BitVector index(Formulas all, int lanes) {
        return lanes == 1 ? all.word(0) : variable(all, lanes).resized(Integer.SIZE);
    }

    private static BitVector variable(Formulas all, int lanes) {
        return all.index(Integer.SIZE - Integer.numberOfLeadingZeros(lanes - 1));
    }

    /** Takes the lane at each number. */
    public static LaneRow tabulate(Formulas all, int lanes, Function<BitVector, LaneRow> lane) {
        LaneRow each = lane.apply(index(all, lanes));
        return new LaneRow(lanes, each.value, each.poison);
    }

    /** So many bits about which nothing is known, in lanes of a width. They differ from time to time. */
    public static LaneRow unknown(String name, int bits, BitVector time, int width) {
        int count = (bits + Byte.SIZE - 1) / Byte.SIZE;
        LaneRow bytes = of(count, time.all().byteOf(name, index(time.all(), count), time));
        return (bits % Byte.SIZE == 0 ? bytes : bytes.as(1).window(0, bits)).as(width);
    }

    public Formulas all() {
        return value.all();
    }

    public int width() {
        return value.width();
    }

    public int bits() {
        return lanes * width();
    }

    /** Only the low bits of the number count. */
    public LaneRow lane(BitVector number) {
        if (lanes == 1) {
            return this;
        }
        BitVector variable = variable(all(), lanes);
        BitVector within = number.resized(variable.width());
        return new LaneRow(1, value.with(variable, within), poison.with(variable, within));
    }

    /** For a number that is known to be below the count of lanes. It then needs no cutting, and addresses stay sums. */
    public LaneRow laneWithin(BitVector number) {
        if (lanes == 1) {
            return this;
        }
        BitVector variable = variable(all(), lanes);
        // Neighbouring stores differ by a constant, which is kept out of the shifts so that their formulas are alike.
        long behind = -number.constantTerm().longValue() & Character.MAX_VALUE;
        Map<BitVector, BitVector> shifted = new HashMap<>();
        BitVector whole = all().variable("whole number", Integer.SIZE);
        for (int bits = 0; bits < variable.width() && behind % (1L << bits) == 0; bits++) {
            shifted.put(
                    variable.bits(bits, variable.width() - bits).resized(Integer.SIZE),
                    whole.plus(behind).over(whole.of(1L << bits)).plus(-(behind >> bits)));
        }
        return map(new Substitution(part -> shifted.getOrDefault(part, part))::apply)
                .map(formula ->
                        formula.with(variable, whole.resized(variable.width())).with(whole, number));
    }

    public LaneRow lane(int number) {
        return lane(all().word(number));
    }

    public LaneRow with(BitVector otherValue) {
        return new LaneRow(lanes, otherValue, poison);
    }

    public LaneRow poisonedIf(BitVector truth) {
        return new LaneRow(lanes, value, poison.or(truth));
    }

    public LaneRow map(UnaryOperator<BitVector> change) {
        return new LaneRow(lanes, change.apply(value), change.apply(poison));
    }

    /** This where the condition holds, and else the other, which has as many bits. */
    public LaneRow orElse(BitVector condition, LaneRow other) {
        if (condition.isConstant()) {
            return condition.isZero() ? other : this;
        }
        LaneRow alike = other.as(width());
        return new LaneRow(lanes, condition.choose(value, alike.value), condition.choose(poison, alike.poison));
    }

    /** So many lanes, from this one on. */
    public LaneRow window(int first, int count) {
        return tabulate(all(), count, index -> lane(index.plus(first)));
    }

    /** The other's lanes come after its own. */
    public LaneRow followedBy(LaneRow other) {
        LaneRow alike = other.as(width());
        return tabulate(all(), lanes + alike.lanes, index -> lane(index)
                .orElse(index.below(lanes), alike.lane(index.plus(-lanes))));
    }

    /** The same bits in lanes of another width, which must divide their number. */
    public LaneRow as(int bits) {
        int width = width();
        if (bits == width) {
            return this;
        } else if (parts != null) {
            return parts.as(bits);
        } else if (bits % width == 0) {
            LaneRow wide = tabulate(all(), bits() / bits, index -> joined(index.times(bits / width), bits / width));
            return wide.lanes > 1 && poison.isZero() ? new LaneRow(wide.lanes, wide.value, poison, this) : wide;
        } else if (width % bits != 0) {
            return as(BigInteger.valueOf(width).gcd(BigInteger.valueOf(bits)).intValue())
                    .as(bits);
        }
        return tabulate(all(), bits() / bits, index -> {
            BitVector count = index.of(width / bits);
            LaneRow whole = lane(index.over(count));
            BitVector part = whole.value.bits(0, bits);
            for (int number = 1; number < width / bits; number++) {
                part = index.modulo(count).equalTo(number).choose(whole.value.bits(number * bits, bits), part);
            }
            return whole.with(part);
        });
    }

    private LaneRow joined(BitVector first, int count) {
        LaneRow whole = lane(first);
        for (int number = 1; number < count; number++) {
            LaneRow next = lane(first.plus(number));
            whole = new LaneRow(1, next.value.above(whole.value), next.poison.or(whole.poison));
        }
        return whole;
    }

    /** The row of narrower lanes that it was joined from, or else itself. */
    public LaneRow unjoined() {
        return parts == null ? this : parts;
    }

    /** All its bits as one number. */
    public LaneRow whole() {
        return as(bits());
    }
}
