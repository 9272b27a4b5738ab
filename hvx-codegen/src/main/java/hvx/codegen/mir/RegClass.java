package hvx.codegen.mir;

import hvx.core.isa.Operand.Kind;

/** What a register holds. Each single physical register is one unit, and the units of a class are consecutive. */
public enum RegClass {
    SCALAR(Kind.SCALAR, 0, "r"),
    PAIR(Kind.SCALAR_PAIR, 0, "rr"),
    VECTOR(Kind.VECTOR, 34, "v"),
    VECTOR_PAIR(Kind.VECTOR_PAIR, 34, "vv"),
    PREDICATE(Kind.PREDICATE, 66, "p"),
    VECTOR_PREDICATE(Kind.VECTOR_PREDICATE, 70, "q"),
    /** Physical only. */
    CONTROL(Kind.CONTROL, 96, "c"),
    /** Physical only. */
    CONTROL_PAIR(Kind.CONTROL_PAIR, 96, "cc"),
    /** m0 and m1, which are also c6 and c7. They are set from scalars, and never copied or merged by phis. */
    MODIFIER(Kind.MODIFIER, 102, "m");

    private final Kind kind;
    private final int firstUnit;
    private final String letters;

    RegClass(Kind kind, int firstUnit, String letters) {
        this.kind = kind;
        this.firstUnit = firstUnit;
        this.letters = letters;
    }

    public static RegClass of(Kind kind) {
        return switch (kind) {
            case SCALAR -> SCALAR;
            case SCALAR_PAIR -> PAIR;
            case VECTOR -> VECTOR;
            case VECTOR_PAIR -> VECTOR_PAIR;
            case PREDICATE -> PREDICATE;
            case VECTOR_PREDICATE -> VECTOR_PREDICATE;
            case CONTROL -> CONTROL;
            case CONTROL_PAIR -> CONTROL_PAIR;
            case MODIFIER -> MODIFIER;
            case VECTOR_QUAD, IMMEDIATE, PC_RELATIVE -> throw new IllegalArgumentException("no class holds " + kind);
        };
    }

    Kind kind() {
        return kind;
    }

    public int firstUnit() {
        return firstUnit;
    }

    public int units() {
        return this == PAIR || this == VECTOR_PAIR || this == CONTROL_PAIR ? 2 : 1;
    }

    /** The class of a pair's halves, or else this one. */
    public RegClass single() {
        return switch (this) {
            case PAIR -> SCALAR;
            case VECTOR_PAIR -> VECTOR;
            case CONTROL_PAIR -> CONTROL;
            default -> this;
        };
    }

    String letters() {
        return letters;
    }
}
