package hvx.codegen.qfloat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import hvx.codegen.api.Compiler;
import hvx.core.api.Cpu;
import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.sim.api.Buffer;
import hvx.sim.api.Lanes;
import hvx.sim.api.Setup;
import hvx.sim.api.Simulator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Each body has {@code %x}, with 1.5 in every lane, and makes {@code %r}. {@code %n} is 5. */
class HiddenBitsTest {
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
        String assembly = compile(program.body(), Cpu.V79);

        assertThat(movesRawQfloat(compile(program.body(), Cpu.V75))).isTrue();
        assertThat(movesRawQfloat(assembly)).as(assembly).isFalse();
        assertThat(resultOnV75(assembly)).isCloseTo(program.result(), within(program.result() * 1e-5));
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
                            "declare " + name.substring(1) + call.group(2).replaceAll("%\\w+", "\\$V") + ")\n");
                    return "call " + name + call.group(2).replace("%", "\\$V %") + ")";
                });
        return Compiler.standard()
                .withPasses(List.of())
                .withTarget(TargetOverride.of(new Target(cpu, 128)))
                .toAssembly(new Source("f.ll", (text + String.join("", declarations)).replace("$V", "<32 x i32>")));
    }

    /** Reads {@code f} from the top down. A packet's sources are those from before it, unless they are {@code .new}. */
    private static boolean movesRawQfloat(String assembly) {
        Set<String> raw = new HashSet<>();
        for (String packet : assembly.substring(0, assembly.indexOf("\ng:"))
                .replaceAll("//.*", "")
                .split("}", -1)) {
            boolean moves = matches("= (v\\d+)\\s", packet).stream().anyMatch(read -> raw.contains(read.group(1)));
            for (MatchResult write : matches("(v\\d+)(\\.\\w+)? = ", packet)) {
                raw.remove(write.group(1));
                if (".qf32".equals(write.group(2))) {
                    raw.add(write.group(1));
                }
            }
            if (moves || matches("= (v\\d+)\\.new", packet).stream().anyMatch(read -> raw.contains(read.group(1)))) {
                return true;
            } else if (packet.contains("call ")) {
                raw.clear();
            }
        }
        return false;
    }

    private static List<MatchResult> matches(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results().toList();
    }

    private static double resultOnV75(String assembly) {
        Simulator simulator = new Setup()
                .target(TargetOverride.of(new Target(Cpu.V75, 128)))
                .add(new Source("f.s", assembly))
                .load();
        byte[] bytes = new byte[128];
        Lanes.SF.setBits(bytes, 0, Float.floatToIntBits(1.5f));
        Buffer buffer = simulator.buffer("p", bytes, 0);
        simulator.call("f", buffer, 5);
        return Float.intBitsToFloat((int) Lanes.SF.bits(buffer.bytes(), 0));
    }
}
