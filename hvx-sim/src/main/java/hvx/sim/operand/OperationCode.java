package hvx.sim.operand;

import org.jspecify.annotations.Nullable;

/** Any meaning, behind one signature that needs no allocation. */
public interface OperationCode {
    /** The most scalar arguments that a meaning has. */
    int SCALARS = 4;

    // Where generated code finds the parameters.
    int STATUS_LOCAL = 1;
    int VECTORS_LOCAL = 2;
    int FIRST_SCALAR_LOCAL = 3;

    /**
     * Runs the meaning on the scalar arguments {@code a} to {@code d}, as far as it has them.
     *
     * @param vectors the vector results and then the vector arguments; no result may also be an argument
     * @return the first scalar result, if there is one
     */
    long apply(Status status, VectorDatum @Nullable [] vectors, long a, long b, long c, long d);
}
