package hvx.codegen.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.codegen.api.Compiler;
import hvx.core.api.Source;
import hvx.sim.api.Simulator;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An operation that marks USR does so just where the program runs it. */
class StickyFlagsTest {
    private static final int FLAGS = 0x3f;

    /** Each shape tempts another pass: a select, a guarded store, a hoist over an exit or out of a loop, and a sink. */
    private static final String SHAPES = """
            define i64 @diamond(i64 %a, i32 %b, i1 %runs, ptr %p) {
            top:
              br i1 %runs, label %work, label %join
            work:
              WORK
              br label %join
            join:
              %all = phi i64 [ %r, %work ], [ 0, %top ]
              ret i64 %all
            }
            define void @stored(i64 %a, i32 %b, i1 %runs, ptr %p) {
              br i1 %runs, label %work, label %join
            work:
              WORK
              store i64 %r, ptr %p
              br label %join
            join:
              ret void
            }
            define void @afterExit(i64 %a, i32 %b, i1 %runs, ptr %p) {
              %old = load volatile i32, ptr %p
              %never = icmp eq i32 %old, 77
              %go = xor i1 %runs, %never
              br i1 %go, label %work, label %out, !prof !{!"branch_weights", i32 99, i32 1}
            work:
              WORK
              store volatile i64 %r, ptr %p
              ret void
            out:
              ret void
            }
            define void @inLoop(i64 %a, i32 %b, i1 %runs, ptr %p) {
            top:
              br label %loop
            loop:
              %i = phi i32 [ 0, %top ], [ %next, %latch ]
              br i1 %runs, label %work, label %latch
            work:
              WORK
              store volatile i64 %r, ptr %p
              br label %latch
            latch:
              %next = add i32 %i, 1
              %more = icmp ult i32 %next, 5
              br i1 %more, label %loop, label %out
            out:
              ret void
            }
            define void @usedSeldom(i64 %a, i32 %b, i1 %runs, ptr %p) {
              WORK
              br i1 %runs, label %use, label %out
            use:
              store volatile i64 %r, ptr %p
              br label %out
            out:
              ret void
            }
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%r = call i64 @llvm.hexagon.S2.vcrotate(i64 %a, i32 %b)",
                "%r = call i64 @llvm.hexagon.S2.vcnegh(i64 %a, i32 %b)",
                "%r = call i64 @llvm.hexagon.A2.vaddhs(i64 %a, i64 %a)",
                "%w = call i32 @llvm.hexagon.S5.asrhub.rnd.sat.goodsyntax(i64 %a, i32 2)\n%r = zext i32 %w to i64",
                "%f = call double @llvm.hexagon.F2.conv.d2df(i64 %a)\n%r = bitcast double %f to i64",
                "%f = sitofp i64 %a to double\n%r = bitcast double %f to i64",
                "%f = bitcast i32 %b to float\n%g = fmul float %f, %f\n%w = bitcast float %g to i32\n%r = zext i32 %w to i64"
            })
    void marksTheRegisterOnlyOnItsOwnPath(String work) {
        Simulator simulator = compile(SHAPES.replace("WORK", work));
        for (String function : new String[] {"diamond", "stored", "afterExit", "inLoop"}) {
            assertThat(flags(simulator, function, 0)).as(function).isZero();
            assertThat(flags(simulator, function, 1)).as(function).isNotZero();
        }
        assertThat(flags(simulator, "usedSeldom", 0)).isNotZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "call void asm sideeffect \"usr = $0\", \"r\"(i32 0)\n"
                        + "%again = call i64 @llvm.hexagon.S2.vcnegh(i64 %a, i32 %b)\nstore i64 %again, ptr %p"
            })
    void anIntrinsicIsNeitherDroppedNorShared(String rest) {
        Simulator simulator = compile("""
                define void @f(i64 %%a, i32 %%b, i1 %%runs, ptr %%p) {
                  %%r = call i64 @llvm.hexagon.S2.vcnegh(i64 %%a, i32 %%b)
                  %s
                  ret void
                }
                """.formatted(rest));
        assertThat(flags(simulator, "f", 0)).isEqualTo(1);
    }

    private static Simulator compile(String text) {
        return Simulator.assemble(Compiler.standard().withPasses(List.of()).toAssembly(new Source("flags.ll", text)));
    }

    private static int flags(Simulator simulator, String function, int runs) {
        simulator
                .set("usr", 0)
                .call(
                        function,
                        0x8000_8000_8000_8001L,
                        0x7f7f_ffff,
                        runs,
                        simulator.buffer(function + runs, new byte[8], 0));
        return simulator.register("usr")[0] & FLAGS;
    }
}
