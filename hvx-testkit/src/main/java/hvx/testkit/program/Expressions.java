package hvx.testkit.program;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes random expressions over the variables. None is ever poison. */
record Expressions(Draft draft, List<Variable> variables) {
    /** The commoner ones stand several times. */
    private static final List<String> OPERATIONS =
            List.of("add add add sub sub mul and and or xor shift shift divide call call hvx".split(" "));

    private static final List<String> HVX = List.of(
            "vaddhsat",
            "vsububsat",
            "vavgw",
            "vmpyiewuh",
            "vabsdiffub",
            "vdelta",
            "vshuffeb",
            "vrmpybusv",
            "vpackwh.sat");

    String any(Kind type, int depth) {
        if (depth <= 0) {
            return leaf(type);
        } else if (type.bits() == 1 && !draft.oneIn(3)) {
            return comparison(type, depth - 1);
        }
        return switch (draft.below(12)) {
            case 0 ->
                draft.value("select %s %s, %s %s, %3$s %s"
                        .formatted(
                                type.withBits(1),
                                comparison(type.withBits(1), depth - 1),
                                type,
                                any(type, depth - 1),
                                any(type, depth - 1)));
            case 1 -> {
                Kind other = type.isVector() ? type.withBits(draft.pick(8, 16, 32)) : draft.scalarKind();
                yield converted(other, any(other, depth - 1), type);
            }
            case 2 -> load(type, place(draft.pick("%a", "%b", "%out", "%scratch"), 255), 1);
            case 3 -> unary(type, any(type, depth - 1));
            case 4 -> type.isVector() ? permuted(type, any(type, depth - 1)) : fromFloats(type, depth - 1);
            case 5 -> type.isVector() ? leaf(type) : fromTable(type);
            default ->
                combining(
                        type,
                        any(type, depth - 1),
                        draft.oneIn(3) ? type.constant(draft.number()) : any(type, depth - 1));
        };
    }

    private String leaf(Kind type) {
        List<Variable> same = variables.stream()
                .filter(variable -> variable.type.equals(type))
                .toList();
        Variable source = draft.pick(same.isEmpty() || draft.oneIn(8) ? variables : same);
        return converted(source.type, source.value, type);
    }

    String combining(Kind type, String left, String right) {
        String operation = draft.pick(OPERATIONS);

        if (type.bits() < 7) {
            operation = draft.pick("and", "or", "xor", "add");
        }
        return switch (operation) {
            case "shift" -> shift(type, left, right);
            case "divide" ->
                type.lanes() > 8 && !draft.oneIn(6) ? binary("sub", type, left, right) : divide(type, left, right);
            case "call" -> call(draft.pick("smin", "smax", "umin", "umax", "sadd.sat", "usub.sat"), type, left, right);
            case "hvx" ->
                type.lanes() * type.bits() == Byte.SIZE * draft.vectorBytes
                        ? hvx(type, left, right)
                        : funnelShift(type, left, right);
            default -> binary(operation, type, left, right);
        };
    }

    private String shift(Kind type, String value, String amount) {
        String operation = draft.pick("shl", "lshr", "ashr");
        String inRange = isConstant(amount)
                ? type.constant(draft.below(type.bits()))
                : binary("and", type, amount, type.constant(Integer.highestOneBit(type.bits()) - 1L));
        return binary(operation, type, value, inRange);
    }

    private String funnelShift(Kind type, String high, String low) {
        String name = draft.pick("fshl", "fshr");
        String amount = type.isVector() || draft.oneIn(2) ? type.constant(draft.number()) : leaf(type);
        return call(name, type, high, low, amount);
    }

    private static boolean isConstant(String operand) {
        return !operand.startsWith("%");
    }

    /** The divisor is never 0 or -1. */
    private String divide(Kind type, String left, String right) {
        long number = draft.number() << -type.bits() >> -type.bits();
        String divisor = isConstant(right)
                ? type.constant(number == 0 || number == -1 ? 7 : number)
                : binary("or", type, binary("and", type, right, type.constant(~2)), type.constant(1));
        return binary(draft.pick("udiv", "sdiv", "urem", "srem"), type, left, divisor);
    }

    private String hvx(Kind type, String left, String right) {
        Kind words = new Kind(draft.vectorBytes / Integer.BYTES, Integer.SIZE);
        String name = draft.oneIn(4) ? "valignb" : draft.pick(HVX);
        String arguments = words + " " + cast("bitcast", type, left, words) + ", " + words + " "
                + cast("bitcast", type, right, words)
                + (name.equals("valignb")
                        ? ", i32 " + (draft.oneIn(2) ? Integer.toString(draft.below(140) - 8) : leaf(Kind.WORD))
                        : "");
        return cast(
                "bitcast",
                words,
                draft.value("call %s @llvm.hexagon.V6.%s%s(%s)"
                        .formatted(words, name, draft.vectorBytes == 128 ? ".128B" : "", arguments)),
                type);
    }

