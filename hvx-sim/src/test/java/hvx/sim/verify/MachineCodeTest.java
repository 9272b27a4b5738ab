package hvx.sim.verify;

import static hvx.sim.api.Verification.Outcome.DIFFERENT;
import static hvx.sim.api.Verification.Outcome.SAME;
import static hvx.sim.api.Verification.Outcome.UNDECIDED;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.core.api.Assembly;
import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import hvx.testkit.Kernels;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Candidates in assembly and as objects. */
class MachineCodeTest {
    private static final Pair COPY = Pair.assembly("""
            define void @f(ptr noalias %out, ptr noalias %in) {
              %v = load $V, ptr %in, align 1
              store $V %v, ptr %out, align 1
              ret void
            }
            """, """
            f: { r2 = add(r1,#127); r3 = add(r0,#127); v0 = vmem(r1+#0); q0 = vsetq(r0) }
               { v1 = vmem(r2+#0) }
               { v0 = valign(v1,v0,r1) }
               { v0 = vlalign(v0,v0,r0) }
               { if (!q0) vmem(r0+#0) = v0 }
               { if (q0) vmem(r3+#0) = v0 }
               jumpr r31
            """);

    private static final Pair CALLS = Pair.assembly("""
            declare i64 @other(i32, $V)
            define i32 @f(i32 %x, $V %v) {
              %r = call i64 @other(i32 7, $V %v)
              %low = trunc i64 %r to i32
              %sum = add i32 %low, %x
              ret i32 %sum
            }
            """, """
            f: allocframe(#8)
               memw(r29+#0) = r16
               { r16 = r0; r0 = #7 }
               call other
               r0 = add(r0,r16)
               r16 = memw(r29+#0)
               dealloc_return
            """);

    @Test
    void aRealignedCopyPassesAsTextAndAsAnObject() {
        byte[] elf = Assembly.assemble(new Source("out.s", COPY.candidate()), TargetOverride.NONE);

        COPY.is(SAME);
        Pair.expect(COPY.verifier().verify(Pair.source("in.ll", COPY.input()), Candidate.object("out.o", elf)), SAME);
    }

    @Test
    void aLoadOfTheNextBlockIsNamed() {
        COPY.with("add(r1,#127)", "add(r1,#128)")
                .is(DIFFERENT, "vector load .* touches the block at .*%in\\+128", "at fault: out.s:2:.*v1 = vmem");
    }

    @Test
    void aStoreWithAnEmptyMaskTouchesItsBlock() {
        COPY.with("add(r0,#127)", "add(r0,#128)").is(DIFFERENT, "vector store .* touches the block", "out.s:6");
    }

    @Test
    void anUnmaskedEdgeIsAWriteTooMany() {
        COPY.with("if (!q0) vmem", "vmem").is(DIFFERENT, "which the input does not write", "out.s:5");
    }

    @Test
    void aCallIsPlayedWithItsArgumentsAndResult() {
        CALLS.is(SAME);
        CALLS.with("#7", "#8").is(DIFFERENT, "argument 0 of other differs");
        CALLS.with("r0 = #7", "r0 = #7; v0 = v1").is(DIFFERENT, "argument 1 of other differs");
    }

    @Test
    void theAbiIsHeld() {
        CALLS.with("r16 = memw(r29+#0)", "nop").is(DIFFERENT, "does not preserve r16");
        CALLS.with("r16", "r6").is(DIFFERENT, "the result differs");
        CALLS.with("r29+#0", "r29+#16").is(DIFFERENT, "in its caller's frame");
    }

    @Test
    void aNarrowArgumentIsExtendedOnlyAsItsAttributeSays() {
        String widen = "define i32 @f(i8 ATTRIBUTE %x) {\n%r = sext i8 %x to i32\nret i32 %r\n}\n";

        Pair.assembly(widen.replace("ATTRIBUTE", "signext"), "f: jumpr r31").is(SAME);
        Pair.assembly(widen.replace("ATTRIBUTE", ""), "f: jumpr r31").is(DIFFERENT);
    }

