package hvx.sim.simd;

/** A formula at work on vectors in arrays. */
public interface HostKernel {
    int OPERANDS = 4;

    /** Takes the operands by position, and ignores the places that are left. The result may be the array of one. */
    void apply(long scalar, VectorLocation a, VectorLocation b, VectorLocation c, VectorLocation d, byte[] result);
}
