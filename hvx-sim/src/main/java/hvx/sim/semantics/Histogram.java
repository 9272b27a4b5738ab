package hvx.sim.semantics;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The lane logic of {@code vhist} and {@code vwhist}, which use the whole register file as counters. Each 16 bytes of
 * input have a histogram of their own, in the same 16 bytes of all 32 registers.
 */
public enum Histogram {
    COUNT("V6_vhist"),
    COUNT_MASKED("V6_vhistq"),
    HALVES("V6_vwhist256"),
    HALVES_MASKED("V6_vwhist256q"),
    SATURATING_HALVES("V6_vwhist256_sat"),
    SATURATING_HALVES_MASKED("V6_vwhist256q_sat"),
    WORDS("V6_vwhist128"),
    WORDS_MASKED("V6_vwhist128q"),
    MATCHING_WORDS("V6_vwhist128m"),
    MATCHING_WORDS_MASKED("V6_vwhist128qm");

    private final String operation;

    Histogram(String operation) {
        this.operation = operation;
    }

    public static Optional<Histogram> find(String operation) {
        for (Histogram histogram : values()) {
            if (histogram.operation.equals(operation)) {
                return Optional.of(histogram);
            }
        }
        return Optional.empty();
    }

    /**
     * Adds the input to the counters in place. The weighted forms read it as pairs of a bucket and a weight.
     *
     * @param immediate for the matching forms, the low bit of the buckets that count
     */
    public void count(Vector[] registers, Vector input, @Nullable VectorPredicate mask, int immediate) {
        boolean weighted = this != COUNT && this != COUNT_MASKED;
        for (int i = 0; i < input.bytes(); i += weighted ? 2 : 1) {
            if (mask == null || mask.get(i)) {
                int bucket = input.unsignedByte(i);
                int weight = weighted ? input.unsignedByte(i + 1) : 1;
                add(registers[bucket >> 3], (i >> 4 << 3) + (bucket & 7), weight, immediate);
            }
        }
    }

    private void add(Vector counters, int half, int weight, int immediate) {
        switch (this) {
            case COUNT, COUNT_MASKED, HALVES, HALVES_MASKED -> counters.setHalf(half, counters.half(half) + weight);
            case SATURATING_HALVES, SATURATING_HALVES_MASKED ->
                counters.setHalf(half, Math.min(counters.unsignedHalf(half) + weight, 0xffff));
            case WORDS, WORDS_MASKED -> counters.setWord(half >> 1, counters.word(half >> 1) + weight);
            case MATCHING_WORDS, MATCHING_WORDS_MASKED ->
                WORDS.add(counters, half, (half & 1) == immediate ? weight : 0, immediate);
        }
    }
}
