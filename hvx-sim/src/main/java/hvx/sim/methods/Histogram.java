package hvx.sim.methods;

import hvx.core.isa.HexagonOp;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorPredicate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The lane logic of {@code vhist} and {@code vwhist}, which use the whole register file as counters. Each 16 bytes of
 * input have a histogram of their own, in the same 16 bytes of all 32 registers.
 */
public enum Histogram {
    COUNT,
    HALVES,
    SATURATING_HALVES,
    WORDS,
    MATCHING_WORDS;

    public static Optional<Histogram> find(HexagonOp op) {
        return Optional.ofNullable(
                switch (op) {
                    case V6_vhist, V6_vhistq -> COUNT;
                    case V6_vwhist256, V6_vwhist256q -> HALVES;
                    case V6_vwhist256_sat, V6_vwhist256q_sat -> SATURATING_HALVES;
                    case V6_vwhist128, V6_vwhist128q -> WORDS;
                    case V6_vwhist128m, V6_vwhist128qm -> MATCHING_WORDS;
                    default -> null;
                });
    }

    /**
     * Adds the input to the counters in place. The weighted forms read it as pairs of a bucket and a weight.
     *
     * @param immediate for the matching forms, the low bit of the buckets that count
     */
    public void count(Vector[] registers, Vector input, @Nullable VectorPredicate mask, int immediate) {
        boolean weighted = this != COUNT;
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
            case COUNT, HALVES -> counters.setHalf(half, counters.half(half) + weight);
            case SATURATING_HALVES -> counters.setHalf(half, Math.min(counters.unsignedHalf(half) + weight, 0xffff));
            case WORDS -> counters.setWord(half >> 1, counters.word(half >> 1) + weight);
            case MATCHING_WORDS -> WORDS.add(counters, half, (half & 1) == immediate ? weight : 0, immediate);
        }
    }
}
