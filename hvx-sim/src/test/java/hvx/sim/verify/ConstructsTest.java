package hvx.sim.verify;

import static hvx.sim.api.Verification.Outcome.DIFFERENT;
import static hvx.sim.api.Verification.Outcome.SAME;
import static hvx.sim.api.Verification.Outcome.UNDECIDED;

import org.junit.jupiter.api.Test;

/** The rarer things that the back end compiles can be run on both sides. */
class ConstructsTest {
    private static final String MUSL = "target triple = \"hexagon-unknown-linux-musl\"\n";
    private static final String VARIADIC = """
            define i32 @f(i32 %named, ...) {
              %list = alloca [3 x ptr]
              %copy = alloca [3 x ptr]
              call void @llvm.va_start.p0(ptr %list)
              %a = va_arg ptr %list, i64
              call void @llvm.va_copy.p0(ptr %copy, ptr %list)
              %b = va_arg ptr %copy, i64
              %c = va_arg ptr %copy, i32
              call void @llvm.va_end.p0(ptr %list)
              %low = trunc i64 %a to i32
              %r = sub i32 %c, %low
              ret i32 %r
            }
            declare void @llvm.va_start.p0(ptr)
            declare void @llvm.va_copy.p0(ptr, ptr)
            declare void @llvm.va_end.p0(ptr)
            """;

    @Test
    void callbacks() {
        Pair twice = Pair.assembly("""
                define i32 @f(ptr %callback, i32 %x) {
                  %y = call i32 %callback(i32 %x)
                  %z = call i32 %callback(i32 %y)
                  ret i32 %z
                }
                """, """
                f: allocframe(#8)
                   { memw(r29+#0) = r0; r2 = r0; r0 = r1 }
                   callr r2
                   r2 = memw(r29+#0)
                   deallocframe
                   jumpr r2
                """);

        twice.is(SAME);
        twice.with("r0 = r1", "r0 = add(r1,#1)").is(DIFFERENT, "argument 0 of \\*0x\\w+ differs");
    }

    @Test
    void structuresThatArePassedByValue() {
        Pair pass = Pair.assembly("""
                declare void @g(ptr byval([2 x i32]) align 8)
                define void @f(ptr %p) {
                  call void @g(ptr byval([2 x i32]) align 8 %p)
                  ret void
                }
                """, """
                f: allocframe(#8)
                   r1:0 = memd(r0+#0)
                   memd(r29+#0) = r1:0
                   call g
                   dealloc_return
                """);

        pass.is(SAME);
        pass.with("memd(r29+#0) = r1:0", "memw(r29+#0) = r0").is(DIFFERENT, "argument 0 of g differs");
    }

    @Test
    void unnamedArguments() {
        Pair inRegisters = Pair.assembly(MUSL + VARIADIC, "f: r0 = memw(r29+#0)\nr0 = sub(r0,r2)\njumpr r31\n");
        Pair onStack =
                Pair.assembly(VARIADIC, "f: r2 = memw(r29+#0)\nr0 = memw(r29+#16)\nr0 = sub(r0,r2)\njumpr r31\n");

        inRegisters.is(SAME);
        inRegisters.with("r0,r2", "r0,r1").is(DIFFERENT);
        onStack.is(SAME);
        onStack.with("#16", "#12").is(DIFFERENT);
    }

    @Test
    void unnamedArgumentsWithinTheModule() {
        String start = "define i32 @g(i64 %a, i32 %c) {\n";
        String caller = start + "%r = call i32 (i32, ...) @f(i32 0, i64 %a, i64 5, i32 %c)\nret i32 %r\n}\n";
        String direct = start + "%low = trunc i64 %a to i32\n%r = sub i32 %c, %low\nret i32 %r\n}\n";

        Pair.of(MUSL + VARIADIC + caller, direct).is(SAME);
        Pair.of(VARIADIC + caller, direct).is(SAME);
    }

    @Test
    void stepVectors() {
        Pair.of("""
                define <4 x i8> @f() {
                  %r = call <4 x i8> @llvm.stepvector.v4i8()
                  ret <4 x i8> %r
                }
                declare <4 x i8> @llvm.stepvector.v4i8()
                """, "define <4 x i8> @f() {\nret <4 x i8> <i8 0, i8 1, i8 2, i8 3>\n}\n")
                .is(SAME);
    }

