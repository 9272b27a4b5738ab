package hvx.sim.memory;

/** The ways in which a guest touches memory. */
public enum AccessType {
    LOAD("load", false, false),
    STORE("store", true, false),
    /** A {@code vmem}: one whole block, at the block's own address. */
    VECTOR_LOAD("vector load", false, true),
    VECTOR_STORE("vector store", true, true),
    /** A {@code vmemu}. */
    UNALIGNED_LOAD("unaligned vector load", false, true),
    UNALIGNED_STORE("unaligned vector store", true, true),
    /** A library routine or a system call, of any size. */
    BULK_LOAD("read", false, false),
    BULK_STORE("write", true, false),
    DMA_LOAD("DMA read", false, false),
    DMA_STORE("DMA write", true, false),
    FETCH("instruction fetch", false, false);

    private final String phrase;
    private final boolean isStore;
    private final boolean isVector;

    AccessType(String phrase, boolean isStore, boolean isVector) {
        this.phrase = phrase;
        this.isStore = isStore;
        this.isVector = isVector;
    }

    public boolean isStore() {
        return isStore;
    }

    public boolean isVector() {
        return isVector;
    }

    public boolean isDma() {
        return this == DMA_LOAD || this == DMA_STORE;
    }

    /** Such as "4-byte load at 0x00001000". */
    public String describe(int address, int size) {
        return "%s-byte %s at 0x%08x".formatted(Integer.toUnsignedString(size), phrase, address);
    }

    int permission() {
        if (this == FETCH) {
            return Permissions.EXECUTE;
        }
        return isStore ? Permissions.WRITE : Permissions.READ;
    }
}
