package hvx.codegen.arithmetic;

import hvx.codegen.pass.Lowered;
import hvx.core.analysis.Bits;
import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.sim.api.Buffer;
import hvx.sim.api.Lanes;
import hvx.sim.api.Setup;
import hvx.sim.api.Simulator;
import hvx.sim.api.Verifier;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lowers small functions, and runs them on arrays. */
public final class ArrayLoops {
    /** The oldest and the newest choice of instructions, and both vector lengths. */
    public static final List<Target> TARGETS = List.of(new Target(Cpu.V73, 128), new Target(Cpu.V60, 64));

    private ArrayLoops() {}

    public static Lowered lower(String input, Target target) {
        return Lowered.by(input, target, "arithmetic");
    }

    /**
     * Lowers a loop over arrays whose body makes {@code %r} from {@code %a} and {@code %b}, vectors of the type {@code
     * $T}. The body may also use {@code %s}, a splat of {@code %b}'s first lane. {@code $N} is the type in a name.
     */
    public static Lowered loop(int lanes, String element, String body, Target target) {
        String text = """
                define void @f(ptr %out, ptr %as, ptr %bs, i32 %n) {
                entry:
                  br label %loop
                loop:
                  %i = phi i32 [0, %entry], [%next, %loop]
                  %pa = getelementptr $E, ptr %as, i32 %i
                  %pb = getelementptr $E, ptr %bs, i32 %i
                  %pr = getelementptr $E, ptr %out, i32 %i
                  %a = load $T, ptr %pa, align 1
                  %b = load $T, ptr %pb, align 1
                  %first = load $E, ptr %pb, align 1
                  %one = insertelement $T poison, $E %first, i32 0
                  %s = shufflevector $T %one, $T poison, <$L x i32> zeroinitializer
                  $BODY
                  store $T %r, ptr %pr, align 1
                  %next = add i32 %i, $L
                  %more = icmp ult i32 %next, %n
                  br i1 %more, label %loop, label %done
                done:
                  ret void
                }
                !0 = !{float 2.500000e+00}
                !1 = !{float 5.000000e-01}
                """;
        String inName = Map.of("half", "f16", "bfloat", "bf16", "float", "f32").getOrDefault(element, element);
        return lower(
                declared(text.replace("$BODY", body)
                        .replace("$T", "<$L x $E>")
                        .replace("$N", "v$L" + inName)
                        .replace("$L", Integer.toString(lanes))
                        .replace("$E", element)),
                target);
    }

    /** Adds a declaration for each intrinsic that is called. */
    public static String declared(String text) {
        return text
                + Pattern.compile("call [a-z ]*(<[^>]*> @llvm[^(]*)\\((.*)\\)")
                        .matcher(text)
                        .results()
                        .map(call -> "declare %s(%s)\n"
                                .formatted(
                                        call.group(1),
                                        call.group(2).replaceAll(" (%[\\w.]+|false|<i\\d.*?>|splat \\(.*?\\))", "")))
                        .distinct()
                        .collect(Collectors.joining());
    }

    /** Runs a {@link #loop} on lanes of so many bits. The results are zero-extended. */
    public static long[] run(Lowered lowered, int bits, long[] a, long[] b) {
        Lanes lanes =
                Map.of(8, Lanes.UB, 16, Lanes.UH, 32, Lanes.UW, 64, Lanes.D).get(bits);
        Simulator simulator =
                new Setup().add(new Source("out.ll", lowered.output())).load();
        Buffer out = simulator.buffer("out", bytes(lanes, bits, new long[a.length]), 0);
        Buffer left = simulator.buffer("a", bytes(lanes, bits, a), 0);
        simulator.call("f", out, left, simulator.buffer("b", bytes(lanes, bits, b), 0), a.length);
        byte[] results = out.bytes();
        return IntStream.range(0, a.length)
                .mapToLong(index -> lanes.bits(results, index) & Bits.mask(bits))
                .toArray();
    }

    /** With room for the last trip to run over. */
    private static byte[] bytes(Lanes lanes, int bits, long[] values) {
        byte[] bytes = new byte[values.length * bits / Byte.SIZE + 4096];
        for (int index = 0; index < values.length; index++) {
            lanes.setBits(bytes, index, values[index]);
        }
        return bytes;
    }

    public static void verify(Lowered lowered, int trials) {
        lowered.assertSameResults(Verifier.standard().withTrials(trials));
    }
}
