package hvx.align.cost;

/** What will make packets of the realigned IR, which decides the shape and the cost of a loop. */
public enum BackEnd {
    /** Keeps a schedule only between fences, and removes no copies by unrolling. */
    LLC,
    /** The toolkit's, which finds the kernel's packets again by itself. */
    OWN
}
