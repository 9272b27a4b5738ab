package hvx.sim.engine;

/**
 * When code moves to a faster way of running. Each has a price, so it waits until the code has cost about as much.
 *
 * @param bytecodeAfter how often a block runs in the interpreter
 * @param simdAfter the packets that bytecode runs before a version for the Vector API gets its trial; with zero, that
 *     version takes over at once
 */
public record Tiers(long bytecodeAfter, long simdAfter) {
    public static final Tiers STANDARD = new Tiers(10_000, 1_000_000);
    public static final Tiers INTERPRETER = new Tiers(Long.MAX_VALUE, Long.MAX_VALUE);
}
