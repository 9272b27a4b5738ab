package hvx.core.ir;

/** A fact in the table of LLVM's intrinsics. */
public enum IntrinsicTrait {
    /** Only computes, whatever attributes its declaration has. */
    PURE,
    /** Each lane of the result depends on the same lane of the operands alone. */
    LANE_WISE,
    SIGNED,
    MINIMUM,
    MAXIMUM,
    SATURATES,
    /** Gives a result, and whether that wrapped. */
    OVERFLOW,
    /** Is the C library's function of that name. */
    LIBRARY,
    /** Takes or gives integers beside floats. */
    MIXED,
    REDUCTION,
    MOVES_LANES,
    INTERLEAVES,
    DEINTERLEAVES,
    MATRIX,

    LOADS,
    STORES,
    /** Touches only memory that its pointer arguments lead to, unless a flag makes it volatile. */
    CONTIGUOUS,
    MASKED,
    /** Copies or fills a number of bytes. */
    BULK,
    /** Starts or ends the life of a stack variable. */
    LIFETIME,

    /** Tells the compiler something, and is ordered with nothing. */
    ANNOTATION,
    /** Needs no code. */
    IDLE,
    /** Gives its first argument. */
    IDENTITY
}
