package hvx.codegen.abi;

import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import java.util.BitSet;
import java.util.Optional;

/**
 * Where the Hexagon ABI puts each next argument or result: r0 to r5, v0 to v15, and then the stack. A pair starts at an
 * even register. A scalar register that is skipped stays unused, but a later vector fills a skipped one.
 */
public final class Convention {
    public static final int SCALAR_REGISTERS = 6;
    private static final int VECTOR_REGISTERS = 16;

    private final int vectorBytes;
    private final BitSet vectors = new BitSet();
    private int scalars;
    private int stackBytes;
    private int stackAlignment = Long.BYTES;

    public Convention(int vectorBytes) {
        this.vectorBytes = vectorBytes;
    }

    /** Takes a register for a scalar, a vector or a pair of either. If none is left, the value goes on the stack. */
    public Optional<Reg> register(RegClass type) {
        int units = type.units();
        if (type.single() == RegClass.SCALAR) {
            int first = (scalars + units - 1) & -units;
            scalars = Math.min(SCALAR_REGISTERS, first + units);
            return first < SCALAR_REGISTERS ? Optional.of(Reg.physical(type, first)) : Optional.empty();
        }
        for (int first = 0; first < VECTOR_REGISTERS; first += units) {
            if (vectors.get(first, first + units).isEmpty()) {
                vectors.set(first, first + units);
                return Optional.of(Reg.physical(type, first));
            }
        }
        return Optional.empty();
    }

    /** Takes a place on the stack, and returns its distance from the caller's stack pointer. A vector pair is aligned as one vector is. */
    public int stack(RegClass type) {
        int bytes = type.units() * (type.single() == RegClass.SCALAR ? Integer.BYTES : vectorBytes);
        return stack(bytes, Math.min(bytes, vectorBytes));
    }

    public int stack(int bytes, int alignment) {
        int boundary = Math.max(Integer.BYTES, alignment);
        int offset = (stackBytes + boundary - 1) & -boundary;
        stackBytes = (offset + bytes + Integer.BYTES - 1) & -Integer.BYTES;
        stackAlignment = Math.max(stackAlignment, boundary);
        return offset;
    }

    /** Sends all later scalars to the stack. */
    public void closeScalarRegisters() {
        scalars = SCALAR_REGISTERS;
    }

    public int scalarsTaken() {
        return scalars;
    }

    public int stackBytes() {
        return stackBytes;
    }

    int stackAlignment() {
        return stackAlignment;
    }
}
