package hvx.sim.simd;

/** A formula at work on vectors in arrays. */
public interface Kernel {
    int OPERANDS = 4;

    /** Takes the operands by position, and ignores the places that are left. The result may be the array of one. */
    void apply(long scalar, Span a, Span b, Span c, Span d, byte[] result);
}
