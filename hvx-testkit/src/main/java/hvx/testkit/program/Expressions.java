package hvx.testkit.program;

import hvx.testkit.random.Dice;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes random expressions over the variables. None is ever poison. */
final class Expressions {
    /** The commoner ones stand several times. */
    private static final List<String> OPERATIONS =
            List.of("add add add sub sub mul and and or xor shift shift divide call call funnel".split(" "));

    private final Draft draft;
    private final Dice dice;
    private final List<Variable> variables;

    Expressions(Draft draft, List<Variable> variables) {
        this.draft = draft;
        this.dice = draft.dice;
        this.variables = variables;
    }

    String any(Kind type, int depth) {
        return dice.part("expression", () -> depth <= 0 || dice.below(16) == 0 ? leaf(type) : operation(type, depth));
    }

    private String operation(Kind type, int depth) {
        if (type.bits() == 1 && !dice.oneIn(3)) {
            return comparison(type, depth - 1);
        }
        return switch (dice.below(15)) {
            case 6, 7, 8 -> primitive(type, depth - 1);
            case 9 ->
                draft.value("select %s %s, %s %s, %3$s %s"
                        .formatted(
                                type.withBits(1),
                                comparison(type.withBits(1), depth - 1),
                                type,
                                any(type, depth - 1),
                                any(type, depth - 1)));
            case 1 -> {
                Kind other = type.isVector() ? type.withBits(dice.pick(8, 16, 32)) : draft.scalarKind();
                yield converted(other, any(other, depth - 1), type);
            }
            case 2 -> load(type, place(dice.pick("%a", "%b", "%out", "%scratch"), 255), 1);
            case 3 -> unary(type, any(type, depth - 1));
            case 4 -> type.isVector() ? permuted(type, any(type, depth - 1)) : fromFloats(type, depth - 1);
            case 5 -> type.isVector() ? leaf(type) : fromTable(type);
            default ->
                combining(
                        type,
                        any(type, depth - 1),
                        dice.oneIn(3) ? type.constant(dice.number()) : any(type, depth - 1));
        };
    }

    private String leaf(Kind type) {
        List<Variable> same = variables.stream()
                .filter(variable -> variable.type.equals(type))
                .toList();
        Variable source = dice.pick(same.isEmpty() || dice.oneIn(8) ? variables : same);
        return converted(source.type, source.value, type);
    }

    String combining(Kind type, String left, String right) {
        String operation = dice.pick(OPERATIONS);

        if (type.bits() < 7) {
            operation = dice.pick("and", "or", "xor", "add");
        }
        return switch (operation) {
            case "shift" -> shift(type, left, right);
            case "divide" ->
                type.lanes() > 8 && !dice.oneIn(6) ? binary("sub", type, left, right) : divide(type, left, right);
            case "call" -> call(dice.pick("smin", "smax", "umin", "umax", "sadd.sat", "usub.sat"), type, left, right);
            case "funnel" ->
                type.allBits() == Byte.SIZE * draft.vectorBytes ? primitive(type, 0) : funnelShift(type, left, right);
            default -> binary(operation, type, left, right);
        };
    }

    private String shift(Kind type, String value, String amount) {
        String operation = dice.pick("shl", "lshr", "ashr");
        String inRange = isConstant(amount)
                ? type.constant(dice.below(type.bits()))
                : binary("and", type, amount, type.constant(Integer.highestOneBit(type.bits()) - 1L));
        return binary(operation, type, value, inRange);
    }

    private String funnelShift(Kind type, String high, String low) {
        String name = dice.pick("fshl", "fshr");
        String amount = type.isVector() || dice.oneIn(2) ? type.constant(dice.number()) : leaf(type);
        return call(name, type, high, low, amount);
    }

    private static boolean isConstant(String operand) {
        return !operand.startsWith("%");
    }

    /** The divisor is never 0 or -1. */
    private String divide(Kind type, String left, String right) {
        long number = dice.number() << -type.bits() >> -type.bits();
        String divisor = isConstant(right)
                ? type.constant(number == 0 || number == -1 ? 7 : number)
                : binary("or", type, binary("and", type, right, type.constant(~2)), type.constant(1));
        return binary(dice.pick("udiv", "sdiv", "urem", "srem"), type, left, divisor);
    }

    /** Inline assembly, or an intrinsic of Hexagon's. */
    private String primitive(Kind type, int depth) {
        Primitive primitive = Primitive.random(dice, type.isVector());
        Kind result = primitive.result(draft);
        return converted(result, primitive.call(draft, kind -> any(kind, depth)), type);
    }

    private String unary(Kind type, String value) {
        String name =
                dice.pick("abs", "ctlz", "cttz", "ctpop", "bitreverse", type.bits() % 16 == 0 ? "bswap" : "ctpop");
        String flag = name.equals("abs") || name.endsWith("z") ? ", i1 false" : "";
        return draft.value("call %s @llvm.%s.%s(%1$s %s%s)".formatted(type, name, type.suffix(), value, flag));
    }

    private String permuted(Kind type, String value) {
        int first = dice.below(type.lanes());
        int step = dice.pick(1, 1, 2, -1, 3);
        String mask = mask(type.lanes(), lane -> Math.floorMod(first + lane * step, 2 * type.lanes()));
        return draft.value("shufflevector %s %s, %1$s %s, %s".formatted(type, value, leaf(type), mask));
    }

    private String comparison(Kind result, int depth) {
        Kind type = result.isVector() ? result.withBits(dice.pick(8, 16, 32)) : draft.scalarKind();
        String predicate = dice.pick("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge");
        return binary(
                "icmp " + predicate,
                type,
                any(type, depth),
                dice.oneIn(3) ? type.constant(dice.oneIn(3) ? 0 : dice.number()) : any(type, depth));
    }

