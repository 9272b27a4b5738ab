package hvx.core.isa;

import java.util.Locale;
import java.util.Optional;

/** What the lanes of an operand hold, as in {@code Vu.uh}. */
public enum LaneType {
    /** The instruction does not say. */
    NONE(0, Kind.BITS),
    B(8, Kind.SIGNED),
    H(16, Kind.SIGNED),
    W(32, Kind.SIGNED),
    D(64, Kind.SIGNED),
    UB(8, Kind.UNSIGNED),
    UH(16, Kind.UNSIGNED),
    UW(32, Kind.UNSIGNED),
    UD(64, Kind.UNSIGNED),
    HF(16, Kind.IEEE),
    SF(32, Kind.IEEE),
    DF(64, Kind.IEEE),
    BF(16, Kind.BFLOAT),
    F8(8, Kind.BYTE_FLOAT),
    /** The hidden bit of each byte. */
    X(8, Kind.HIDDEN),
    QF16(16, Kind.QFLOAT),
    QF32(32, Kind.QFLOAT);

    public enum Kind {
        BITS,
        SIGNED,
        UNSIGNED,
        IEEE,
        BFLOAT,
        BYTE_FLOAT,
        HIDDEN,
        QFLOAT
    }

    private static final LaneType[] ALL = values();

    private final int bits;
    private final Kind kind;
    private final String suffix = ".".concat(name().toLowerCase(Locale.ROOT));

    LaneType(int bits, Kind kind) {
        this.bits = bits;
        this.kind = kind;
    }

    public static Optional<LaneType> of(Kind kind, int bits) {
        for (LaneType type : ALL) {
            if (type.kind == kind && type.bits == bits) {
                return Optional.of(type);
            }
        }
        return Optional.empty();
    }

    /** The type whose suffix stands at this place of a syntax. */
    static LaneType at(String syntax, int place) {
        LaneType longest = NONE;
        for (LaneType type : ALL) {
            if (syntax.startsWith(type.suffix, place)) {
                longest = type;
            }
        }
        return longest;
    }

    public int bits() {
        return bits;
    }

    public Kind kind() {
        return kind;
    }

    public boolean isQfloat() {
        return kind == Kind.QFLOAT;
    }
}
