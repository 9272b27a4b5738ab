package hvx.align.dataflow;

/**
 * An iteration as one part of a pipelined loop knows it. The prologue counts from the first, which is 0. The kernel
 * counts from the one that starts in its current trip. The epilogue counts from the end: the last is -1.
 */
public record Iteration(Part part, int index) {
    public enum Part {
        PROLOGUE,
        KERNEL,
        EPILOGUE
    }

    Iteration earlier(int lag) {
        return new Iteration(part, index - lag);
    }

    /** Whether the input runs it too. */
    boolean isReal() {
        return switch (part) {
            case PROLOGUE -> index >= 0;
            case KERNEL -> true;
            case EPILOGUE -> index < 0;
        };
    }
}
