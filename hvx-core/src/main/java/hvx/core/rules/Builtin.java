package hvx.core.rules;

import hvx.core.ir.FloatFreedom;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Map;
import org.eclipse.collections.api.factory.Lists;
import org.jspecify.annotations.Nullable;

/**
 * The closed set of functions from which guards and computed constants are made. They work on unbounded integers, and
 * a truth is 1 or 0. Where one has no value, as in a division by zero, the rule does not apply.
 */
public enum Builtin {
    OR("||", 1),
    AND("&&", 2),
    EQUAL("==", 3),
    UNEQUAL("!=", 3),
    LESS("<", 3),
    AT_MOST("<=", 3),
    GREATER(">", 3),
    AT_LEAST(">=", 3),
    BIT_AND("&", 4),
    LEFT("<<", 5),
    RIGHT(">>", 5),
    PLUS("+", 6),
    MINUS("-", 6),
    TIMES("*", 7),
    QUOTIENT("/", 7),
    MODULO("%", 7),
    MIN(Subject.NUMBERS, 2),
    MAX(Subject.NUMBERS, 2),
    /** The second argument if the first is true, and else the third. */
    PICK(Subject.NUMBERS, 3),
    /** The zeros below the lowest one; none for zero. */
    CTZ(Subject.NUMBERS, 1),
    POPCOUNT(Subject.NUMBERS, 1),
    /** The bits that a number needs, less any sign. */
    LENGTH(Subject.NUMBERS, 1),
    /** The width of a lane. */
    BITS(Subject.TYPES, 1),
    LANES(Subject.TYPES, 1),
    /** The bits of a float's fraction. */
    FRACTION(Subject.TYPES, 1),
    SAME_TYPE(Subject.TYPES, 2),
    /** The bounds of a value's lanes, read as signed and as unsigned. */
    LEAST(Subject.VALUES, 1),
    MOST(Subject.VALUES, 1),
    ULEAST(Subject.VALUES, 1),
    UMOST(Subject.VALUES, 1),
    /** The bits that are not known to be zero. */
    POSSIBLE(Subject.VALUES, 1),
    SINGLE_USE(Subject.VALUES, 1),
    /** Whether it is a constant, even one whose lanes differ. */
    IS_CONSTANT(Subject.VALUES, 1),
    VECTOR_BYTES(Subject.TARGET, 0),
    /** What {@link FloatFreedom} grants the root. */
    USES_IEEE(Subject.TARGET, 0),
    USES_QFLOAT(Subject.TARGET, 0),
    RANKS_FLOATS(Subject.TARGET, 0),
    HIDDEN_BITS(Subject.TARGET, 0);

    /** What a function asks about. Types and values are named by a part of the pattern. */
    public enum Subject {
        NUMBERS,
        TYPES,
        VALUES,
        TARGET
    }

    /** Far more than any type has, and little enough to compute. */
    private static final BigInteger LONGEST_SHIFT = BigInteger.valueOf(1 << 24);

    private static final Map<String, Builtin> BY_SPELLING =
            Lists.fixedSize.of(values()).toMap(each -> each.spelling, each -> each);

    final String spelling;
    final int precedence;
    final Subject subject;
    final int arity;

    Builtin(String infix, int precedence) {
        this.spelling = infix;
        this.precedence = precedence;
        this.subject = Subject.NUMBERS;
        this.arity = 2;
    }

    Builtin(Subject subject, int arity) {
        this.spelling = name().toLowerCase(Locale.ROOT);
        this.precedence = 0;
        this.subject = subject;
        this.arity = arity;
    }

    public Subject subject() {
        return subject;
    }

    static @Nullable Builtin spelled(String text) {
        return BY_SPELLING.get(text);
    }

    static BigInteger truth(boolean holds) {
        return holds ? BigInteger.ONE : BigInteger.ZERO;
    }

    /** For a function of one or two numbers. */
    @Nullable
    BigInteger apply(BigInteger a, BigInteger b) {
        boolean canShift = b.signum() >= 0 && b.compareTo(LONGEST_SHIFT) <= 0;
        return switch (this) {
            case OR -> truth(a.signum() != 0 || b.signum() != 0);
            case AND -> truth(a.signum() != 0 && b.signum() != 0);
            case EQUAL -> truth(a.equals(b));
            case UNEQUAL -> truth(!a.equals(b));
            case LESS -> truth(a.compareTo(b) < 0);
            case AT_MOST -> truth(a.compareTo(b) <= 0);
            case GREATER -> truth(a.compareTo(b) > 0);
            case AT_LEAST -> truth(a.compareTo(b) >= 0);
            case BIT_AND -> a.and(b);
            case LEFT -> canShift ? a.shiftLeft(b.intValue()) : null;
            case RIGHT -> canShift ? a.shiftRight(b.intValue()) : null;
            case PLUS -> a.add(b);
            case MINUS -> a.subtract(b);
            case TIMES -> a.multiply(b);
            case QUOTIENT -> b.signum() > 0 ? a.subtract(a.mod(b)).divide(b) : null;
            case MODULO -> b.signum() > 0 ? a.mod(b) : null;
            case MIN -> a.min(b);
            case MAX -> a.max(b);
            case CTZ -> a.signum() == 0 ? null : BigInteger.valueOf(a.getLowestSetBit());
            case POPCOUNT -> a.signum() < 0 ? null : BigInteger.valueOf(a.bitCount());
            case LENGTH -> BigInteger.valueOf(a.bitLength());
            default -> throw new IllegalStateException(spelling + " is not of numbers");
        };
    }
}
