package hvx.sim.machine;

import hvx.core.abi.Abi;
import hvx.core.ir.Type;
import hvx.sim.memory.LittleEndian;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** The arguments of one call, in order. */
public final class Arguments {
    public enum Kind {
        INTEGER,
        FLOAT,
        VECTOR,
        /** A structure that is copied to the stack. */
        STRUCTURE,
        /** A scalar or a vector of any type, which goes where clang puts that type. */
        TYPED,
        /** A pointer to room on the stack, for a result that registers do not return. */
        RESULT_ROOM
    }

    /** Without an ABI, it is that of the machine's target. */
    public record Typed(Type type, Optional<Abi> abi, ArgumentParts.Filler filler) {}

    /** An argument's little-endian bytes, and the alignment that they have on the stack. */
    @SuppressWarnings("ArrayRecordComponent") // Arguments are never compared.
    public record Argument(Kind kind, byte[] bytes, int alignment, Optional<Typed> typed) {
        Argument(Kind kind, byte[] bytes, int alignment) {
            this(kind, bytes, alignment, Optional.empty());
        }
    }

    private final List<Argument> list = new ArrayList<>();
    private OptionalInt namedParts = OptionalInt.empty();

    /** An integer of up to 32 bits, already extended, or a pointer. */
    public Arguments word(int value) {
        return scalar(Kind.INTEGER, value, Integer.BYTES);
    }

    public Arguments pair(long value) {
        return scalar(Kind.INTEGER, value, Long.BYTES);
    }

    public Arguments single(float value) {
        return scalar(Kind.FLOAT, Float.floatToRawIntBits(value), Float.BYTES);
    }

    public Arguments real(double value) {
        return scalar(Kind.FLOAT, Double.doubleToRawLongBits(value), Double.BYTES);
    }

    /** One vector, or a pair with its low half first. */
    public Arguments vector(byte[] bytes) {
        list.add(new Argument(Kind.VECTOR, bytes, 0));
        return this;
    }

    public Arguments byValue(byte[] bytes, int alignment) {
        list.add(new Argument(Kind.STRUCTURE, bytes, alignment));
        return this;
    }

    public Arguments typed(byte[] bytes, Typed typed) {
        list.add(new Argument(Kind.TYPED, bytes, 0, Optional.of(typed)));
        return this;
    }

    /** Comes before all others. */
    public Arguments resultRoom(int bytes, int alignment) {
        list.add(new Argument(Kind.RESULT_ROOM, new byte[bytes], alignment));
        return this;
    }

    /** For a variadic function whose ABI {@linkplain Abi#countsNamedParts counts} them. */
    public void setNamedParts(int count) {
        namedParts = OptionalInt.of(count);
    }

    OptionalInt namedParts() {
        return namedParts;
    }

    public List<Argument> list() {
        return List.copyOf(list);
    }

    private Arguments scalar(Kind kind, long bits, int size) {
        list.add(new Argument(kind, LittleEndian.of(bits, size), size));
        return this;
    }
}
