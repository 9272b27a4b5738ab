package hvx.core.ir;

import java.math.BigInteger;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.set.ImmutableSet;

/** An immutable value that is known before the program runs. Equal constants are interchangeable. */
public sealed interface Constant extends Value
        permits Global,
                Constant.Int,
                Constant.WideInt,
                Constant.Floating,
                Constant.Zero,
                Constant.Undef,
                Constant.Poison,
                Constant.Splat,
                Constant.Aggregate,
                Constant.Bytes,
                Constant.Expression,
                Constant.Opaque {
    Int TRUE = new Int(Type.I1, 1);
    Int FALSE = new Int(Type.I1, 0);

    static Int i32(long value) {
        return new Int(Type.I32, value);
    }

    /** An integer of at most 64 bits, held sign-extended: {@code true} is -1. */
    record Int(Type.Int type, long value) implements Constant {
        public Int {
            value = value << (64 - type.bits()) >> (64 - type.bits());
        }

        public long unsigned() {
            return value & (-1L >>> (64 - type.bits()));
        }
    }

    /** An integer of more than 64 bits. */
    record WideInt(Type.Int type, BigInteger value) implements Constant {}

    /** A float of at most 64 bits, as the bits that it has in memory. */
    record Floating(Type.Floating type, long bits) implements Constant {}

    /** {@code zeroinitializer}, or {@code null}. */
    record Zero(Type type) implements Constant {}

    record Undef(Type type) implements Constant {}

    record Poison(Type type) implements Constant {}

    record Splat(Type.Vector type, Constant element) implements Constant {}

    /** A vector, array or struct, element by element. */
    record Aggregate(Type type, ImmutableList<Constant> elements) implements Constant {}

    /** An array of {@code i8} written as a string; each character is one byte. */
    record Bytes(Type.Array type, String bytes) implements Constant {}

    /** An operation on constants, shaped as an {@link Instruction} is. */
    record Expression(
            Opcode opcode, Type type, ImmutableList<Constant> operands, ImmutableSet<Flag> flags, Detail detail)
            implements Constant {}

    /** A constant that is carried through as written. */
    record Opaque(Type type, String text) implements Constant {}
}
