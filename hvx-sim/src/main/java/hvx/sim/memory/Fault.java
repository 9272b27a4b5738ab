package hvx.sim.memory;

import java.util.OptionalInt;

/** Why a guest cannot go on. The message is the cause alone: whoever runs the guest adds the place. */
public final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The exit statuses are those that a shell reports for the matching signal. A limit gives that of bad input. */
    public enum Kind {
        UNMAPPED(139),
        PROTECTED(139),
        MISALIGNED(139),
        /** The hardware would allow the access, and a check does not. */
        OUT_OF_BOUNDS(139),
        /** A check has found that a qfloat lost them. */
        HIDDEN_BITS(139),
        /** A gather or a scatter has a negative length, or leaves VTCM. */
        BAD_REGION(139),
        MEMORY_LIMIT(2),
        ILLEGAL_PACKET(132),
        /** The guest needs a routine or a service that the simulator lacks. */
        UNSUPPORTED(132),
        /** A DMA descriptor asks for what the simulator lacks. Unlike code, that depends on the input. */
        UNSUPPORTED_TRANSFER(132),
        ABORT(134),
        KILLED(137),
        STEP_LIMIT(2);

        private final int exitStatus;

        Kind(int exitStatus) {
            this.exitStatus = exitStatus;
        }

        public int exitStatus() {
            return exitStatus;
        }
    }

    private final Kind kind;
    private final transient OptionalInt address;

    public Fault(Kind kind, String what) {
        this(kind, what, OptionalInt.empty());
    }

    public Fault(Kind kind, String what, int address) {
        this(kind, what, OptionalInt.of(address));
    }

    private Fault(Kind kind, String what, OptionalInt address) {
        super(what, null, false, false);
        this.kind = kind;
        this.address = address;
    }

    public Kind kind() {
        return kind;
    }

    /** The first byte at fault, for a fault of memory. */
    public OptionalInt address() {
        return address;
    }
}
