package hvx.sim.jit;

/**
 * When code moves to a faster way of running. Each has a price, so it waits until the code has cost about as much.
 *
 * @param bytecodeAfter how often a block runs in the interpreter
 * @param simdAfter the packets that bytecode runs before a version for the Vector API gets its trial; with zero, that
 *     version takes over at once
 */
public record Tiers(long bytecodeAfter, long simdAfter) {
    public static final Tiers STANDARD = new Tiers(3_000, 10_000);
    public static final Tiers INTERPRETER = new Tiers(Long.MAX_VALUE, Long.MAX_VALUE);

    /** A loop that the interpreter has run this often will probably get hot. */
    public static final int WARM_AFTER = 500;

    private static final int CLUSTERS_FOR_EACH_RISE = 4;
    private static final int MOST_RISES = 64;

    public boolean usesSimd() {
        return simdAfter < Long.MAX_VALUE;
    }

    /** The bar rises with the clusters compiled, so that hundreds of lukewarm blocks are not all compiled at once. */
    public long bytecodeAfter(int clusters) {
        return bytecodeAfter * (1 + Math.min(clusters / CLUSTERS_FOR_EACH_RISE, MOST_RISES));
    }
}
