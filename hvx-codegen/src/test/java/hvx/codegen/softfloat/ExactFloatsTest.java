package hvx.codegen.softfloat;

import static hvx.codegen.softfloat.FloatValues.decode;
import static hvx.codegen.softfloat.FloatValues.rounded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import hvx.codegen.api.Compiler;
import hvx.codegen.arithmetic.ArrayLoops;
import hvx.codegen.emit.FloatFields;
import hvx.codegen.pass.Lowered;
import hvx.core.analysis.Bits;
import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.ir.Type;
import hvx.sim.api.Buffer;
import hvx.sim.api.Lanes;
import hvx.sim.api.Setup;
import hvx.sim.api.Simulator;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Runs the machine code of float operations that have no leave to be inexact, and holds every bit to Java's. */
class ExactFloatsTest {
    /** {@code -Dfloats=N} tries more. */
    private static final int SAMPLES = Integer.getInteger("floats", 1 << 13);

    private static final String LOOP = """
            define void @f(ptr noalias %out, ptr %as, ptr %bs, ptr %cs, i32 %n) ATTRIBUTES {
            entry:
              br label %loop
            loop:
              %i = phi i32 [0, %entry], [%next, %loop]
              %pa = getelementptr $E, ptr %as, i32 %i
              %pb = getelementptr $E, ptr %bs, i32 %i
              %pc = getelementptr $E, ptr %cs, i32 %i
              %pr = getelementptr $E, ptr %out, i32 %i
              %a = load $T, ptr %pa
              %b = load $T, ptr %pb
              %c = load $T, ptr %pc
              BODY
              store $T %r, ptr %pr
              %next = add i32 %i, $L
              %more = icmp ult i32 %next, %n
              br i1 %more, label %loop, label %done
            done:
              ret void
            }
            """;

    private record Build(Cpu cpu, int vectorBytes, String feature, int lanes) {
        Target target() {
            return new Target(cpu, vectorBytes);
        }

        String attributes() {
            return "\"target-cpu\"=\"hexagon%s\" \"target-features\"=\"+hvx%s,+hvx-length%db%s\""
                    .formatted(cpu, cpu, vectorBytes, feature);
        }
    }

    private static final Build IEEE = new Build(Cpu.V73, 128, ",+hvx-ieee-fp", 64);
    private static final List<Build> BUILDS =
            List.of(new Build(Cpu.V60, 64, "", 32), new Build(Cpu.V73, 128, "", 64), IEEE);

    private interface Reference {
        double of(double a, double b, double c);
    }

    private record Operation(String body, Reference reference) {}

    private static final Operation FUSED =
            new Operation("%r = call $T @llvm.fma.$N($T %a, $T %b, $T %c)", ExactFloatsTest::fusedToOdd);

    private static final List<Operation> ARITHMETIC = List.of(
            new Operation("%r = fadd $T %a, %c", (a, b, c) -> a + c),
            new Operation("%r = fsub $T %a, %b", (a, b, c) -> a - b),
            new Operation("%r = fmul $T %a, %b", (a, b, c) -> a * b),
            FUSED);

    @TestFactory
    Stream<DynamicTest> sumsAndProducts() {
        return BUILDS.stream().flatMap(build -> tests(build, ARITHMETIC));
    }

    @TestFactory
    Stream<DynamicTest> qfloatIsExactFromV79On() {
        return Stream.of(Cpu.V79, Cpu.V81).flatMap(cpu -> tests(new Build(cpu, 128, "", 64), ARITHMETIC.subList(0, 3)));
    }

    @TestFactory
    Stream<DynamicTest> flagsThatDoNotAllowQfloatKeepFiniteResults() {
        return tests(
                new Build(Cpu.V75, 128, "", 32),
                ARITHMETIC.stream()
                        .map(each -> new Operation(
                                each.body().replaceFirst("(= \\w+)", "$1 nnan ninf reassoc"), each.reference()))
                        .toList());
    }

