package hvx.sim.profile;

/** Why a cycle issued no packet. */
public enum StallCause {
    VECTOR_OPERAND,
    SCALAR_OPERAND,
    STORE_TO_LOAD,
    GATHER_OR_SCATTER,
    VEXTRACT,
    SPLIT_ACCESS,
    TAKEN_BRANCH,
    L2,
    LIBRARY,
    L1_MISS
}
