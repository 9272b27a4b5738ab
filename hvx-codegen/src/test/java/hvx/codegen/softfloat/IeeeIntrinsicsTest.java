package hvx.codegen.softfloat;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.codegen.api.Compiler;
import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.sim.api.Buffer;
import hvx.sim.api.Check;
import hvx.sim.api.Lanes;
import hvx.sim.api.Setup;
import hvx.sim.api.Simulator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds what stands in for an IEEE instruction on v79 to that instruction on v75. */
class IeeeIntrinsicsTest {
    private static final int OPERAND_BYTES = 256;

    /** Halves that are, or are the upper parts of, zeros, subnormals, ones, the largest numbers and infinities. */
    private static final int[] EDGES = {0, 0, 0, 1, 0x3c00, 0x3f80, 0x3300, 0x7bff, 0x7c00, 0x7f7f, 0x7f80, 0x1000};

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.MATCH_ALL,
            names =
                    "V6_v((add|sub|mpy)_(sf_sf|[sh]f_hf)|(abs|fneg)_[sh]f|cvt_(sf_hf|hf_sf)|dmpy_sf_hf(_acc)?|mpy_sf_hf_acc)")
    void qfloatGivesTheSameNumbers(HexagonOp op) {
        String older = compile(op, Cpu.V75);
        String newer = compile(op, Cpu.V79);
        Simulator instruction = load(older, Cpu.V75);
        Simulator qfloat = load(newer, Cpu.V79);
        boolean givesHalves = op.form().results().get(0).lanes().bits() == Short.SIZE;
        Random random = new Random(1);

        assertThat(newer).doesNotContainPattern("\\.[sh]f \\+?= v[a-z]+\\(");
        for (int trial = 0; trial < 40; trial++) {
            byte[] input = new byte[3 * OPERAND_BYTES];
            for (int lane = 0; lane < input.length / 2; lane++) {
                int size = random.nextBoolean() ? EDGES[random.nextInt(EDGES.length)] : random.nextInt(1 << 15);
                Lanes.UH.setBits(input, lane, size | random.nextInt(2) << 15);
            }
            assertThat(numbers(qfloat, input, givesHalves)).isEqualTo(numbers(instruction, input, givesHalves));
        }
    }

    /** Every NaN is -1. */
    private static List<Long> numbers(Simulator simulator, byte[] input, boolean areHalves) {
        Buffer in = simulator.buffer("in", input, 0);
        Buffer out = simulator.buffer("out", new byte[OPERAND_BYTES], 0);
        simulator.call("f", out, in);
        byte[] bytes = out.bytes();
        Lanes lanes = areHalves ? Lanes.UH : Lanes.UW;
        return IntStream.range(0, OPERAND_BYTES / lanes.bytes())
                .mapToObj(lane -> lanes.bits(bytes, lane))
                .map(bits -> (areHalves ? (bits & 0x7fff) > 0x7c00 : (bits & 0x7fffffff) > 0x7f800000) ? -1 : bits)
                .toList();
    }

    private static Simulator load(String assembly, Cpu cpu) {
        return new Setup()
                .target(target(cpu))
                .add(new Source("f.s", assembly))
                .load()
                .check(Check.BOUNDS);
    }

    private static TargetOverride target(Cpu cpu) {
        return TargetOverride.of(new Target(cpu, 128));
    }

    private static String compile(HexagonOp op, Cpu cpu) {
        Form form = op.form();
        List<String> types =
                form.arguments().stream().map(IeeeIntrinsicsTest::typeOf).toList();
        String result = typeOf(form.results().get(0));
        String callee = result + " @llvm.hexagon." + op.name().replace('_', '.') + ".128B";
        String loads = IntStream.range(0, types.size())
                .mapToObj(i -> "%%p%d = getelementptr i8, ptr %%in, i32 %d\n%%a%d = load %s, ptr %%p%d, align 128\n"
                        .formatted(i, i * OPERAND_BYTES, i, types.get(i), i))
                .collect(Collectors.joining());
        String arguments = IntStream.range(0, types.size())
                .mapToObj(i -> types.get(i) + " %a" + i)
                .collect(Collectors.joining(", "));
        String text = """
                define void @f(ptr %%out, ptr %%in) {
                  %s%%r = call %s(%s)
                  store %s %%r, ptr %%out, align 128
                  ret void
                }
                declare %s(%s)
                """.formatted(loads, callee, arguments, result, callee, String.join(", ", types));
        return Compiler.standard().withTarget(target(cpu)).toAssembly(new Source("f.ll", text));
    }

    private static String typeOf(Operand operand) {
        return operand.kind() == Operand.Kind.VECTOR ? "<32 x i32>" : "<64 x i32>";
    }
}
