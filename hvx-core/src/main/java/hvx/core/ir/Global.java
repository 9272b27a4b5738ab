package hvx.core.ir;

/** A symbol of the module. As an operand it is its address. */
public sealed interface Global extends Constant permits Function, GlobalVariable {
    /** Without {@code @} or quotes. */
    String name();

    Linkage linkage();

    void setLinkage(Linkage linkage);
}
