package hvx.align.widen;

/** How the steps of a vector loop are arranged. */
public enum StepForm {
    /** A loop of whole steps, for the aligner to work on, and one step for the rest. */
    FAST,
    /** For a loop that never has more than one step, which is masked. */
    SINGLE,
    /** For a loop that seldom has more than one step: the last is masked, and those before it are not realigned. */
    BRIEF,
    /** One loop in which every step is masked, which takes the least code. */
    COMPACT
}
