package hvx.sim.memory;

/** Where the simulator puts what the guest does not place itself. Each end is exclusive. */
public final class AddressSpace {
    public static final int IMAGE = 0x0001_0000;
    public static final int BUFFERS = 0x2000_0000;
    public static final int BUFFERS_END = 0x7000_0000;
    /** What {@code malloc} and {@code mmap} hand out. */
    public static final int HEAP = 0x7000_0000;

    public static final int HEAP_END = 0xE000_0000;
    /** The stacks of all threads but the first lie from here up to its own. */
    public static final int THREAD_STACKS = 0xE080_0000;

    public static final int STACK_END = 0xF000_0000;
    public static final int STACK_BYTES = 8 << 20;
    public static final int STACK = STACK_END - STACK_BYTES;
    /** The return address of the outermost call. */
    public static final int HOST = 0xF0F0_0000;

    private AddressSpace() {}
}
