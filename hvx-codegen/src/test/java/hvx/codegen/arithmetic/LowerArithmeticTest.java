package hvx.codegen.arithmetic;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.codegen.pass.Lowered;
import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.check.IrChecker;
import hvx.core.text.IrReader;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the pass chooses, and what it leaves alone. */
class LowerArithmeticTest {
    private static final Target TARGET = new Target(Cpu.V68, 128);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            32  | i32 | %r = udiv $T %a, splat (i32 8)                                 | shifts
            32  | i32 | %r = sdiv $T %a, splat (i32 10)                                | a multiply by a fraction
            32  | i32 | %r = udiv $T %a, splat (i32 -5)                                | one comparison
            64  | i16 | %r = urem $T %a, splat (i16 10)                                | a multiply by a short fraction
            128 | i16 | %x = and $T %a, splat (i16 255); %r = udiv $T %x, splat (i16 3) | a multiply within the lane
            64  | i16 | %x = and $T %a, splat (i16 7); %r = urem $T %x, splat (i16 9)  | always the smaller
            32  | i32 | %r = udiv $T %a, %b                                            | 3-step long division in 32-bit
            32  | i32 | %x = lshr $T %a, splat (i32 21); %r = udiv $T %x, %b           | 1-step long division in 32-bit
            32  | i32 | %q = udiv $T %a, %b; %m = urem $T %a, %b; %r = add $T %q, %m   | shares the work
            32  | i64 | %x = lshr $T %a, splat (i64 48); %y = lshr $T %b, splat (i64 50); %r = sdiv $T %x, %y | in 16-bit lanes
            128 | i32 | %x = and $T %a, splat (i32 255); %r = sdiv $T %x, %s           | exact reciprocal in 16-bit lanes
            32  | i64 | %x = lshr $T %a, splat (i64 40); %r = urem $T %x, %b           | in 32-bit lanes
            32  | i64 | %r = udiv $T %a, %b                                            | left to scalar code
            32  | i64 | %r = srem $T %a, splat (i64 -1024)                             | shifts
            """)
    void choosesByTheOperands(int lanes, String element, String body, String remark) {
        assertThat(String.join(
                        "\n",
                        ArrayLoops.loop(lanes, element, body.replace(';', '\n'), TARGET)
                                .remarks()))
                .contains(remark);
    }

    @ParameterizedTest
    @CsvSource({"i32, i32 %d, sdiv, ctlz", "i8, i8 %d, urem, vlutvvb", "float, float %d, fdiv, vmpyhvsrs"})
    void preparesAnInvariantDivisorOnceAheadOfItsLoops(
            String element, String parameter, String opcode, String preparation) {
        String loop = """
                $B:
                  %i$B = phi i32 [0, %$A], [%next$B, %$B]
                  %p$B = getelementptr <32 x $E>, ptr %p, i32 %i$B
                  %x$B = load <32 x $E>, ptr %p$B
                  %q$B = $O <32 x $E> %x$B, %all
                  store <32 x $E> %q$B, ptr %p$B
                  %next$B = add i32 %i$B, 1
                  %more$B = icmp ult i32 %next$B, 3
                  br i1 %more$B, label %$B, label %$C
                """;
        String text = """
                define void @f(ptr %p, $P, i1 %skip) {
                entry:
                  %one = insertelement <32 x $E> poison, $P, i32 0
                  %all = shufflevector <32 x $E> %one, <32 x $E> poison, <32 x i32> zeroinitializer
                  br i1 %skip, label %done, label %ahead
                ahead:
                  br label %first
                """
                + loop.replace("$A", "ahead").replace("$B", "first").replace("$C", "second")
                + loop.replace("$A", "first").replace("$B", "second").replace("$C", "done")
                + "done:\n  ret void\n}\n";
        Lowered lowered = ArrayLoops.lower(
                text.replace("$E", element).replace("$P", parameter).replace("$O", opcode), TARGET);

        String[] parts = lowered.output().split("ahead:|first:|done:", -1);
        assertThat(parts[0] + parts[2]).doesNotContain(preparation);
        assertThat(parts[1]).contains(preparation);
        ArrayLoops.verify(lowered, 20);
    }

    @Test
    void preparesAfterAnInvokeThatMadeTheDivisor() {
        Lowered lowered = ArrayLoops.lower("""
                declare <32 x i32> @g()
                declare i32 @personality(...)
                define <32 x i32> @f(<32 x i32> %a, i1 %again) personality ptr @personality {
                entry:
                  %d = invoke <32 x i32> @g() to label %loop unwind label %failed
                loop:
                  %q = udiv <32 x i32> %a, %d
                  br i1 %again, label %loop, label %done
                done:
                  ret <32 x i32> %q
                failed:
                  %caught = landingpad { ptr, i32 } cleanup
                  resume { ptr, i32 } %caught
                never:
                  %self = udiv <32 x i32> %self, %a
                  ret <32 x i32> %self
                }
                """, TARGET);

        IrChecker.check(IrReader.read(new Source("out.ll", lowered.output())));
        assertThat(lowered.remarks()).containsExactly("udiv of <32 x i32>: 3-step long division in 32-bit lanes");
    }

    @Test
    void dividesPromotedBytesAsBytes() {
        Lowered lowered = ArrayLoops.loop(128, "i8", """
                %odd = or $T %b, splat (i8 1)
                %x = sext $T %a to <128 x i32>
                %y = sext $T %odd to <128 x i32>
                %q = sdiv <128 x i32> %x, %y
                %r = trunc <128 x i32> %q to $T""", TARGET);

        assertThat(lowered.output()).doesNotContain("sext", "zext", "trunc");
        assertThat(ArrayLoops.run(lowered, 8, new long[] {-128, -128, 100}, new long[] {-1, 3, -7}))
                .containsExactly(128, 256 - 42, 256 - 14);
    }

    @Test
    void narrowsAWeightedSumOfBytes() {
        Lowered lowered = ArrayLoops.loop(128, "i8", """
                %x = zext $T %a to <128 x i32>
                %y = zext $T %b to <128 x i32>
                %u = mul nuw <128 x i32> %x, splat (i32 77)
                %v = mul nuw <128 x i32> %y, splat (i32 150)
                %w = add <128 x i32> %u, %v
                %z = ashr <128 x i32> %w, splat (i32 8)
                %r = trunc <128 x i32> %z to $T""", TARGET);

        assertThat(lowered.output())
                .contains("mul <128 x i16>", "lshr <128 x i16>")
                .doesNotContain("to <128 x i32>");
        ArrayLoops.verify(lowered, 10);
    }

    @Test
    void dropsAPromiseAboutBitsThatNarrowingChanges() {
        Lowered lowered = ArrayLoops.loop(128, "i32", """
                %byte = trunc $T %a to <128 x i8>
                %x = sext <128 x i8> %byte to $T
                %y = mul $T %x, splat (i32 1024)
                %z = and $T %y, splat (i32 -16711681)
                %low = and $T %b, splat (i32 16711680)
                %w = or disjoint $T %z, %low
                %r = and $T %w, splat (i32 65535)""", TARGET);

        assertThat(lowered.output()).contains("mul <128 x i16>").doesNotContain("disjoint");
        ArrayLoops.verify(lowered, 10);
    }

    @Test
    void foldsIntoASelectOfFloats() {
        Lowered lowered = ArrayLoops.loop(32, "float", """
                %c = fcmp olt $T %a, %b
                %x = select <32 x i1> %c, $T splat (float 2.0), $T splat (float 8.0)
                %r = fdiv $T splat (float 1.0), %x""", TARGET);

        assertThat(lowered.output()).contains("splat (float 5.000000e-01), <32 x float> splat (float 1.250000e-01)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            load <3 x i8>, ptr %any, align 4          | load <4 x i8>, ptr %any, align 4
            load <3 x i16>, ptr %block, align 2       | load <4 x i16>, ptr %block, align 8
            load <8 x float>, ptr %block, align 4     | load <32 x float>, ptr %block, align 128
            load <3 x i8>, ptr %any, align 2          |
            load <8 x i32>, ptr %any, align 64        |
            load volatile <8 x i32>, ptr %block       |
            """)
    void widensALoadOnlyWithinItsAlignment(String load, String widened) {
        String text = "define void @f(ptr %any, ptr align 128 %block, ptr %out) {\n%x = " + load + "\nstore "
                + load.substring(load.indexOf('<'), load.indexOf(',')) + " %x, ptr %out, align 1\nret void\n}\n";
        Lowered lowered = ArrayLoops.lower(text, TARGET);

        assertThat(lowered.output()).contains(widened == null ? text : widened);
        ArrayLoops.verify(lowered, 10);
    }