    @TestFactory
    Stream<DynamicTest> fmaIsFusedWhateverTheFlags() {
        List<Operation> fast = List.of(new Operation(FUSED.body().replace("call", "call fast"), FUSED.reference()));
        return Stream.of(1, 32).flatMap(lanes -> tests(new Build(Cpu.V68, 128, ",+hvx-qfloat", lanes), fast));
    }

    @TestFactory
    Stream<DynamicTest> theIeeeInstructionsConvert() {
        return Stream.of(Type.Floating.HALF, Type.Floating.BFLOAT)
                .map(narrow -> dynamicTest(narrow.toString(), () -> {
                    String body = "%n1 = fptrunc $T %a to <$L x NARROW>\n%r = fpext <$L x NARROW> %n1 to $T";
                    check(
                            IEEE,
                            new FloatFields(Type.Floating.FLOAT),
                            new Operation(
                                    body.replace("NARROW", narrow.toString()),
                                    (a, b, c) -> rounded(new FloatFields(narrow), a)));
                }));
    }

    @Test
    void aVeryLongDivisionIsEmittedOnce() {
        Lowered lowered = ArrayLoops.loop(65_536, "float", "%r = fdiv $T %a, %b", IEEE.target());

        assertThat(lowered.count("V6.vcl0w")).isEqualTo(2);
    }

    @Test
    void qfloatTruncatesAWholeSumToThatNumber() {
        String body = """
                %isNumber = fcmp ord $T %a, %a
                %number = select <$L x i1> %isNumber, $T %a, $T zeroinitializer
                %i1 = bitcast $T %number to <$L x i32>
                %i2 = ashr <$L x i32> %i1, splat (i32 12)
                %whole = sitofp <$L x i32> %i2 to $T
                %sum = fadd $T %whole, splat (float -3.0)
                %i3 = fptosi $T %sum to <$L x i32>
                %r = sitofp <$L x i32> %i3 to $T""";
        check(
                new Build(Cpu.V73, 128, ",+hvx-qfloat", 32),
                new FloatFields(Type.Floating.FLOAT),
                new Operation(body, (a, b, c) -> (Double.isNaN(a) ? 0 : Float.floatToIntBits((float) a) >> 12) - 3));
    }

    private static Stream<DynamicTest> tests(Build build, List<Operation> operations) {
        return FloatTest.FORMATS.stream().flatMap(format -> operations.stream()
                .map(operation -> dynamicTest(
                        build + " " + format.type() + " " + operation.body(), () -> check(build, format, operation))));
    }

    /** An inexact double is made odd, so that rounding it again gives what one rounding would. */
    private static double fusedToOdd(double a, double b, double c) {
        double near = Math.fma(a, b, c);
        if (!Double.isFinite(near)
                || (Double.doubleToLongBits(near) & 1) != 0
                || (near - c == a * b && near - a * b == c)) {
            return near;
        }
        int side = new BigDecimal(a * b).add(new BigDecimal(c)).compareTo(new BigDecimal(near));
        return side == 0 ? near : side > 0 ? Math.nextUp(near) : Math.nextDown(near);
    }

    private static void check(Build build, FloatFields format, Operation operation) {
        List<long[]> samples = samples(format);
        Lanes lanes = format.bits() == Short.SIZE ? Lanes.UH : Lanes.UW;
        byte[] results = run(build, format, operation, samples, lanes);
        boolean isFinite = operation.body().matches(".*(ninf|fast).*");
        for (int index = 0; index < samples.size(); index++) {
            long[] bits = samples.get(index);
            double a = decode(format, bits[0]);
            double b = decode(format, bits[1]);
            double c = decode(format, bits[2]);
            double wanted = rounded(format, operation.reference().of(a, b, c));
            double found = decode(format, lanes.bits(results, index));
            if (Double.compare(found, wanted) != 0 && (!isFinite || Double.isFinite(a + b + c + wanted))) {
                assertThat(Double.toHexString(found))
                        .as("of %x, %x and %x", bits[0], bits[1], bits[2])
                        .isEqualTo(Double.toHexString(wanted));
            }
        }
    }

