package hvx.sim.verify;

import static hvx.sim.api.Verification.Outcome.DIFFERENT;
import static hvx.sim.api.Verification.Outcome.SAME;

import hvx.core.api.Cpu;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import org.junit.jupiter.api.Test;

/** For each clause of the memory contract, a candidate that keeps it and one that breaks it. */
class ContractTest {
    private static final Pair COPY = Pair.of("""
            define void @copy(ptr noalias %out, ptr noalias %in) {
              %v = load $V, ptr %in, align 4
              store $V %v, ptr %out, align 4
              ret void
            }
            """, """
            define void @copy(ptr noalias %out, ptr noalias %in) {
              %from = ptrtoint ptr %in to i32
              %in.last = getelementptr i8, ptr %in, i32 127
              %in.0 = call ptr @llvm.ptrmask.p0.i32(ptr %in, i32 -128)
              %in.1 = call ptr @llvm.ptrmask.p0.i32(ptr %in.last, i32 -128)
              %low = load $V, ptr %in.0, align 128
              %high = load $V, ptr %in.1, align 128
              %v = call $V @llvm.hexagon.V6.valignb.128B($V %high, $V %low, i32 %from)
              %to = ptrtoint ptr %out to i32
              %turned = call $V @llvm.hexagon.V6.vlalignb.128B($V %v, $V %v, i32 %to)
              %q = call <128 x i1> @llvm.hexagon.V6.pred.scalar2.128B(i32 %to)
              %out.last = getelementptr i8, ptr %out, i32 127
              call void @llvm.hexagon.V6.vS32b.nqpred.ai.128B(<128 x i1> %q, ptr %out, $V %turned)
              call void @llvm.hexagon.V6.vS32b.qpred.ai.128B(<128 x i1> %q, ptr %out.last, $V %turned)
              ret void
            }
            """);
    private static final String FIRST_STORE =
            "call void @llvm.hexagon.V6.vS32b.nqpred.ai.128B(<128 x i1> %q, ptr %out, $V %turned)";

    private static final String STORE_THEN_LOAD =
            "store $V zeroinitializer, ptr %p, align 1\n%v = load $V, ptr %q, align 1";
    private static final String LOAD_THEN_STORE =
            "%v = load $V, ptr %q, align 1\nstore $V zeroinitializer, ptr %p, align 1";

    private static final Pair CALLS = Pair.twice("""
            declare void @unknown(i32)
            define i32 @f(ptr %p, ptr %q) {
              store i8 1, ptr %p
              %before = load i32, ptr %q, align 1
              call void @unknown(i32 1)
              %after = load i32, ptr %q, align 1
              call void @unknown(i32 2)
              %r = sub i32 %after, %before
              ret i32 %r
            }
            """);
    private static final Pair VOLATILE = Pair.twice("""
            define void @f(ptr noalias %p, ptr noalias %q) {
              store volatile i8 1, ptr %p
              store volatile i8 2, ptr %p
              %v = load volatile i8, ptr %q
              ret void
            }
            """);

    @Test
    void aFaultSafeRealignmentPasses() {
        COPY.is(SAME);
    }

    @Test
    void aLoadOnTheWrongSideOfAStoreIsNamed() {
        String function =
                "define void @f(ptr %p, ptr %q, ptr noalias %r) {\nBODY\nstore $V %v, ptr %r, align 1\nret void\n}\n";
        String early = function.replace("BODY", LOAD_THEN_STORE);
        String late = function.replace("BODY", STORE_THEN_LOAD);

        Pair.of(late, early).is(DIFFERENT, "before it is stored, and the input only after: out.ll:2");
        Pair.of(early, late).is(DIFFERENT, "after it is stored, and the input only before: out.ll:3");
    }

    @Test
    void emptyAssemblyIsNoUnknownCall() {
        COPY.with("%from = ptrtoint ptr %in to i32", """
                        %plain = ptrtoint ptr %in to i32
                        call void asm sideeffect "", ""()
                        %from = call i32 asm sideeffect "", "=r,0"(i32 %plain)""").is(SAME);
    }

