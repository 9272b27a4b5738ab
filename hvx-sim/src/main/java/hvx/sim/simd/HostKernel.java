package hvx.sim.simd;

/** A formula at work on vectors in arrays. */
public interface HostKernel {
    int OPERANDS = 4;

    /**
     * Takes the operands by position, and ignores the places that are left. The result may be the array of one.
     *
     * @param spare where the stages of a long formula leave their values for the later ones
     */
    void apply(
            long scalar,
            VectorLocation a,
            VectorLocation b,
            VectorLocation c,
            VectorLocation d,
            byte[] spare,
            byte[] result);
}
