package hvx.codegen.shuffle.route;

/** Weights of instructions. A packet has room for four vector instructions, of which only one may permute. */
public final class Cost {
    public static final int ALU = 3;
    static final int PERMUTE = 8;

    /** Takes the shift unit too. */
    static final int PAIR_PERMUTE = 10;

    /** Loaded outside any loop, but it then holds a register. */
    static final int CONSTANT = 2;

    /** Made outside any loop, in one of only four registers. */
    static final int PREDICATE = 2;

    private Cost() {}
}
