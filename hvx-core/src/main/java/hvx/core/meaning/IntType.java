package hvx.core.meaning;

import java.math.BigInteger;
import java.util.Optional;

/** The width of a lane, and whether its top bit is a sign. */
public record IntType(int bits, boolean isSigned) {
    /** Reads a name of the manuals, such as {@code ub} or {@code w}, or one of any width, such as {@code s7}. */
    static Optional<IntType> named(String name) {
        boolean isSigned = !name.startsWith("u");
        if (name.length() > 1 && "su".indexOf(name.charAt(0)) >= 0 && Character.isDigit(name.charAt(1))) {
            return Optional.of(new IntType(Integer.parseInt(name.substring(1)), isSigned));
        }
        return switch (name) {
            case "b", "ub" -> Optional.of(new IntType(Byte.SIZE, isSigned));
            case "h", "uh" -> Optional.of(new IntType(Short.SIZE, isSigned));
            case "w", "uw" -> Optional.of(new IntType(Integer.SIZE, isSigned));
            default -> Optional.empty();
        };
    }

    public Interval range() {
        BigInteger limit = BigInteger.ONE.shiftLeft(isSigned ? bits - 1 : bits);
        return new Interval(isSigned ? limit.negate() : BigInteger.ZERO, limit.subtract(BigInteger.ONE));
    }

    BigInteger mask() {
        return BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
    }

    /** What the low bits of a number are worth as such a lane. */
    BigInteger wrap(BigInteger value) {
        return isSigned && value.testBit(bits - 1) ? value.or(mask().not()) : value.and(mask());
    }
}
