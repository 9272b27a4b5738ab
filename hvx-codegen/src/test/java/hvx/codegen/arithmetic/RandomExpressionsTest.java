package hvx.codegen.arithmetic;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.codegen.pass.Lowered;
import hvx.core.analysis.Bits;
import hvx.core.api.Cpu;
import hvx.core.api.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Seeded expressions over random types, which must mean the same to the reference interpreter once lowered. */
class RandomExpressionsTest {
    private static final int SEEDS = Integer.getInteger("seeds", 200);

    @Test
    void loweringKeepsTheMeaning() {
        Set<String> remarks = new HashSet<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed * 0x9e37_79b9L);
            Cpu cpu = List.of(Cpu.V60, Cpu.V62, Cpu.V66, Cpu.V73).get(random.nextInt(4));
            Lowered lowered = ArrayLoops.lower(new Expression(random).function(), new Target(cpu, 64 << (seed % 2)));
            ArrayLoops.verify(lowered, 6);
            remarks.addAll(lowered.remarks());
        }
        assertThat(String.join("\n", remarks))
                .contains("narrowed to 8", "narrowed to 16", "narrowed to 32", "long division", "exact reciprocal")
                .contains("table of reciprocals", "nibbles", "select of constants", "widened");
    }

    private static final class Expression {
        private static final int[] LANES = {1, 3, 7, 16, 32, 33, 64, 64, 100, 128};
        private static final int[] WIDTHS = {8, 16, 16, 32, 32, 32, 64, 24};

        private final Random random;
        private final int lanes;
        private final StringBuilder text = new StringBuilder();
        private final Map<Integer, List<String>> made = new HashMap<>();
        private int names;

        Expression(Random random) {
            this.random = random;
            this.lanes = LANES[random.nextInt(LANES.length)];
        }

        String function() {
            for (int output = 0; output < 2; output++) {
                int bits = 8 << random.nextInt(4);
                String result = resized(bits, 4);
                String address = emit("getelementptr i8, ptr %%out, i32 %d".formatted(1024 * output));
                text.append("store %s %s, ptr %s, align 1\n".formatted(type(bits), result, address));
            }
            return ArrayLoops.declared("define void @f(ptr noalias %out, ptr noalias align 128 %in, i64 noundef %k) {\n"
                    + text + "ret void\n}\n");
        }

        private String value(int bits, int depth) {
            List<String> earlier = made.computeIfAbsent(bits, absent -> new ArrayList<>());
            if (!earlier.isEmpty() && random.nextInt(6) == 0) {
                return earlier.get(random.nextInt(earlier.size()));
            }
            String value = depth == 0 ? leaf(bits) : operation(bits, depth - 1);
            earlier.add(value);
            return value;
        }

        private String operation(int bits, int depth) {
            String type = type(bits);
            return switch (random.nextInt(12)) {
                case 0, 1, 2 ->
                    binary(
                            pick("add", "sub", "mul", "and", "or", "xor"),
                            bits,
                            value(bits, depth),
                            operand(bits, depth));
                case 3 ->
                    binary(
                            pick("shl", "lshr", "ashr"),
                            bits,
                            value(bits, depth),
                            splat(bits, random.nextInt(1 + random.nextInt(bits))));
                case 4 ->
                    binary(
                            pick("shl", "lshr", "ashr"),
                            bits,
                            value(bits, depth),
                            binary("and", bits, value(bits, depth), splat(bits, 7)));
                case 5 -> division(bits, depth);
                case 6 ->
                    emit("call %s @llvm.%s.v%di%d(%1$s %s, %1$s %s)"
                            .formatted(
                                    type,
                                    pick("smin", "smax", "umin", "umax"),
                                    lanes,
                                    bits,
                                    value(bits, depth),
                                    operand(bits, depth)));
                case 7 -> {
                    String name = pick("abs", "bitreverse", "ctpop", "ctlz", "cttz");
                    yield emit("call %s @llvm.%s.v%di%d(%1$s %s%s)"
                            .formatted(
                                    type,
                                    name,
                                    lanes,
                                    bits,
                                    value(bits, depth),
                                    name.matches("abs|ct.z") ? ", i1 false" : ""));
                }
                case 8 -> {
                    String test = binary(
                            "icmp " + pick("eq", "slt", "sge", "ult", "ugt"),
                            bits,
                            value(bits, depth),
                            operand(bits, depth));
                    yield emit("select %s %s, %s %s, %3$s %s"
                            .formatted(type(1), test, type, operand(bits, depth), operand(bits, depth)));
                }
                case 9 -> {
                    // A flag that is true of the input, and may not be of a narrowed operand.
                    String masked = binary(
                            "and", bits, value(bits, depth), splat(bits, Bits.mask(random.nextInt(1, bits - 1))));
                    yield binary(
                            "add nuw nsw",
                            bits,
                            masked,
                            binary("lshr", bits, value(bits, depth), splat(bits, random.nextInt(2, bits))));
                }
                default -> resized(bits, depth);
            };
        }

        /** The divisor is never zero, nor -1 unless the dividend is halved. */
        private String division(int bits, int depth) {
            String divisor = operand(bits, depth);
            if (divisor.startsWith("%") || divisor.contains(" 0")) {
                divisor = binary("or", bits, divisor, splat(bits, 1));
            }
            String name = pick("udiv", "urem", "sdiv", "srem");
            String dividend = value(bits, depth);
            return binary(
                    name,
                    bits,
                    name.startsWith("s") ? binary("ashr", bits, dividend, splat(bits, 1)) : dividend,
                    divisor);
        }

        private String operand(int bits, int depth) {
            return switch (random.nextInt(8)) {
                case 0, 1 -> splat(bits, random.nextInt() >> random.nextInt(16, 32));
                case 2 ->
                    random.longs(lanes, -3, 100)
                            .mapToObj(lane -> "i" + bits + " " + lane)
                            .collect(Collectors.joining(", ", "<", ">"));
                case 3 -> {
                    String scalar = emit("ashr i64 %k, " + random.nextInt(64));
                    String first = emit("insertelement %s poison, i%d %s, i32 0"
                            .formatted(
                                    type(bits),
                                    bits,
                                    bits == 64 ? scalar : emit("trunc i64 " + scalar + " to i" + bits)));
                    yield emit("shufflevector %s %s, %1$s poison, %s zeroinitializer"
                            .formatted(type(bits), first, type(32)));
                }
                default -> value(bits, depth);
            };
        }

        private String resized(int bits, int depth) {
            int from = WIDTHS[random.nextInt(WIDTHS.length)];
            return cast(value(from, depth), from, bits);
        }

        private String leaf(int bits) {
            int from = 8 << random.nextInt(random.nextInt(3) + 1);
            String address = emit("getelementptr i8, ptr %in, i32 " + 4 * random.nextInt(4) * (1 << random.nextInt(7)));
            return cast(emit("load %s, ptr %s, align 1".formatted(type(from), address)), from, bits);
        }

        private String cast(String value, int from, int to) {
            String opcode = from > to ? "trunc" : pick("zext", "zext", "sext");
            return from == to ? value : emit("%s %s %s to %s".formatted(opcode, type(from), value, type(to)));
        }

        private String binary(String opcode, int bits, String left, String right) {
            return emit("%s %s %s, %s".formatted(opcode, type(bits), left, right));
        }

        private static String splat(int bits, long value) {
            return "splat (i%d %d)".formatted(bits, value << -bits >> -bits);
        }

        private String type(int bits) {
            return "<" + lanes + " x i" + bits + ">";
        }

        private String pick(String... choices) {
            return choices[random.nextInt(choices.length)];
        }

        private String emit(String operation) {
            String name = "%v" + names++;
            text.append(name).append(" = ").append(operation).append('\n');
            return name;
        }
    }
}
