package hvx.sim.simd;

import org.jspecify.annotations.Nullable;

/** A formula at work on vectors in arrays. */
public interface Kernel {
    int OPERANDS = 4;

    /** Takes the operands by position, as far as there are any. The result is none of them. */
    void apply(
            int scalar,
            byte @Nullable [] a,
            byte @Nullable [] b,
            byte @Nullable [] c,
            byte @Nullable [] d,
            byte[] result);
}