    private static byte[] run(Build build, FloatFields format, Operation operation, List<long[]> samples, Lanes lanes) {
        String text = ArrayLoops.declared(LOOP.replace("ATTRIBUTES", build.attributes())
                .replace("BODY", operation.body())
                .replace("$T", "<$L x $E>")
                .replace(
                        "$N",
                        "v$L" + (format.type() == Type.Floating.BFLOAT ? "bf" : "f")
                                + format.type().bits())
                .replace("$L", Integer.toString(build.lanes()))
                .replace("$E", format.type().toString()));
        Simulator simulator = new Setup()
                .add("f.o", Compiler.standard().withPasses(List.of()).toObject(new Source("f.ll", text)))
                .target(TargetOverride.of(build.target()))
                .load();
        int size = (samples.size() + build.lanes()) * lanes.bytes();
        Buffer[] in = new Buffer[3];
        for (int operand = 0; operand < in.length; operand++) {
            byte[] bytes = new byte[size];
            for (int index = 0; index < samples.size(); index++) {
                lanes.setBits(bytes, index, samples.get(index)[operand]);
            }
            in[operand] = simulator.buffer("in" + operand, bytes, 0);
        }
        Buffer out = simulator.buffer("out", new byte[size], 0);
        simulator.call("f", out, in[0], in[1], in[2], samples.size());
        return out.bytes();
    }

    /** Every pair of edges, then numbers whose sums and products tie, cancel and leave the range. */
    private static List<long[]> samples(FloatFields format) {
        Random random = new Random(format.bias());
        long[] edges = FloatValues.edges(format);
        List<long[]> samples = new ArrayList<>();
        for (long a : edges) {
            for (long b : edges) {
                for (long c :
                        new long[] {b, 0, format.signBit(), format.infinity(), edges[random.nextInt(edges.length)]}) {
                    samples.add(new long[] {a, b, c});
                }
            }
        }
        for (int count = 0; count < SAMPLES; count++) {
            long a = any(format, random);
            long b = random.nextInt(3) == 0 ? near(a, format, random) : any(format, random);
            long product = bitsBelow(decode(format, a) * decode(format, b), format);
            samples.add(new long[] {
                a, b, near(List.of(a, product, product, any(format, random)).get(count % 4), format, random)
            });
        }
        return samples;
    }

    /** Often with a run of zeros or ones in its fraction, and often subnormal. */
    private static long any(FloatFields format, Random random) {
        long run = Bits.mask(1 + random.nextInt(format.fractionBits())) & -1L << random.nextInt(3);
        long bits = random.nextLong() & Bits.mask(format.bits());
        bits = random.nextInt(8) == 0
                ? bits & (format.signBit() | Bits.mask(1 + random.nextInt(format.fractionBits() + 2)))
                : bits;
        return List.of(bits, bits & ~run, bits & ~run, bits | run).get(random.nextInt(4));
    }

    /** A few steps away, or with another fraction and an exponent close enough for the bits to meet. */
    private static long near(long bits, FloatFields format, Random random) {
        int reach = random.nextBoolean() ? 3 : 3 * format.fractionBits();
        long moved = random.nextBoolean()
                ? bits + random.nextInt(-2, 3)
                : (bits & format.infinity())
                        + random.nextInt(-reach, reach + 1) * format.hiddenBit()
                        + any(format, random) % format.hiddenBit();
        return (moved ^ (random.nextBoolean() ? format.signBit() : 0)) & Bits.mask(format.bits());
    }

    private static long bitsBelow(double value, FloatFields format) {
        int exponent = Math.max(Math.getExponent(value), 1 - format.bias());
        return exponent > format.bias()
                ? format.infinity() - 1
                : (exponent + format.bias() - 1) * format.hiddenBit()
                        + (long) Math.abs(value / FloatValues.ulp(format, value));
    }
}
