package hvx.sim.operand;

/** What instructions read and write beside their operands: the user status register and a second result. */
public final class Status {
    public static final int SATURATED = 1;
    public static final int INVALID = 1 << 1;
    public static final int DIVIDED_BY_ZERO = 1 << 2;
    public static final int OVERFLOW = 1 << 3;
    public static final int UNDERFLOW = 1 << 4;
    public static final int INEXACT = 1 << 5;

    /** From v79 on, makes a conversion to an 8-bit float saturate. */
    public static final int SATURATE_FLOATS = 1 << 24;

    private static final int ROUNDING_SHIFT = 22;

    private int usr;
    private int predicate;
    private boolean extendsQfloat;

    /** Whether qfloat is that of v79 and later, with hidden bits. */
    public boolean extendsQfloat() {
        return extendsQfloat;
    }

    public void extendQfloat(boolean extended) {
        extendsQfloat = extended;
    }

    public int usr() {
        return usr;
    }

    public void setUsr(int usr) {
        this.usr = usr;
    }

    /** The predicate that the last instruction with two scalar results gave. */
    public int predicate() {
        return predicate;
    }

    public void setPredicate(int predicate) {
        this.predicate = predicate;
    }

    /** Sets sticky flags. */
    public void raise(int flags) {
        usr |= flags;
    }

    /** Sets the sticky overflow bit, unless the condition is zero. */
    public void noteSaturation(long condition) {
        if (condition != 0) {
            raise(SATURATED);
        }
    }

    /** The two bits that choose how floats round. */
    public int roundingMode() {
        return usr >> ROUNDING_SHIFT & 3;
    }
}
