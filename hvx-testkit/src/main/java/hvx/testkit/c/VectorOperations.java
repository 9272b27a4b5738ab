package hvx.testkit.c;

import hvx.testkit.c.CType.Scalar;
import hvx.testkit.c.CType.Vector;
import hvx.testkit.random.Dice;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes an operation of clang's vector extensions that is defined for any operands.
 *
 * @param depth of the operands
 */
record VectorOperations(Dice dice, Values values, int depth) {
    String any(Vector type) {
        return switch (dice.below(10)) {
            case 6 -> shuffle(type);
            case 7 -> conversion(type);
            case 8 -> blend(type);
            case 9 -> values.choice(type, 0);
            default -> "(%s)(%s)".formatted(type, type.lane().isFloat() ? real(type) : integer(type));
        };
    }

    private String real(Vector type) {
        return "%s %s %s".formatted(operand(type), dice.pick("+", "-", "*", "+", "-", "*", "/"), operand(type));
    }

    private String integer(Vector type) {
        Vector unsigned = type.of(type.lane().unsigned());
        String left = operand(type);
        return switch (dice.below(10)) {
            case 0, 1, 2 -> "(%s)%s %s (%1$s)%s".formatted(unsigned, left, dice.pick("+", "-", "*"), operand(type));
            case 3, 4 -> "%s %s %s".formatted(left, dice.pick("^", "&", "|", "& ~"), operand(type));
            case 5 -> "(%s)%s << %s".formatted(unsigned, left, amount(unsigned));
            case 6 -> "%s >> %s".formatted(left, amount(type));
            case 7 ->
                "%s %s %s"
                        .formatted(
                                left,
                                dice.pick("/", "%"),
                                dice.oneIn(4)
                                        ? "((%s & 125) | 1)".formatted(operand(type))
                                        : dice.pick("3", "8", "10", "127"));
            case 8 ->
                "__builtin_elementwise_%s(%s, %s)"
                        .formatted(dice.pick("min", "max", "add_sat", "sub_sat"), left, operand(type));
            default -> "__builtin_elementwise_%s(%s)".formatted(dice.pick("popcount", "bitreverse"), left);
        };
    }

    private String amount(Vector type) {
        int bits = type.lane().bits;
        return dice.oneIn(3) ? "(%s & %d)".formatted(operand(type), bits - 1) : Integer.toString(dice.below(bits));
    }

    private String shuffle(Vector type) {
        int first = dice.below(type.lanes());
        int step = dice.pick(1, 2, -1, 3, 0);
        boolean interleaves = dice.oneIn(4);
        String mask = IntStream.range(0, type.lanes())
                .map(lane -> interleaves ? lane / 2 + lane % 2 * type.lanes() : lane)
                .mapToObj(lane -> Integer.toString(Math.floorMod(first + lane * step, 2 * type.lanes())))
                .collect(Collectors.joining(", "));
        return "__builtin_shufflevector(%s, %s, %s)".formatted(operand(type), operand(type), mask);
    }

    /** By lanes, or of the bytes of integers. */
    private String conversion(Vector type) {
        Scalar lane = dice.pick(List.of(Scalar.I32, Scalar.U32, Scalar.I16, Scalar.U16, Scalar.I8, Scalar.U8));
        if (type.lanes() <= 64 && !type.lane().isFloat() && dice.oneIn(4)) {
            Vector floats = type.of(Scalar.F32);
            return "__builtin_convertvector(TO_LANES(%s, %s, %s), %s)"
                    .formatted(type.of(Scalar.I32), floats, values.any(floats, depth + 1), type);
        } else if (dice.oneIn(3) && type.bytes() >= Long.BYTES && type.bytes() <= Vector.MOST_LANES) {
            return "(%s)%s".formatted(type, operand(new Vector(lane, type.bytes() * Byte.SIZE / lane.bits)));
        }
        return "__builtin_convertvector(%s, %s)".formatted(operand(type.of(lane)), type);
    }

    private String blend(Vector type) {
        Vector mask = type.of(type.lane().signed());
        return "(%s)BLEND(%s, %s %s %s, %s, %s)"
                .formatted(
                        type,
                        mask,
                        operand(type),
                        ScalarOperations.comparison(dice),
                        operand(type),
                        operand(type),
                        operand(type));
    }

    private String operand(Vector type) {
        return values.any(type, depth);
    }
}