    @Test
    void aShiftOffByOneIsReportedWithAddressLaneValuesAndArguments() {
        COPY.with("%v = call", "%off = add i32 %from, 1\n%v = call")
                .with("i32 %from)", "i32 %off)")
                .is(
                        DIFFERENT,
                        "memory differs at 0x\\p{XDigit}{8} \\(%out\\+0\\), in lane 0 of the input's store: the input has"
                                + " 0x\\p{XDigit}{8}, the candidate 0x\\p{XDigit}{8}",
                        "at fault: out.ll:14:3: call void @llvm.hexagon.V6.vS32b.nqpred",
                        "the input's: in.ll:3:3: store",
                        "arguments: %out = 0x\\p{XDigit}{8}, %in = 0x");
    }

    @Test
    void aLoadOfOneBlockTooManyWhenAligned() {
        COPY.with("ptr %in, i32 127", "ptr %in, i32 128")
                .is(DIFFERENT, "vector load at .* touches the block at .*%in\\+128", "at fault: out.ll:7:3: %high");
    }

    @Test
    void aStoreWithAnEmptyMaskTouchesItsBlock() {
        COPY.with("ptr %out, i32 127", "ptr %out, i32 128")
                .is(DIFFERENT, "vector store at .* touches the block at .*%out\\+128", "at fault: out.ll:14:3");
    }

    @Test
    void blocksAreAsLongAsTheTargetsVectors() {
        Pair widened = Pair.twice("define i8 @f(ptr align 128 %p) {\n%v = load i8, ptr %p\nret i8 %v\n}\n")
                .with("ret i8", "%far = getelementptr i8, ptr %p, i32 64\n%w = load i8, ptr %far\nret i8");

        widened.is(SAME);
        widened.checkedBy(verifier -> verifier.withTarget(TargetOverride.of(new Target(Cpu.V66, 64))))
                .is(DIFFERENT, "touches the block");
    }

    @Test
    void aMissingEdgePredicate() {
        COPY.with(
                        FIRST_STORE,
                        "%b = call ptr @llvm.ptrmask.p0.i32(ptr %out, i32 -128)\nstore $V %turned, ptr %b, align 128")
                .is(DIFFERENT, "writes .*%out-\\d+\\), byte 0 of its store, which the input does not write");
    }

    @Test
    void anEdgeThatIsReadAndWrittenBack() {
        COPY.with(FIRST_STORE, """
                        %b = call ptr @llvm.ptrmask.p0.i32(ptr %out, i32 -128)
                        %old = load $V, ptr %b, align 128
                        %merged = call $V @llvm.hexagon.V6.vmux.128B(<128 x i1> %q, $V %old, $V %turned)
                        store $V %merged, ptr %b, align 128""").is(DIFFERENT, "which the input does not write");
    }

    @Test
    void aMissingStore() {
        COPY.with(FIRST_STORE, "").is(DIFFERENT, "the candidate has not written that byte");
    }

    @Test
    void aMaskThatDependsOnDataMayBeEmpty() {
        Pair.twice("""
                        define void @f(ptr noalias align 128 %out, ptr noalias %in) {
                          %v = load <128 x i8>, ptr %in, align 1
                          %m = icmp ugt <128 x i8> %v, splat (i8 100)
                          call void @llvm.masked.store.v128i8.p0(<128 x i8> %v, ptr align 128 %out, <128 x i1> %m)
                          ret void
                        }
                        """)
                .with(
                        "call void @llvm.masked.store.v128i8.p0(<128 x i8> %v, ptr align 128 %out, <128 x i1> %m)",
                        "%w = bitcast <128 x i8> %v to $V\n"
                                + "call void @llvm.hexagon.V6.vS32b.qpred.ai.128B(<128 x i1> %m, ptr %out, $V %w)")
                .is(DIFFERENT, "touches the block");
    }

    @Test
    void aLoadAheadOfALoopThatMayNotRun() {
        Pair.twice("""
                        define i8 @f(ptr %p, i32 %n) {
                        entry:
                          %none = icmp eq i32 %n, 0
                          br i1 %none, label %empty, label %some
                        some:
                          %v = load i8, ptr %p
                          ret i8 %v
                        empty:
                          ret i8 0
                        }
                        """)
                .with("%none =", "%early = load i8, ptr %p\n%none =")
                .is(DIFFERENT, "touches the block", "%n = 0");
    }

    @Test
    void aLoadMovedPastAStoreThatMayAliasIt() {
        reordered("ptr %p, ptr %q", "", "").is(DIFFERENT, "the result differs in lane \\d+");
    }

    @Test
    void noaliasAndScopesAllowTheMove() {
        reordered("ptr noalias %p, ptr %q", "", "").is(SAME);
        reordered("ptr %p, ptr %q", ", !noalias !2", ", !alias.scope !2").is(SAME, "discarded: [1-9]\\d* with");
    }

