package hvx.codegen.mir;

/**
 * How a one-block loop was scheduled.
 *
 * @param copies the iterations of the source that one trip runs
 * @param bound the fewest packets that an iteration can take
 * @param limit what sets the bound, in words
 * @param isSpare whether it only runs the trips that a pipelined copy of it cannot
 */
public record LoopPlan(int stages, int copies, int bound, String limit, boolean isSpare) {

    public LoopPlan as(int newStages, int newCopies, boolean spare) {
        return new LoopPlan(newStages, newCopies, bound, limit, spare);
    }
}
