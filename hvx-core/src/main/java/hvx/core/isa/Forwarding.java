package hvx.core.isa;

/** When a vector result can be read. */
public enum Forwarding {
    /** From the next packet on. */
    NONE,
    /** In this packet too. */
    CUR,
    /** In this packet only: the register keeps its old value. */
    TMP
}
