package hvx.core.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Source;
import hvx.core.ir.Function;
import hvx.core.ir.IntrinsicTable;
import hvx.core.ir.Opcode;
import hvx.core.meaning.Interval;
import hvx.core.text.IrReader;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KnownBitsTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 3, 8, 32, 64})
    void everyRuleAdmitsEveryResult(int width) {
        long mask = Bits.mask(width);
        Map<Opcode, LongBinaryOperator> operations = Map.ofEntries(
                Map.entry(Opcode.ADD, (a, b) -> a + b),
                Map.entry(Opcode.SUB, (a, b) -> a - b),
                Map.entry(Opcode.MUL, (a, b) -> a * b),
                Map.entry(Opcode.AND, (a, b) -> a & b),
                Map.entry(Opcode.OR, (a, b) -> a | b),
                Map.entry(Opcode.XOR, (a, b) -> a ^ b),
                Map.entry(Opcode.SHL, (a, b) -> a << b),
                Map.entry(Opcode.ASHR, (a, b) -> a >> b),
                Map.entry(Opcode.LSHR, (a, b) -> (a & mask) >>> b),
                Map.entry(Opcode.SDIV, (a, b) -> a / b),
                Map.entry(Opcode.SREM, (a, b) -> a % b),
                Map.entry(Opcode.UDIV, (a, b) -> Long.divideUnsigned(a & mask, b & mask)),
                Map.entry(Opcode.UREM, (a, b) -> Long.remainderUnsigned(a & mask, b & mask)));
        operations.forEach((opcode, exact) ->
                check(width, opcode.toString(), exact, (a, b) -> BitTransfer.binary(opcode, a, b, false, false)));
        Map<String, LongBinaryOperator> intrinsics = Map.of(
                "smin", Math::min,
                "smax", Math::max,
                "umin", (a, b) -> Long.compareUnsigned(a, b) < 0 ? a : b,
                "umax", (a, b) -> Long.compareUnsigned(a, b) > 0 ? a : b,
                "abs", (a, b) -> Math.abs(a),
                "usub.sat", (a, b) -> Long.compareUnsigned(a, b) > 0 ? a - b : 0,
                "ctpop", (a, b) -> Long.bitCount(a & mask),
                "ctlz", (a, b) -> Long.numberOfLeadingZeros(a & mask) - (64 - width));
        intrinsics.forEach((name, exact) -> check(
                width, name, exact, (a, b) -> BitTransfer.intrinsic(IntrinsicTable.named(name), width, List.of(a, b))));
        int half = (width + 1) / 2;
        check(
                width,
                "zext",
                (a, b) -> a & Bits.mask(half),
                (a, b) -> BitTransfer.zeroExtended(BitTransfer.truncated(a, half), width));
        check(
                width,
                "sext",
                (a, b) -> Bits.extended(half, a),
                (a, b) -> BitTransfer.signExtended(BitTransfer.truncated(a, half), width));
    }

    private static void check(int width, String name, LongBinaryOperator exact, BinaryOperator<Bits> rule) {
        Random random = new Random(name.hashCode());
        boolean shifts = name.contains("sh");
        boolean divides = name.matches(".(div|rem)");
        for (int round = 0; round < 200; round++) {
            long[] left = sample(width, random).toArray();
            long[] right = sample(width, random)
                    .map(b -> shifts ? Math.floorMod(b, width) : divides && b == 0 ? -1 : b)
                    .toArray();
            Bits result = rule.apply(describe(width, left), describe(width, right));
            for (long a : left) {
                for (long b : right) {
                    assertThat(admits(result, exact.applyAsLong(a, b)))
                            .as("%s i%d %d, %d in %s", name, width, a, b, result)
                            .isTrue();
                }
            }
        }
    }

    private static LongStream sample(int width, Random random) {
        long centre = random.nextBoolean() ? 0 : random.nextLong() >> random.nextInt(64);
        int spread = 64 - 1 - random.nextInt(width);
        int scale = random.nextInt(3);
        return random.longs(1 + random.nextInt(3))
                .map(noise -> Bits.extended(width, centre + (noise >> spread << scale)));
    }

    private static Bits describe(int width, long[] values) {
        return LongStream.of(values)
                .mapToObj(value -> Bits.exactly(width, value))
                .reduce(Bits::either)
                .orElseThrow();
    }

    private static boolean admits(Bits bits, long value) {
        long low = value & Bits.mask(bits.width());
        BigInteger unsigned = new BigInteger(Long.toUnsignedString(low));
        return (low & bits.zeros()) == 0
                && (low & bits.ones()) == bits.ones()
                && bits.signed().contains(Bits.extended(bits.width(), value))
                && new Interval(unsigned, unsigned).isWithin(bits.unsigned());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "mul <4 x i32> %u, %u | 0..65025",
                "mul <4 x i32> %u, %s | -32640..32385",
                "sub <4 x i32> %u, %u | -255..255",
                "ashr <4 x i32> %s, splat (i32 2) | -32..31",
                "and <4 x i32> %any, <i32 1, i32 poison, i32 7, i32 300> | 0..300",
                "or <4 x i32> %s, splat (i32 1) | -127..127",
                "urem <4 x i32> %any, splat (i32 10) | 0..9",
                "call <4 x i32> @llvm.smax.v4i32(<4 x i32> %s, <4 x i32> zeroinitializer) | 0..127",
                "shufflevector <4 x i32> %u, <4 x i32> %any, <4 x i32> <i32 3, i32 poison, i32 0, i32 0> | 0..255",
                "freeze <4 x i32> %u | -2147483648..2147483647"
            })
    void findsTightBounds(String operation, String bounds) {
        assertThat(returned("%r = " + operation).signed()).hasToString(bounds);
    }

    @Test
    void followsChainsOfAnyLength() {
        StringBuilder chain = new StringBuilder("%c0 = add <4 x i32> %u, %u\n");
        for (int i = 1; i <= 10_000; i++) {
            chain.append("%%c%d = add <4 x i32> %%c%d, splat (i32 1)\n".formatted(i, i - 1));
        }
        assertThat(returned(chain + "%r = add <4 x i32> %c10000, %u").signed()).hasToString("10000..10765");
    }

    private static Bits returned(String body) {
        String text = """
                declare <4 x i32> @llvm.smax.v4i32(<4 x i32>, <4 x i32>)
                define <4 x i32> @f(<4 x i8> %a, <4 x i32> %any) {
                  %u = zext <4 x i8> %a to <4 x i32>
                  %s = sext <4 x i8> %a to <4 x i32>
                """ + body + "\nret <4 x i32> %r\n}";
        Function function =
                IrReader.read(new Source("f.ll", text)).definitions().getOnly();
        return new KnownBits().of(function.entry().terminator().operand(0));
    }
}