    @Test
    void anInPlaceCallIsTried() {
        Pair.twice("define i1 @f(ptr %p, ptr %q) {\n%same = icmp eq ptr %p, %q\nret i1 %same\n}\n")
                .with("ret i1 %same", "ret i1 false")
                .is(DIFFERENT, "%p = (0x\\w+), %q = \\1");
    }

    @Test
    void volatileAccessesKeepTheirNumberAndOrder() {
        VOLATILE.is(SAME);
        VOLATILE.with("store volatile i8 1, ptr %p", "").is(DIFFERENT, "the value of a volatile .* differs");
        VOLATILE.with("load volatile", "load").is(DIFFERENT, "comes to a return where the input comes to a volatile");
        VOLATILE.with("%v = load volatile i8, ptr %q", "")
                .with("store volatile i8 2", "%v = load volatile i8, ptr %q\nstore volatile i8 2")
                .is(DIFFERENT, "1-byte load at .* where the input comes to .* 1-byte store");
    }

    @Test
    void unknownCallsKeepTheirArgumentsAndTheirPlace() {
        CALLS.is(SAME);
        CALLS.with("unknown(i32 2)", "unknown(i32 3)").is(DIFFERENT, "argument 0 of unknown differs");
        CALLS.with("call void @unknown(i32 2)", "").is(DIFFERENT, "where the input comes to a call of unknown");
        CALLS.with("store i8 1, ptr %p", "")
                .with("%r = sub", "store i8 1, ptr %p\n%r = sub")
                .is(DIFFERENT, "memory differs at the call of unknown");
        CALLS.with("sub i32 %after", "sub i32 %before").is(DIFFERENT, "the result differs");
    }

    @Test
    void aStoreStaysOnItsSideOfAFence() {
        Pair fenced = Pair.twice("define void @f(ptr %p) {\nfence release\nstore i8 1, ptr %p\nret void\n}\n");

        fenced.is(SAME);
        fenced.with("fence release\nstore i8 1, ptr %p", "store i8 1, ptr %p\nfence release")
                .is(DIFFERENT, "has just written .* at the fence");
    }

    @Test
    void aWholeVectorsAlignmentOfFourPromisesNothing() {
        Pair trusting =
                COPY.with("%v = call", "%words = and i32 %from, -4\n%v = call").with("i32 %from)", "i32 %words)");

        trusting.is(DIFFERENT, "memory differs");
        trusting.checkedBy(verifier -> verifier.withArgument("in", 0, 124, 4)).is(SAME);
    }

    @Test
    void anOverstatedAlignment() {
        Pair.twice(COPY.input())
                .with("ptr %in, align 4", "ptr %in, align 128")
                .is(DIFFERENT, "undefined where the input is not: .* lacks the stated alignment of 128");
    }

    @Test
    void aMutableGlobalIsMemoryLikeAnyOther() {
        Pair counting = Pair.twice("""
                @counts = global [2 x i32] [i32 5, i32 6]
                define void @f() {
                  %v = load i32, ptr @counts
                  %w = add i32 %v, 1
                  store i32 %w, ptr @counts
                  ret void
                }
                """);

        counting.is(SAME);
        counting.with("i32 5", "i32 4").is(DIFFERENT, "@counts\\+0.*0x00000006, the candidate 0x00000005");
        counting.with("store i32 %w", "store i64 6").is(DIFFERENT, "writes .*@counts\\+4");
    }

    @Test
    void itsOwnStackAndConstantsAreTheCandidatesToUse() {
        Pair.twice("define i32 @f() {\nret i32 7\n}\n")
                .with("define", "@seven = constant i32 7\ndefine")
                .with("ret i32 7", "%s = alloca i32\n%c = load i32, ptr @seven\nstore i32 %c, ptr %s\nret i32 %c")
                .is(SAME);
    }

    private static Pair reordered(String parameters, String onStore, String onLoad) {
        String frame =
                "define $V @f(" + parameters + ") {\nBODY\nret $V %v\n}\n!0 = !{!0}\n!1 = !{!1, !0}\n!2 = !{!1}\n";
        return Pair.of(
                frame.replace("BODY", STORE_THEN_LOAD.replace("\n", onStore + "\n") + onLoad),
                frame.replace("BODY", LOAD_THEN_STORE));
    }
}