    @Test
    void variablesAreSharedByTheirSymbols() {
        Pair sum = Pair.assembly("""
                @own = global i32 5
                @outside = external global i32
                define void @f() {
                  %a = load i32, ptr @own
                  %b = load i32, ptr @outside
                  %sum = add i32 %a, %b
                  store i32 %sum, ptr @own
                  ret void
                }
                """, """
                f: r0 = memw(##own)
                   r1 = memw(##outside)
                   r0 = add(r0,r1)
                   memw(##own) = r0
                   jumpr r31
                .data
                own: .word 5
                """);

        sum.is(SAME);
        sum.with(".word 5", ".word 6").is(DIFFERENT, "@own\\+0");
    }

    @Test
    void aFaultIsADifferenceAndARunawayIsUndecided() {
        Pair load = Pair.assembly(
                "define i32 @f(ptr %p) {\n%r = load i32, ptr %p, align 1\nret i32 %r\n}\n",
                "f: r0 = memw(r0+#0)\njumpr r31");

        load.is(DIFFERENT, "the candidate faults");
        load.with("r0 = memw(r0+#0)", "jump f").is(UNDECIDED, "limit of 400000 packets");
    }

    @Test
    void aLoopThatNoTrialReachesIsNoPass() {
        Pair.assembly("define i32 @f(i32 %n) {\nret i32 %n\n}\n", """
                        f: p0 = cmp.gt(r0,r0)
                           if (!p0) jumpr r31
                           loop0(1f,#4)
                        1: { v0 = vmem(r29+#0) }:endloop0
                           jumpr r31
                        """)
                .is(UNDECIDED, "no trial reached the candidate's vector loop at out.s:4");
    }

    @Test
    void aDroppedQfloatConversionIsWithinTheTolerance() {
        Pair fused = Pair.assembly("""
                declare $V @llvm.hexagon.V6.vmpy.qf32.sf.128B($V, $V)
                declare $V @llvm.hexagon.V6.vadd.sf.128B($V, $V)
                declare $V @llvm.hexagon.V6.vconv.sf.qf32.128B($V)
                define $V @f($V %x, $V %y) {
                  %q = call $V @llvm.hexagon.V6.vmpy.qf32.sf.128B($V %x, $V %x)
                  %square = call $V @llvm.hexagon.V6.vconv.sf.qf32.128B($V %q)
                  %sum = call $V @llvm.hexagon.V6.vadd.sf.128B($V %square, $V %y)
                  %r = call $V @llvm.hexagon.V6.vconv.sf.qf32.128B($V %sum)
                  ret $V %r
                }
                """, """
                f: v0.qf32 = vmpy(v0.sf,v0.sf)
                   v0.qf32 = vadd(v0.qf32,v1.sf)
                   v0.sf = v0.qf32
                   jumpr r31
                """);

        fused.is(SAME, "compared within an error bound");
        fused.checkedBy(verifier -> verifier.withTolerance(0)).is(DIFFERENT);
        fused.with("vadd", "vsub").is(DIFFERENT, "the result differs");
    }

    @Test
    void aCandidateWithoutTheFunctionIsBadInput() {
        assertThatThrownBy(COPY.with("f:", "g:")::verify)
                .isInstanceOf(InputException.class)
                .hasMessageContaining("defines none of the functions");
    }

    @Test
    void theFaultsOfLlvmsAlignerAreFound(@TempDir Path folder) throws IOException {
        Pair.expect(afterLlc("stencil_any_base", folder, "-O2"), DIFFERENT, "touches the block", "at fault: .*= vmem");
        Pair.expect(afterLlc("stencil_any_base", folder, "-hvc-va=0"), SAME);
        Pair.expect(afterLlc("hvx_add_saturate", folder, "-O2"), DIFFERENT, "it is stored.*= vmem");
        Pair.expect(afterLlc("hvx_add_saturate", folder, "-hvc-va=0"), SAME);
        Pair.expect(afterLlc("subvector_store_page_end", folder, "-O2"), DIFFERENT, "vector store .* touches");
    }

    private static Verification afterLlc(String kernel, Path folder, String flag) throws IOException {
        Source source = new Source(kernel, Kernels.named(kernel).ir());
        Path object = folder.resolve("out.o");
        OutsideTool.named("llc-22")
                .run(
                        "-mtriple=hexagon",
                        "-mcpu=hexagonv66",
                        "-mattr=+hvxv66,+hvx-length128b",
                        "-filetype=obj",
                        flag,
                        Files.writeString(folder.resolve("in.ll"), source.text()),
                        "-o",
                        object);
        return Verifier.standard().verify(source, Candidate.object("out.o", Files.readAllBytes(object)));
    }
}
