package hvx.prove.meaning;

import hvx.prove.term.BitVector;
import java.util.stream.IntStream;

/** The operations that look at each bit of a number in turn. */
public final class BitCounts {
    private BitCounts() {}

    public static BitVector population(BitVector value) {
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(value.width());
        return IntStream.range(0, value.width())
                .mapToObj(bit -> value.bit(bit).resized(bits))
                .reduce(BitVector::plus)
                .orElseThrow()
                .resized(value.width());
    }

    /** How many bits are left without the leading zeros. */
    public static BitVector length(BitVector value) {
        BitVector length = value.of(0);
        for (int bit = 0; bit < value.width(); bit++) {
            length = value.bit(bit).choose(value.of(bit + 1), length);
        }
        return length;
    }

    /** With its groups of so many bits in the other order. */
    public static BitVector reversed(BitVector value, int group) {
        return IntStream.range(0, value.width() / group)
                .mapToObj(index -> value.bits(index * group, group))
                .reduce(BitVector::above)
                .orElseThrow();
    }
}
