package hvx.codegen.mir;

/**
 * How a one-block loop was scheduled.
 *
 * @param copies the iterations of the source that one trip runs
 * @param bound the fewest packets that an iteration can take
 * @param limit what sets the bound, in words
 */
public record LoopPlan(int stages, int copies, int bound, String limit, Use use) {
    /** When the loop runs. */
    public enum Use {
        USUAL,
        /** Once a test has found that its loads may overtake its stores. */
        TESTED,
        /** Only for the trips that a pipelined copy of it cannot run. */
        SPARE
    }

    public LoopPlan as(int newStages, int newCopies, Use newUse) {
        return new LoopPlan(newStages, newCopies, bound, limit, newUse);
    }
}