    @Test
    void llcKeepsEverySequenceInVectorRegisters(@TempDir Path folder) throws IOException {
        StringBuilder module = new StringBuilder();
        for (String operation : List.of(
                "udiv <128 x i8>", "srem <64 x i16>", "sdiv <32 x i32>", "fdiv <32 x float>", "fdiv <64 x half>")) {
            String[] parts = operation.split(" ", 2);
            module.append("define %2$s @f%3$d(%2$s %%a, %2$s %%b) {\n%%r = %1$s %2$s %%a, %%b\nret %2$s %%r\n}\n"
                    .formatted(parts[0], parts[1], module.length()));
        }
        for (String name : List.of("sqrt", "floor")) {
            module.append("define $T @%s($T %%a) {\n%%r = call $T @llvm.%1$s.v32f32($T %%a)\nret $T %%r\n}\n"
                    .formatted(name)
                    .replace("$T", "<32 x float>"));
        }
        Path file = Files.writeString(
                folder.resolve("out.ll"),
                ArrayLoops.lower(ArrayLoops.declared(module.toString()), TARGET).output());

        String assembly = OutsideTool.named("llc-22")
                .run(
                        "-mtriple=hexagon",
                        "-mcpu=hexagonv68",
                        "-mattr=+hvxv68,+hvx-length128b,+hvx-qfloat",
                        file,
                        "-o",
                        "-");

        assertThat(assembly).contains("vlut32").doesNotContain("call ", "memw(r", "vextract");
    }
}