    @Test
    void aNarrowFusedSumIsRoundedOnce() {
        // The product is halfway between 0xR3F90 and 0xR3F91, and the tiny term decides.
        Pair.of("""
                define bfloat @f() {
                  %r = call bfloat @llvm.fma.bf16(bfloat 1.0625, bfloat 1.0625, bfloat 0xR0080)
                  ret bfloat %r
                }
                declare bfloat @llvm.fma.bf16(bfloat, bfloat, bfloat)
                """, "define bfloat @f() {\nret bfloat 0xR3F91\n}\n").is(SAME);
    }

    @Test
    void circularAndBitReversedAddressing() {
        Pair walk = Pair.assembly("""
                define ptr @f(ptr %start) {
                  %last = getelementptr i8, ptr %start, i32 18
                  %both = call { i32, ptr } @llvm.hexagon.L2.loadrh.pci(ptr %last, i32 4, i32 20, ptr %start)
                  %value = extractvalue { i32, ptr } %both, 0
                  %wrapped = extractvalue { i32, ptr } %both, 1
                  %r = call ptr @llvm.hexagon.S2.storerf.pbr(ptr %wrapped, i32 %value, i32 64)
                  ret ptr %r
                }
                declare { i32, ptr } @llvm.hexagon.L2.loadrh.pci(ptr, i32, i32, ptr)
                declare ptr @llvm.hexagon.S2.storerf.pbr(ptr, i32, i32)
                """, """
                f: r1 = memh(r0+#18)
                   r0 = add(r0,#2)
                   r2 = #64
                   m0 = r2
                   memh(r0++m0:brev) = r1.h
                   jumpr r31
                """);

        walk.is(SAME);
        walk.with("r1 = memh", "r1 = memuh").is(DIFFERENT);
    }

    @Test
    void registerVariables() {
        Pair count = Pair.assembly("""
                define void @f() {
                  %old = call i32 @llvm.read_register.i32(metadata !0)
                  %new = add i32 %old, 3
                  call void @llvm.write_register.i32(metadata !0, i32 %new)
                  ret void
                }
                declare i32 @llvm.read_register.i32(metadata)
                declare void @llvm.write_register.i32(metadata, i32)
                !0 = !{!"r19"}
                """, "f: r19 = add(r19,#3)\njumpr r31\n");

        count.is(SAME);
        count.with("#3", "#4").is(DIFFERENT);
        count.with("jumpr", "r18 = #0\njumpr").is(DIFFERENT, "does not preserve r18");
    }

    @Test
    void comparisonsOfMemory() {
        Pair compare = Pair.assembly("""
                declare i32 @memcmp(ptr, ptr, i32)
                define i32 @f(ptr %a, ptr %b) {
                  %r = call i32 @memcmp(ptr %a, ptr %b, i32 5)
                  ret i32 %r
                }
                """, "f: r2 = #5\njump memcmp\n");

        compare.is(SAME);
        compare.with("#5", "#1").is(DIFFERENT);
    }

    @Test
    void inlineAssembly() {
        String input = """
                define i32 @f(ptr %p, i64 %x) {
                  %r = call i32 asm "$0 = add(${2:H},#$3)\\0A{ $0 = memw($1); memw($4+#4) = $0 }", "=&r,*m,r,i,r,~{memory}"(ptr elementtype(i32) %p, i64 %x, i32 9, ptr %p)
                  ret i32 %r
                }
                """;
        Pair pair = Pair.assembly(input, "f: r1 = add(r3,#9)\nmemw(r0+#4) = r1\nr0 = memw(r0+#0)\njumpr r31\n");

        pair.is(SAME);
        pair.with("(r3,", "(r2,").is(DIFFERENT, "memory differs");
        Pair.assembly(input.replace("${2:H}", "r19"), pair.candidate()).is(UNDECIDED, "without declaring it");
        Pair.assembly(input.replace("${2:H}", "sp"), pair.candidate()).is(UNDECIDED, "cannot run inline assembly");
    }
}
