package hvx.codegen.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.elf.ElfReader;
import hvx.core.elf.ObjectFile;
import hvx.sim.api.Setup;
import hvx.sim.api.Simulator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a module asks for besides its operations is obeyed, or refused by name. */
class RequestsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            define void @f() "made-up"="1" { ret void }                      | :1:1: error: cannot compile @f: the attribute 'made-up=1'
            define void @f() alignstack(64) { ret void }                     | attribute 'alignstack=64'
            define void @f() section "s" align 4 safestack { ret void }      | attribute 'safestack'
            define void @f(ptr nest %p) { ret void }                         | attribute 'nest'
            define void @f(ptr %p) { call void %p(ptr swiftself %p) ret void } | cannot compile 'call': the attribute 'swiftself'
            define void @f() "target-cpu"="hexagonv67t" { ret void }         | attribute 'target-cpu=hexagonv67t'
            define void @f() "target-features"="+hvx,+reserved-r28" { ret void } | feature '+reserved-r28' is not supported: only r6 to r26
            define void @f() "target-features"="-memops" { ret void }        | feature '-memops'
            define preserve_mostcc void @f() { ret void }                    | keyword 'preserve_mostcc'
            define void @f(ptr %p) { call tailcc void %p() ret void }        | keyword 'tailcc'
            define void @f() prefix i32 1 { ret void }                       | keyword 'prefix'
            define void @f() gc "erlang" { ret void }                        | keyword 'gc'
            define void @f(ptr %p) { call void %p() ["kcfi"(i32 1)] ret void } | operand bundle 'kcfi'
            define void @f() !pcsections !{} { ret void }                    | metadata 'pcsections'
            define void @f() { ret void, !made.up !{} }                      | metadata 'made.up'
            @g = global i32 0, partition "p"                                 | keyword 'partition'
            @g = dllexport global i32 0                                      | keyword 'dllexport'
            @g = appending global [0 x i32] zeroinitializer                  | keyword 'appending'
            @g = global i32 0 "toc-data"                                     | attribute 'toc-data'
            @g = global i32 0, !associated !{ptr @g}                         | metadata 'associated'
            $g = comdat largest @g = global i32 0, comdat                    | keyword 'comdat(largest)'
            @llvm.made.up = global i32 0                                     | variable 'llvm.made.up'
            !llvm.module.flags = !{!0} !0 = !{i32 1, !"Code Model", i32 4}   | module flag 'Code Model'
            !llvm.dependent-libraries = !{!0} !0 = !{!"m"}                   | metadata 'llvm.dependent-libraries'
            define void @f() nounwind { call void asm ".cfi_undefined lr", ""() ret void } | in its inline assembly, '.cfi_undefined' must lie between
            define void @f() { call void asm ".loc 1 2", ""() ret void }     | in its inline assembly, '.loc' names file 1
            """)
    void whatIsNotListedIsRefusedByName(String text, String message) {
        assertThatThrownBy(() -> Compiler.standard().toObject(new Source("in.ll", text)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void jumpTablesCanBeTurnedOff() {
        String text = "declare i32 @g(i32) define i32 @f(i32 %x) ATTRIBUTE { switch i32 %x, label %c0 ["
                + IntStream.range(1, 8)
                        .mapToObj(n -> " i32 %d, label %%c%d".formatted(n, n))
                        .collect(Collectors.joining())
                + "]"
                + IntStream.range(0, 8)
                        .mapToObj(n -> " c%d: %%r%d = call i32 @g(i32 %d) ret i32 %%r%d".formatted(n, n, n * n, n))
                        .collect(Collectors.joining())
                + "}";

        assertThat(assembly(text.replace("ATTRIBUTE", ""))).contains("$table");
        assertThat(assembly(text.replace("ATTRIBUTE", "\"no-jump-tables\"=\"true\"")))
                .doesNotContain("$table");
    }

    @ParameterizedTest
    @CsvSource({"false, jump g", "true, call g"})
    void tailCallsCanBeTurnedOff(boolean isOff, String transfer) {
        assertThat(assembly("declare void @g() define void @f() \"disable-tail-calls\"=\"" + isOff
                        + "\" { tail call void @g() ret void }"))
                .contains(transfer);
    }

    @ParameterizedTest
    @CsvSource({"-long-calls, true", "-hvx, false"})
    void aFunctionCanTurnHvxOff(String feature, boolean usesHvx) {
        String code = assembly("define void @f(ptr %p) \"target-features\"=\"+hvxv68," + feature
                + "\" { store <32 x i32> zeroinitializer, ptr %p ret void }");

        assertThat(code.contains("vmem")).isEqualTo(usesHvx);
    }

    /** The address is wanted in a loop, as an argument beside one on the stack, and across another variable's. */
    @ParameterizedTest
    @CsvSource({
        "'', PIC, @GDPLT",
        "(localdynamic), PIC, @GDPLT",
        "(initialexec), PIC, @IEGOT",
        "(localexec), PIC, @TPREL",
        "'', PIE, @TPREL"
    })
    void eachThreadModelIsUsedAndRuns(String model, String level, String relocation) {
        Source source = new Source("in.ll", """
                @a = dso_local thread_local%1$s global i32 30
                @b = dso_local thread_local%1$s global i32 0
                define i32 @sum(i32 %%0, i32 %%1, i32 %%2, i32 %%3, i32 %%4, ptr %%p, i32 %%last, ptr %%q) {
                  %%x = load i32, ptr %%p
                  %%y = load i32, ptr %%q
                  %%xy = add i32 %%x, %%y
                  %%all = add i32 %%xy, %%last
                  ret i32 %%all
                }
                define i32 @f(i32 %%n) {
                entry:
                  br label %%loop
                loop:
                  %%i = phi i32 [ 0, %%entry ], [ %%next, %%loop ]
                  %%next = add i32 %%i, 1
                  store volatile i32 %%next, ptr @b
                  %%more = icmp slt i32 %%next, %%n
                  br i1 %%more, label %%loop, label %%done
                done:
                  %%r = call i32 @sum(i32 0, i32 0, i32 0, i32 0, i32 0, ptr @a, i32 %%n, ptr @b)
                  ret i32 %%r
                }
                !llvm.module.flags = !{!0}
                !0 = !{i32 8, !"%2$s Level", i32 2}
                """.formatted(model, level));

        assertThat(Compiler.standard().toAssembly(source)).contains("a" + relocation, "b" + relocation);
        assertThat(new Setup()
                        .add("in.o", Compiler.standard().toObject(source))
                        .load()
                        .call("f", 6)
                        .asInt())
                .isEqualTo(42);
    }

    /** Neither copy is weak, and each would run its constructor. */
    @Test
    void theSimulatorKeepsOneCopyOfAComdat() {
        String shared = """
                $count = comdat any
                @count = global i32 40, comdat
                @llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @start, ptr @count }]
                define internal void @start() comdat($count) {
                  %old = atomicrmw add ptr @count, i32 2 monotonic
                  ret void
                }
                """;
        String main = "define i32 @main() { %n = load i32, ptr @count ret i32 %n }";

        Simulator simulator = new Setup()
                .add("one.o", object(shared))
                .add("two.o", object(shared + main))
                .load();

        assertThat(simulator.runProgram(List.of("main"), List.of())).isEqualTo(42);
    }

    @Test
    void aWeakAliasGivesWayInItsOwnFileToo() {
        byte[] weak = object("""
                @handler = weak alias i32 (), ptr @fallback
                define internal i32 @fallback() { ret i32 1 }
                define i32 @f() { %r = call i32 @handler() ret i32 %r }
                """);
        byte[] strong = object("define i32 @handler() { ret i32 2 }");

        assertThat(new Setup().add("weak.o", weak).load().call("f").asInt()).isEqualTo(1);
        assertThat(new Setup()
                        .add("weak.o", weak)
                        .add("strong.o", strong)
                        .load()
                        .call("f")
                        .asInt())
                .isEqualTo(2);
    }

    @Test
    void symbolsThatDisagreeOnASectionGetOneEach() {
        ObjectFile object = ElfReader.read(
                "in.o",
                object(
                        "@a = constant i32 1, section \"s\" @b = global i32 2, section \"s\" @c = global i32 3, section \"s\""));

        assertThat(object.sections())
                .filteredOn(section -> section.name().equals("s"))
                .map(section -> section.isWritable() + " " + section.size())
                .containsExactly("false 4", "true 8");
    }

    private static String assembly(String text) {
        return Compiler.standard().toAssembly(new Source("in.ll", text));
    }

    private static byte[] object(String text) {
        return Compiler.standard().toObject(new Source("in.ll", text));
    }
}
