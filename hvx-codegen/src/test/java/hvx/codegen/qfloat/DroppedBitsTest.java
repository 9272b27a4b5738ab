package hvx.codegen.qfloat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.codegen.api.Compiler;
import hvx.core.api.Cpu;
import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.sim.api.Buffer;
import hvx.sim.api.Check;
import hvx.sim.api.Lanes;
import hvx.sim.api.Setup;
import hvx.sim.api.Simulator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;

/** Each body has {@code %x}, with 1.5 in every lane, and makes {@code %r}. {@code %n} is 5. */
class DroppedBitsTest {
    private static final String MODULE = """
            define void @f(ptr %p, i32 %n) {
            entry:
              %x = load $V, ptr %p
              %q = @vmpy.qf32.sf(%x, %x)
              BODY
              store $V %r, ptr %p
              ret void
            }
            define void @g() noinline {
              ret void
            }
            define $V @later($V %q, $V %other) noinline {
              call void @g()
              %r = @vconv.sf.qf32(%other)
              ret $V %r
            }
            """;

    private record Program(String body, double result) {}

    static final List<Named<Program>> PROGRAMS = List.of(
            Named.of("across a call", new Program("""
                    call void @g()
                    %s = @vsub.qf32.mix(%q, %x)
                    %r = @vconv.sf.qf32(%s)""", 0.75)),
            Named.of("in a select", new Program("""
                    %t = @vadd.sf(%x, %x)
                    %c = icmp eq i32 %n, 5
                    %u = select i1 %c, $V %t, $V %q
                    %s = @vmpy.qf32(%u, %q)
                    %r = @vconv.sf.qf32(%s)""", 6.75)),
            Named.of("in phis that change places", new Program("""
                    br label %loop
                    loop:
                    %a = phi $V [zeroinitializer, %entry], [%b, %loop]
                    %b = phi $V [%q, %entry], [%s, %loop]
                    %i = phi i32 [%n, %entry], [%left, %loop]
                    %s = @vadd.qf32(%a, %b)
                    %left = add i32 %i, -1
                    %more = icmp ne i32 %left, 0
                    br i1 %more, label %loop, label %done
                    done:
                    %r = @vconv.sf.qf32(%s)""", 18)),
            Named.of("through a permute", new Program("""
                    %t = @vdelta(%q, zeroinitializer)
                    %u = shufflevector $V %t, $V %q, <32 x i32> splat (i32 3)
                    %s = @vadd.qf32(%u, %q)
                    %r = @vconv.sf.qf32(%s)""", 4.5)),
            Named.of("through a local array", new Program("""
                    %array = alloca [8 x $V]
                    %fifth = getelementptr $V, ptr %array, i32 5
                    %nth = getelementptr $V, ptr %array, i32 %n
                    store volatile $V %q, ptr %fifth
                    %t = load volatile $V, ptr %nth
                    %r = @vconv.sf.qf32(%t)""", 2.25)),
            Named.of("as two arguments", new Program("%r = call $V @later($V %q, $V %q)", 2.25)),
            Named.of("with more live than there are registers", new Program(manyLive(40), 2.25 * 41 + 1.5 * 820)));

    /** A chain of sums, which are then added up from the last back. */
    private static String manyLive(int count) {
        String up = IntStream.rangeClosed(1, count)
                .mapToObj(i -> "%%u%d = @vadd.qf32.mix(%%u%d, %%x)\n".formatted(i, i - 1))
                .collect(Collectors.joining());
        String down = IntStream.rangeClosed(1, count)
                .mapToObj(i -> "%%d%d = @vadd.qf32(%%d%d, %%u%d)\n".formatted(i, i - 1, count - i))
                .collect(Collectors.joining());
        return (up + down).replace("%u0", "%q").replace("%d0", "%u" + count) + "%r = @vconv.sf.qf32(%d" + count + ")";
    }

