package hvx.sim.verify;

import static hvx.sim.api.Verification.Outcome.DIFFERENT;
import static hvx.sim.api.Verification.Outcome.SAME;

import org.junit.jupiter.api.Test;

/** Right code that is unlike its input, each beside wrong code that must not pass for it. */
class FalseAlarmTest {
    @Test
    void aByteIsUpdatedAtomicallyThroughItsWord() {
        Pair toggle = Pair.assembly("""
                define void @f(ptr %p) {
                  %old = atomicrmw xor ptr %p, i8 -1 monotonic
                  ret void
                }
                """, """
                f: r1 = and(r0,#3)
                   r0 = and(r0,#-4)
                   r1 = asl(r1,#3)
                   r2 = #255
                   r2 = asl(r2,r1)
                   r3 = memw(r0+#0)
                again:
                   r3 = memw_locked(r0)
                   r3 = xor(r3,r2)
                   memw_locked(r0,p0) = r3
                   if (!p0) jump again
                   jumpr r31
                """);

        toggle.is(SAME);
        toggle.with("#255", "#511").is(DIFFERENT, "which the input does not write");
        toggle.with("memw_locked(r0,p0) = r3", "{ memw(r0+#0) = r3; p0 = cmp.eq(r0,r0) }")
                .is(DIFFERENT, "is not locked");
    }

    @Test
    void aStackAddressMayDifferInAnyForm() {
        Pair send = Pair.assembly("""
                declare void @start(i32, i32, i32)
                define void @f(ptr %out) {
                  %block = alloca [16 x i8], align 8
                  %address = ptrtoint ptr %block to i32
                  %hash = mul i32 %address, 12345
                  %bit = and i32 %address, 8
                  %end = getelementptr i8, ptr %block, i32 16
                  %last = ptrtoint ptr %end to i32
                  %length = sub i32 %last, %address
                  store i32 %address, ptr %out
                  call void @start(i32 %hash, i32 %bit, i32 %length)
                  ret void
                }
                """, """
                f: allocframe(#16)
                   memw(r0+#0) = r29
                   r0 = ##12345
                   r0 = mpyi(r0,r29)
                   r1 = and(r29,#8)
                   r2 = #16
                   call start
                   dealloc_return
                """);

        send.is(SAME);
        send.with("r2 = #16", "r2 = #12").is(DIFFERENT, "argument 2 of start differs");
    }

    @Test
    void soMayTheAddressOfAConstant() {
        Pair.assembly("""
                @text = private constant [3 x i8] c"hi\\00"
                define i32 @f(ptr %out) {
                  store i8 1, ptr %out
                  ret i32 ptrtoint (ptr @text to i32)
                }
                """, """
                f: memb(r0+#0) = #1
                   r0 = ##.Ltext
                   jumpr r31
                .section .rodata
                .Ltext: .asciz "hi"
                """).is(SAME);
    }

    @Test
    void aVolatileAccessThatNoRegisterFitsMayBeCut() {
        Pair copy = Pair.of("""
                define void @f(ptr noalias %out, ptr noalias %in) {
                  %v = load volatile <3 x i32>, ptr %in, align 8
                  store volatile <3 x i32> %v, ptr %out, align 8
                  ret void
                }
                """, """
                define void @f(ptr noalias %out, ptr noalias %in) {
                  %from = getelementptr i8, ptr %in, i32 8
                  %to = getelementptr i8, ptr %out, i32 8
                  %low = load volatile i64, ptr %in, align 8
                  %high = load volatile i32, ptr %from, align 8
                  store volatile i64 %low, ptr %out, align 8
                  store volatile i32 %high, ptr %to, align 8
                  ret void
                }
                """);

        copy.is(SAME);
        copy.with("load volatile", "load").is(DIFFERENT, "where the input comes to a volatile");
        Pair.of(copy.input().replace("<3 x i32>", "i64"), copy.candidate().replace("i64", "i32"))
                .is(DIFFERENT, "4-byte load .* where the input comes to a volatile or atomic 8-byte load");
    }

    @Test
    void accessesThatTypesKeepApartMayBeReordered() {
        String load = "%x = load i16, ptr %in, !tbaa !4\n";
        String store = "store i32 7, ptr %out, !tbaa !5\n";
        String function = """
                define i16 @f(ptr %out, ptr %in) {
                BODY ret i16 %x
                }
                !0 = !{!"Simple C/C++ TBAA"}
                !1 = !{!"omnipotent char", !0, i64 0}
                !2 = !{!"short", !1, i64 0}
                !3 = !{!"int", !1, i64 0}
                !4 = !{!2, !2, i64 0}
                !5 = !{!3, !3, i64 0}
                """;
        String input = function.replace("BODY", store + load);
        String reordered = function.replace("BODY", load + store);

        Pair.of(input, reordered).is(SAME);
        Pair.of(input.replace("!{!2, !2,", "!{!1, !1,"), reordered).is(DIFFERENT);
    }

    @Test
    void dataStaysAsItWasReadWhenALaterPointerLeadsThere() {
        Pair gather = Pair.twice("""
                define i32 @f(ptr noalias %rows) {
                entry:
                  br label %loop
                loop:
                  %i = phi i32 [0, %entry], [%next, %loop]
                  %sum = phi i32 [0, %entry], [%total, %loop]
                  %at = getelementptr ptr, ptr %rows, i32 %i
                  %row = load ptr, ptr %at
                  %far = getelementptr i8, ptr %row, i32 1048576
                  %x = load i32, ptr %far, align 1
                  %total = add i32 %sum, %x
                  %next = add i32 %i, 1
                  %more = icmp ult i32 %next, 8
                  br i1 %more, label %loop, label %exit
                exit:
                  ret i32 %total
                }
                """);

        gather.is(SAME);
        gather.with("add i32 %sum, %x", "xor i32 %sum, %x").is(DIFFERENT);
    }

    @Test
    void theLibraryGivesBothSidesTheSameNaN() {
        Pair.assembly("""
                declare float @ceilf(float)
                define i32 @f(i32 %payload) {
                  %bits = or i32 %payload, 2143289344
                  %nan = bitcast i32 %bits to float
                  %up = call float @ceilf(float %nan)
                  %result = bitcast float %up to i32
                  ret i32 %result
                }
                """, """
                f: r0 = or(r0,##2143289344)
                   jump ceilf
                """).checkedBy(verifier -> verifier.withTolerance(0)).is(SAME);
    }

    @Test
    void frozenPoisonMayHaveEitherSign() {
        Pair positive = Pair.assembly("""
                define i32 @f(i32 %n) {
                  %power = shl i32 1, %n
                  %any = freeze i32 %power
                  %above = icmp sgt i32 %any, 0
                  %result = zext i1 %above to i32
                  ret i32 %result
                }
                """, """
                f: r0 = lsl(#1,r0)
                   p0 = cmp.gt(r0,#0)
                   r0 = mux(p0,#1,#0)
                   jumpr r31
                """);

        positive.is(SAME);
        positive.with("cmp.gt(r0,#0)", "cmp.gt(r0,#1)").is(DIFFERENT);
    }
}
