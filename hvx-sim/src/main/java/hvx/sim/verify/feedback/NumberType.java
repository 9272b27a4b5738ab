package hvx.sim.verify.feedback;

import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.sim.interpreter.value.FloatBits;

/**
 * How the bits of one number are read. Its methods take and give those bits in the low end of a long.
 *
 * @param type an integer or a float of at most 64 bits
 */
public record NumberType(Type type, boolean isUnsigned) {
    /** The signed lane of a scalar or a vector. Anything else is cut into words, or into bytes if it is too small. */
    public static NumberType of(Type type) {
        Type element = Type.scalarOf(type);
        if (element instanceof Type.Pointer) {
            return new NumberType(Type.I32, true);
        } else if (isNumber(type) || isWholeBytes(type)) {
            return new NumberType(element, false);
        }
        return new NumberType(Layout.storeSize(type) < Integer.BYTES ? Type.I8 : Type.I32, false);
    }

    /** Whether the type is that of one lane. */
    public static boolean isNumber(Type type) {
        return type instanceof Type.Pointer
                || ((type instanceof Type.Int || type instanceof Type.Floating) && Layout.bits(type) <= Long.SIZE);
    }

    /** Whether the type, or each lane of it, is an integer or a float that fills its bytes. */
    public static boolean isWholeBytes(Type type) {
        Type element = Type.scalarOf(type);
        return isNumber(element) && !(element instanceof Type.Pointer) && Layout.bits(element) % Byte.SIZE == 0;
    }

    public int bits() {
        return type instanceof Type.Int integer ? integer.bits() : ((Type.Floating) type).bits();
    }

    public int bytes() {
        return (bits() + Byte.SIZE - 1) / Byte.SIZE;
    }

    public boolean isFloat() {
        return type instanceof Type.Floating;
    }

    /** The low bits, extended with zeroes. */
    public long cut(long bits) {
        return bits << -bits() >>> -bits();
    }

    /** The low bits, extended with their sign. */
    public long signed(long bits) {
        return bits << -bits() >> -bits();
    }

    public double real(long bits) {
        if (type instanceof Type.Floating floating) {
            return FloatBits.decode(floating, cut(bits));
        }
        return isUnsigned && bits() == Long.SIZE ? rank(bits) + 0x1p63 : rank(bits);
    }

    /** The number that lies closest. */
    public long nearest(double real) {
        if (type instanceof Type.Floating floating) {
            return FloatBits.encode(floating, real);
        }
        long lowest = isUnsigned ? 0 : 1L << (bits() - 1);
        double clamped = Math.max(real(lowest), Math.min(real(lowest - 1), real));
        return cut(clamped >= 0x1p63 && isUnsigned ? atRank(Math.round(clamped - 0x1p63)) : Math.round(clamped));
    }

    /** Numbers the values in rising order, so that neighbours differ by one. */
    public long rank(long bits) {
        if (isFloat()) {
            return signed(bits) < 0 ? signed(bits) ^ cut(-1) >>> 1 : signed(bits);
        }
        return !isUnsigned ? signed(bits) : bits() == Long.SIZE ? bits ^ Long.MIN_VALUE : cut(bits);
    }

    /** The inverse of {@link #rank}. */
    public long atRank(long rank) {
        return cut(rank(rank));
    }

    /** The value that lies this many places further up. */
    public long step(long bits, long places) {
        return atRank(rank(bits) + places);
    }
}
