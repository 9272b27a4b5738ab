package hvx.testkit.c;

import static hvx.testkit.c.Values.converted;

import hvx.testkit.c.CType.Scalar;
import hvx.testkit.c.CType.Vector;
import hvx.testkit.random.Dice;
import java.util.List;

/**
 * Writes an operation on scalars that is defined for any operands: what could overflow is done unsigned or wider, a shift
 * is masked, and a divisor is neither 0 nor -1.
 *
 * @param depth of the operands
 */
record ScalarOperations(Dice dice, Values values, int depth) {
    String any(Scalar type) {
        if (type == Scalar.U1) {
            return condition();
        } else if (dice.oneIn(6)) {
            Scalar other = dice.pick(Scalar.ANY);
            return converted(other, values.any(other, depth + 1), type);
        } else if (dice.oneIn(10)) {
            return dice.oneIn(2) ? values.choice(type, depth) : extreme(type);
        }
        return "(%s)(%s)".formatted(type, type.isFloat() ? real(type) : integer(type));
    }

    private String condition() {
        Scalar type = dice.pick(Scalar.ANY);
        return switch (dice.below(8)) {
            case 5 ->
                "(%s %s %s)"
                        .formatted(
                                values.any(Scalar.U1, depth + 1 - dice.below(2)),
                                dice.pick("&&", "||", "^"),
                                operand(Scalar.U1));
            case 6 -> "!" + operand(type);
            case 7 -> "((%s & %s) != 0)".formatted(operand(Scalar.U32), second(Scalar.U32));
            default -> "(%s %s %s)".formatted(operand(type), comparison(dice), second(type));
        };
    }

    static String comparison(Dice dice) {
        return dice.pick("<", ">", "<=", ">=", "==", "!=");
    }

    private String extreme(Scalar type) {
        return "%s(%s, %s, %s)".formatted(dice.pick("MIN", "MAX"), type, operand(type), second(type));
    }

    private String integer(Scalar type) {
        Scalar wrapping = type.wrapping();
        return switch (dice.below(15)) {
            case 0, 1, 2, 3 -> {
                String operator = dice.pick("+", "-", "*");
                boolean fits = type.bits < Short.SIZE
                        || (type.bits == Short.SIZE && (type.isSigned() || !operator.equals("*")));
                yield "%s %s %s"
                        .formatted(
                                fits ? operand(type) : converted(type, operand(type), wrapping),
                                operator,
                                second(type));
            }
            case 4, 5, 6 ->
                "%s %s %s%s".formatted(operand(type), dice.pick("^", "&", "|"), dice.oneIn(6) ? "~" : "", second(type));
            case 7 -> "%s << %s".formatted(converted(type, operand(type), wrapping), amount(type));
            case 8 -> "%s >> %s".formatted(operand(type), amount(type));
            case 9 -> "%s %s %s".formatted(operand(type), dice.pick("/", "%"), divisor(type));
            case 10, 11 -> widened(type);
            case 12 -> builtin(type);
            case 14 -> inOddWidth(type);
            default -> reduction(type);
        };
    }

    private String amount(Scalar type) {
        return dice.oneIn(3)
                ? "(%s & %d)".formatted(operand(Scalar.U32), type.bits - 1)
                : Integer.toString(dice.below(type.bits));
    }

    private String divisor(Scalar type) {
        return dice.oneIn(2)
                ? "((%s & ~2) | 1)".formatted(operand(type))
                : Integer.toString(dice.pick(2, 3, 7, 10, 16, 127, 255, 1000, 65_537, -2, -9));
    }

    /** The idioms of signal processing, in twice the width. */
    private String widened(Scalar type) {
        Scalar narrow = type.bits == Long.SIZE ? dice.pick(List.of(Scalar.I32, Scalar.U32)) : type;
        Scalar wide = narrow.bits == Integer.SIZE ? Scalar.I64 : Scalar.I32;
        String left = converted(narrow, operand(narrow), wide);
        String right = second(narrow);
        long most = (1L << (narrow.isSigned() ? narrow.bits - 1 : narrow.bits)) - 1;
        return switch (dice.below(4)) {
            case 0 ->
                "%s%s * %s >> %d"
                        .formatted(
                                narrow.isSigned() ? "" : "(" + wide.unsigned() + ")",
                                left,
                                right,
                                dice.pick(0, narrow.bits, narrow.bits - 1));
            case 1 -> "(%s + %s + %d) >> 1".formatted(left, right, dice.below(2));
            case 2 -> "ABS(%s, %s - %s)".formatted(wide, left, right);
            default ->
                "MIN(%s, MAX(%1$s, %s %s %s, %d), %d)"
                        .formatted(wide, left, dice.pick("+", "-"), right, narrow.isSigned() ? ~most : 0, most);
        };
    }

    private String inOddWidth(Scalar type) {
        int bits = dice.pick(5, 17, 40, 65, 96, 128);
        return "(%s _BitInt(%d))((unsigned _BitInt(%2$d))%s %s (unsigned _BitInt(%2$d))%s) >> %d"
                .formatted(
                        dice.pick("signed", "unsigned"),
                        bits,
                        operand(type),
                        dice.pick("*", "+", "-"),
                        second(type),
                        dice.below(bits));
    }

    private String builtin(Scalar type) {
        String value = converted(type, operand(type), type.unsigned());
        return switch (dice.below(6)) {
            case 0 -> "__builtin_popcountll(%s)".formatted(value);
            case 1 ->
                "__builtin_%s%s(%s | 16)".formatted(dice.pick("clz", "ctz"), type.bits == Long.SIZE ? "ll" : "", value);
            case 2 -> "__builtin_bswap%d(%s)".formatted(Math.max(Short.SIZE, type.bits), value);
            case 3 -> "__builtin_bitreverse%d(%s)".formatted(type.bits, value);
            case 4 ->
                "__builtin_rotate%s%d(%s, %s)".formatted(dice.pick("left", "right"), type.bits, value, amount(type));
            default ->
                "OVERFLOWS(%s, %s, %s, %s)"
                        .formatted(dice.pick("add", "sub", "mul"), type, operand(type), second(type));
        };
    }

    private String reduction(Scalar type) {
        return values.find(place ->
                        place.type() instanceof Vector vector && vector.lane().isInteger())
                .map(place -> "__builtin_reduce_%s(%s)"
                        .formatted(dice.pick("xor", "or", "max", "min"), values.any(place.type(), depth)))
                .orElseGet(() -> "-" + converted(type, operand(type), type.wrapping()));
    }

    /** Each is exact or rounds once, so any IEEE machine gives the same. */
    private String real(Scalar type) {
        String suffix = type == Scalar.F32 ? "f" : "";
        return switch (dice.below(9)) {
            case 8 -> "(__fp16)" + operand(type);
            case 5 -> "-" + operand(type);
            case 6 ->
                "__builtin_%s%s(%s)"
                        .formatted(dice.pick("fabs", "sqrt", "floor", "ceil", "trunc", "rint"), suffix, operand(type));
            case 7 -> "__builtin_fma%s(%s, %s, %s)".formatted(suffix, operand(type), second(type), operand(type));
            default -> "%s %s %s".formatted(operand(type), dice.pick("+", "-", "*", "/"), second(type));
        };
    }

    private String operand(Scalar type) {
        return values.any(type, depth);
    }

    private String second(Scalar type) {
        return dice.below(3) == 0 ? values.constant(type) : operand(type);
    }
}