    private String unary(Kind type, String value) {
        String name =
                draft.pick("abs", "ctlz", "cttz", "ctpop", "bitreverse", type.bits() % 16 == 0 ? "bswap" : "ctpop");
        String flag = name.equals("abs") || name.endsWith("z") ? ", i1 false" : "";
        return draft.value("call %s @llvm.%s.%s(%1$s %s%s)".formatted(type, name, type.suffix(), value, flag));
    }

    private String permuted(Kind type, String value) {
        int first = draft.below(type.lanes());
        int step = draft.pick(1, 1, 2, -1, 3);
        String mask = IntStream.range(0, type.lanes())
                .mapToObj(lane -> "i32 " + Math.floorMod(first + lane * step, 2 * type.lanes()))
                .collect(Collectors.joining(", "));
        return draft.value(
                "shufflevector %s %s, %1$s %s, %s <%s>".formatted(type, value, leaf(type), type.withBits(32), mask));
    }

    private String comparison(Kind result, int depth) {
        Kind type = result.isVector() ? result.withBits(draft.pick(8, 16, 32)) : draft.scalarKind();
        String predicate = draft.pick("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge");
        return binary(
                "icmp " + predicate,
                type,
                any(type, depth),
                draft.oneIn(3) ? type.constant(draft.oneIn(3) ? 0 : draft.number()) : any(type, depth));
    }

    /** Passes through floats, whose NaNs and infinities come back as integers. */
    private String fromFloats(Kind type, int depth) {
        String real = draft.pick("float", "float", "double");
        Supplier<String> operand = () -> {
            Kind source = draft.oneIn(4) ? Kind.PAIR : draft.oneIn(2) ? Kind.WORD : new Kind(0, 3);
            return draft.value(
                    "%s %s %s to %s".formatted(draft.pick("sitofp", "uitofp"), source, any(source, depth), real));
        };
        String result = draft.value("%s %s %s, %s"
                .formatted(draft.pick("fadd", "fsub", "fmul", "fdiv"), real, operand.get(), operand.get()));
        if (draft.oneIn(2)) {
            String predicate = draft.pick(
                    "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno");
            return converted(
                    Kind.BIT, draft.value("fcmp %s %s %s, %s".formatted(predicate, real, result, operand.get())), type);
        }
        Kind whole = draft.oneIn(4) ? Kind.PAIR : Kind.WORD;
        String name = draft.pick("fptosi", "fptoui") + ".sat." + whole + (real.equals("float") ? ".f32" : ".f64");
        return converted(whole, draft.value("call %s @llvm.%s(%s %s)".formatted(whole, name, real, result)), type);
    }

    private String fromTable(Kind type) {
        Kind element = new Kind(0, draft.pick(8, 16, 32, 64));
        String index = binary("and", Kind.WORD, leaf(Kind.WORD), "3");
        String place = draft.value(
                "getelementptr %s, ptr %s, i32 %s".formatted(element, draft.pick("@table", "%scratch"), index));
        return converted(element, load(element, place, element.bytes()), type);
    }

    /** Any type from any other. */
    String converted(Kind from, String value, Kind to) {
        if (from.lanes() == to.lanes()) {
            return from.equals(to)
                    ? value
                    : cast(from.bits() > to.bits() ? "trunc" : draft.pick("zext", "sext"), from, value, to);
        } else if (from.isVector()) {
            String lane = draft.oneIn(2)
                    ? draft.value("extractelement %s %s, i32 %d".formatted(from, value, draft.below(from.lanes())))
                    : draft.value("call %s @llvm.vector.reduce.%s.%s(%s %s)"
                            .formatted(from.lane(), draft.pick("add", "xor", "umax"), from.suffix(), from, value));
            return converted(from.lane(), lane, to);
        }
        String first = draft.value(
                "insertelement %s poison, %s %s, i32 0".formatted(to, to.lane(), converted(from, value, to.lane())));
        return draft.value(
                "shufflevector %s %s, %1$s poison, %s zeroinitializer".formatted(to, first, to.withBits(32)));
    }

    /** A pointer at a distance from the base that has no bits outside the mask. */
    String place(String base, int mask) {
        return draft.offset(
                base,
                draft.oneIn(2)
                        ? Integer.toString(draft.below(512) & mask)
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