    /** Passes through floats, whose NaNs and infinities come back as integers. */
    private String fromFloats(Kind type, int depth) {
        String real = dice.pick("float", "float", "double");
        Supplier<String> operand = () -> {
            Kind source = dice.oneIn(4) ? Kind.PAIR : dice.oneIn(2) ? Kind.WORD : new Kind(0, 3);
            return draft.value(
                    "%s %s %s to %s".formatted(dice.pick("sitofp", "uitofp"), source, any(source, depth), real));
        };
        String result = draft.value("%s %s %s, %s"
                .formatted(dice.pick("fadd", "fsub", "fmul", "fdiv"), real, operand.get(), operand.get()));
        if (dice.oneIn(2)) {
            String predicate = dice.pick(
                    "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno");
            return converted(
                    Kind.BIT, draft.value("fcmp %s %s %s, %s".formatted(predicate, real, result, operand.get())), type);
        }
        Kind whole = dice.oneIn(4) ? Kind.PAIR : Kind.WORD;
        String name = dice.pick("fptosi", "fptoui") + ".sat." + whole + (real.equals("float") ? ".f32" : ".f64");
        return converted(whole, draft.value("call %s @llvm.%s(%s %s)".formatted(whole, name, real, result)), type);
    }

    private String fromTable(Kind type) {
        Kind element = new Kind(0, dice.pick(8, 16, 32, 64));
        String index = binary("and", Kind.WORD, leaf(Kind.WORD), "3");
        String place = draft.value(
                "getelementptr %s, ptr %s, i32 %s".formatted(element, dice.pick("@table", "%scratch"), index));
        return converted(element, load(element, place, element.bytes()), type);
    }

    /** Any type from any other. */
    String converted(Kind from, String value, Kind to) {
        if (from.lanes() == to.lanes()) {
            return from.equals(to)
                    ? value
                    : cast(from.bits() > to.bits() ? "trunc" : dice.pick("zext", "sext"), from, value, to);
        } else if (from.allBits() == to.allBits() && from.bits() % Byte.SIZE == 0 && to.bits() % Byte.SIZE == 0) {
            return cast("bitcast", from, value, to);
        } else if (fillsRegisters(from) && fillsRegisters(to)) {
            return resized(from, value, to);
        } else if (from.isVector()) {
            String lane = dice.oneIn(2)
                    ? draft.value("extractelement %s %s, i32 %d".formatted(from, value, dice.below(from.lanes())))
                    : draft.value("call %s @llvm.vector.reduce.%s.%s(%s %s)"
                            .formatted(from.lane(), dice.pick("add", "xor", "umax"), from.suffix(), from, value));
            return converted(from.lane(), lane, to);
        }
        String first = draft.value(
                "insertelement %s poison, %s %s, i32 0".formatted(to, to.lane(), converted(from, value, to.lane())));
        return draft.value(
                "shufflevector %s %s, %1$s poison, %s zeroinitializer".formatted(to, first, to.withBits(32)));
    }

    private boolean fillsRegisters(Kind type) {
        return type.isVector() && type.bits() % Byte.SIZE == 0 && type.bytes() % draft.vectorBytes == 0;
    }

    /** Takes whole registers of a vector, going round if it has too few. */
    private String resized(Kind from, String value, Kind to) {
        Kind sized = new Kind(to.allBits() / from.bits(), from.bits());
        int first = dice.below(2) * from.lanes() / 2;
        String mask = mask(sized.lanes(), lane -> (first + lane) % from.lanes());
        return cast(
                "bitcast", sized, draft.value("shufflevector %s %s, %1$s poison, %s".formatted(from, value, mask)), to);
    }

    private static String mask(int lanes, IntUnaryOperator source) {
        return IntStream.range(0, lanes)
                .mapToObj(lane -> "i32 " + source.applyAsInt(lane))
                .collect(Collectors.joining(", ", new Kind(lanes, Integer.SIZE) + " <", ">"));
    }

    /** A pointer at a distance from the base that has no bits outside the mask. */
    String place(String base, int mask) {
        return draft.offset(
                base,
                !dice.oneIn(2)
                        ? Integer.toString(dice.below(512) & mask)
                        : binary("and", Kind.WORD, leaf(Kind.WORD), Integer.toString(mask)));
    }

    /** Memory holds whole bytes, so that no access depends on padding bits. */
    String load(Kind type, String pointer, int alignment) {
        Kind stored = inMemory(type);
        return converted(stored, draft.value("load %s, ptr %s, align %d".formatted(stored, pointer, alignment)), type);
    }

    void store(Kind type, String value, String pointer, int alignment) {
        Kind stored = inMemory(type);
        draft.line(
                "store %s %s, ptr %s, align %d".formatted(stored, converted(type, value, stored), pointer, alignment));
    }

    private static Kind inMemory(Kind type) {
        return type.withBits((type.bits() + 7) & -8);
    }

    private String binary(String operation, Kind type, String left, String right) {
        return draft.value(operation + " " + type + " " + left + ", " + right);
    }

    private String cast(String operation, Kind from, String value, Kind to) {
        return draft.value(operation + " " + from + " " + value + " to " + to);
    }

    private String call(String name, Kind type, String... arguments) {
        String list =
                Arrays.stream(arguments).map(argument -> type + " " + argument).collect(Collectors.joining(", "));
        return draft.value("call " + type + " @llvm." + name + "." + type.suffix() + "(" + list + ")");
    }
}