    @ParameterizedTest
    @FieldSource("PROGRAMS")
    void aQfloatIsConvertedBeforeItIsMoved(Program program) {
        String unconverted = compile(program.body(), Cpu.V75);

        assertThatThrownBy(() -> checkedResult(unconverted, Cpu.V79)).hasMessageContaining("hidden bits");
        for (Cpu cpu : List.of(Cpu.V79, Cpu.V81)) {
            assertThat(checkedResult(compile(program.body(), cpu), cpu)).isEqualTo(program.result());
        }
    }

    /** The product's exponent needs its ninth bit. Stored as it is, it would be read back as about 2^87. */
    @Test
    void whatIsStoredForOthersNeedsNoHiddenBits() {
        String body = """
                %tiny = @vmpy.qf32.sf(zeroinitializer, splat (i32 897581056))
                store volatile $V %tiny, ptr %p
                %back = load volatile $V, ptr %p
                %s = @vadd.qf32(%back, %q)
                %r = @vconv.sf.qf32(%s)""";

        assertThat(checkedResult(compile(body, Cpu.V79), Cpu.V79)).isEqualTo(2.25);
    }

    @ParameterizedTest
    @EnumSource(names = {"V79", "V81"})
    void exactProductsOnEitherSideOfACallKeepSubnormals(Cpu cpu) {
        String body = """
                %a = bitcast $V %x to <32 x float>
                %b = fmul <32 x float> %a, splat (float 0x36B0000000000000)
                store volatile <32 x float> %b, ptr %p
                call void @g()
                %c = fmul <32 x float> %b, splat (float 0x47D4000000000000)
                %r = bitcast <32 x float> %c to $V""";
        String assembly = compile(body, cpu);

        assertThat(assembly).containsPattern("vmpy\\(v\\d+\\.qf32,v\\d+\\.qf32\\)");
        assertThat(checkedResult(assembly, cpu)).isEqualTo(1.5f * 0x1p-148f * 0x1.4p126f);
    }

    @Test
    void whatNeedsNoMoveStaysInQfloat() {
        assertThat(compile("%s = @vadd.qf32(%q, %q)\n%r = @vconv.sf.qf32(%s)", Cpu.V81))
                .containsPattern("vadd\\(v\\d+\\.qf32,v\\d+\\.qf32\\)");
    }

    @Test
    void anArgumentThatMayAlsoBeOtherBitsIsRefused() {
        String body = """
                %c = icmp eq i32 %n, 5
                %either = select i1 %c, $V %q, $V %x
                call void @g()
                %r = call $V @later($V %x, $V %either)""";

        assertThatThrownBy(() -> compile(body, Cpu.V79))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("hidden bits of a v79 qfloat");
    }

    private static String compile(String body, Cpu cpu) {
        Set<String> declarations = new HashSet<>();
        String text = Pattern.compile("@(v[\\w.]+)\\((.*)\\)")
                .matcher(MODULE.replace("BODY", body))
                .replaceAll(call -> {
                    String name = "\\$V @llvm.hexagon.V6." + call.group(1) + ".128B(";
                    declarations.add(
                            "declare " + name.substring(1) + call.group(2).replaceAll("[^,]+", "\\$V") + ")\n");
                    return "call " + name + "\\$V " + call.group(2).replace(", ", ", \\$V ") + ")";
                });
        return Compiler.standard()
                .withPasses(List.of())
                .withTarget(TargetOverride.of(new Target(cpu, 128)))
                .toAssembly(new Source("f.ll", (text + String.join("", declarations)).replace("$V", "<32 x i32>")));
    }

    private static double checkedResult(String assembly, Cpu cpu) {
        Simulator simulator = new Setup()
                .target(TargetOverride.of(new Target(cpu, 128)))
                .add(new Source("f.s", assembly))
                .load()
                .check(Check.BOUNDS);
        byte[] bytes = new byte[128];
        IntStream.range(0, 32).forEach(lane -> Lanes.SF.setBits(bytes, lane, Float.floatToIntBits(1.5f)));
        Buffer buffer = simulator.buffer("p", bytes, 0);
        simulator.call("f", buffer, 5);
        return Float.intBitsToFloat((int) Lanes.SF.bits(buffer.bytes(), 0));
    }
}
