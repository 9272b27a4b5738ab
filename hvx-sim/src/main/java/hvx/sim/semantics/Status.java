package hvx.sim.semantics;

/** What scalar instructions read and write beside their operands: the user status register and a second result. */
public final class Status {
    static final int SATURATED = 1;
    static final int INVALID = 1 << 1;
    static final int DIVIDED_BY_ZERO = 1 << 2;
    static final int OVERFLOW = 1 << 3;
    static final int UNDERFLOW = 1 << 4;
    static final int INEXACT = 1 << 5;

    private static final int ROUNDING_SHIFT = 22;

    private int usr;
    private int predicate;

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

    void setPredicate(int predicate) {
        this.predicate = predicate;
    }

    /** Sets sticky flags. */
    void raise(int flags) {
        usr |= flags;
    }

    Rounding rounding() {
        return Rounding.ofField(usr >> ROUNDING_SHIFT & 3);
    }

    /** Clamps a value to the range of a lane, and records it if that changed the value. */
    int saturate(Lane lane, long value) {
        return (int) saturated(lane.saturate(value), value);
    }

    /** Returns the saturated form of a result, and records it if that differs from the plain form. */
    long saturated(long result, long plain) {
        if (result != plain) {
            raise(SATURATED);
        }
        return result;
    }
}
