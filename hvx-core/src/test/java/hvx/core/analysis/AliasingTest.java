package hvx.core.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AliasingTest {
    private static final String POINTERS = """
            @g = global [8 x i32] zeroinitializer
            @h = global [8 x i32] zeroinitializer
            @alias = alias i32, ptr @g
            declare void @keep(ptr)
            define void @f(ptr %%p, ptr %%q, ptr noalias %%own, ptr noalias %%other, i1 %%c, i32 %%n) {
            entry:
              %%local = alloca i32
              %%loaded = load ptr, ptr %%p
              %%address = ptrtoint ptr %%own to i32
              br label %%loop
            loop:
              %%walks = phi ptr [ %%own, %%entry ], [ %%next, %%loop ]
              %%flips = phi ptr [ %%other, %%entry ], [ %%walks, %%loop ]
              %%next = getelementptr i8, ptr %%walks, i32 -4
              %s
              %%first = load i32, ptr %s
              store i32 0, ptr %s
              br i1 %%c, label %%loop, label %%out
            out:
              ret void
            }
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            false | %p      | %q     |
            false | %p      | @g     |
            false | @alias  | @g     |
            true  | @h      | getelementptr (i8, ptr @g, i32 4) |
            true  | %own    | %p     |
            true  | %own    | %other |
            true  | %own    | @g     |
            true  | %local  | %p     |
            false | %walks  | %own   |
            true  | %walks  | %other |
            false | %flips  | %own   |
            false | %flips  | %other |
            true  | %flips  | %p     |
            false | %x      | %own   | %x = select i1 %c, ptr %p, ptr %own
            true  | %x      | %other | %x = select i1 %c, ptr %p, ptr %own
            false | %x      | %own   | %sum = add i32 %n, %address; %x = inttoptr i32 %sum to ptr
            true  | %x      | %own   | %x = getelementptr i8, ptr %p, i32 %address
            false | %x      | %own   | %x = call ptr @llvm.ptrmask.p0.i32(ptr %own, i32 -128)
            false | %x      | %own   | %y = addrspacecast ptr %own to ptr addrspace(1); %x = addrspacecast ptr addrspace(1) %y to ptr
            false | %x      | %p     | %x = inttoptr i32 4096 to ptr
            true  | %loaded | %own   |
            true  | %loaded | %own   | %same = icmp eq ptr %own, %p
            false | %loaded | %own   | store ptr %next, ptr %p
            false | %loaded | %own   | store i32 %address, ptr %p
            false | %loaded | %own   | %half = trunc i32 %address to i16; store i16 %half, ptr %p
            false | %loaded | %own   | %v = insertelement <2 x ptr> poison, ptr %own, i32 0; store <2 x ptr> %v, ptr %p
            false | %loaded | %own   | %old = atomicrmw xchg ptr %p, ptr %own monotonic
            false | %loaded | %local | call void @keep(ptr %local)
            true  | %loaded | %local | call void @llvm.memset.p0.i32(ptr %local, i8 0, i32 4, i1 false)
            true  | %p      | %local | call void @keep(ptr %local)
            """)
    void tellsObjectsApart(boolean apart, String first, String second, String before) {
        Function function =
                ScalarRun.parse(POINTERS.formatted(before == null ? "" : before.replace(';', '\n'), first, second));
        Aliasing aliasing = Analyses.of(function).aliasing();

        assertThat(aliasing.areAlwaysApart(first(function), lastStore(function)))
                .isEqualTo(apart);
        assertThat(aliasing.areAlwaysApart(lastStore(function), first(function)))
                .isEqualTo(apart);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | load i32, ptr %p
            false | load volatile i32, ptr %p
            false | load atomic i32, ptr %p seq_cst, align 4
            false | call i32 @unknown(ptr %p)
            true  | call <2 x i32> @llvm.masked.load.v2i32.p0(ptr %p, <2 x i1> %mask, <2 x i32> poison)
            false | call <2 x i32> @llvm.masked.load.v2i32.p0(ptr %own, <2 x i1> %mask, <2 x i32> poison)
            false | call <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr> %many, <2 x i1> %mask, <2 x i32> poison)
            """)
    void knowsWhatEachKindOfAccessReaches(boolean apart, String access) {
        Function function = ScalarRun.parse("""
                declare i32 @unknown(ptr)
                define void @f(ptr %%p, ptr noalias %%own, <2 x i1> %%mask) {
                  %%many = getelementptr i32, ptr %%own, <2 x i32> <i32 0, i32 1>
                  %%first = %s
                  store i32 0, ptr %%own
                  ret void
                }
                """.formatted(access));

        assertThat(Analyses.of(function).aliasing().areApart(first(function), lastStore(function)))
                .isEqualTo(apart);
    }

    /** Scopes 1 and 2 share a domain, and 4 has another. The answers are for one iteration, the loop, and always. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            !1     | !1     | nowhere | true  | true  | true
            !1     | !2     | nowhere | false | false | false
            !1, !2 | !1     | nowhere | false | false | false
            !1, !2 | !1, !2 | nowhere | true  | true  | true
            !1, !4 | !4     | nowhere | true  | true  | true
            !1     | !1     | entry   | true  | true  | false
            !1     | !1     | loop    | true  | false | false
            !1, !4 | !1, !4 | loop    | true  | true  | true
            """)
    void aScopeHoldsUntilItIsDeclaredAgain(
            String scopes, String excluded, String declaredIn, boolean once, boolean throughout, boolean always) {
        Function function = ScalarRun.parse("""
                define void @f(ptr %%p, ptr %%q, i1 %%c) {
                entry:
                  br label %%loop
                loop:
                  %%first = load i32, ptr %%p, !alias.scope !5
                  store i32 0, ptr %%q, !noalias !6
                  br i1 %%c, label %%loop, label %%out
                out:
                  ret void
                }
                !0 = distinct !{!0}
                !1 = distinct !{!1, !0}
                !2 = distinct !{!2, !0}
                !3 = distinct !{!3}
                !4 = distinct !{!4, !3}
                !5 = !{%s}
                !6 = !{%s}
                !7 = !{!1}
                """.formatted(scopes, excluded).replace(
                declaredIn + ":", declaredIn + ":\n  call void @llvm.experimental.noalias.scope.decl(metadata !7)"));
        Analyses analyses = Analyses.of(function);
        Aliasing aliasing = analyses.aliasing();
        Instruction load = first(function);
        Instruction store = lastStore(function);

        assertThat(aliasing.areApart(store, load)).isEqualTo(once);
        assertThat(aliasing.areApartThroughout(analyses.loops().all().getOnly(), load, store))
                .isEqualTo(throughout);
        assertThat(aliasing.areAlwaysApart(load, store)).isEqualTo(always);
    }

    private static Instruction first(Function function) {
        return (Instruction) ScalarRun.named(function, "first");
    }

    private static Instruction lastStore(Function function) {
        return function.instructions().select(each -> each.is(Opcode.STORE)).getLast();
    }
}
