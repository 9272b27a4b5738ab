package hvx.codegen.api;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.sim.api.Simulator;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompilerTest {

    static Path resource(String name) throws URISyntaxException {
        return Path.of(requireNonNull(CompilerTest.class.getResource(name)).toURI());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            %r = call i32 asm "$0 = $1", "=r,v"(i32 %x)                       | the constraint 'v'
            call void asm "no such instruction", ""()                         | in its inline assembly
            call void asm "r0 = $3", "r"(i32 %x)                              | no operand ${3}
            %r = call i32 @llvm.hexagon.S2.asl.i.r(i32 %x, i32 %x)            | must be a constant from 0 to 31
            %r = call i32 @llvm.hexagon.A2.add(i32 %x)                        | takes 2 arguments, not 1
            %r = call <16 x i32> @llvm.hexagon.V6.lvsplatw(i32 %x)            | is for 64-byte vectors
            %r = call <32 x i32> @llvm.hexagon.V6.vabs.qf32.sf.128B(<32 x i32> zeroinitializer) | needs v81, and the target is v68
            %r = call <32 x i32> @llvm.hexagon.V6.vconv.w.sf.128B(<32 x i32> zeroinitializer)   | needs v73, and the target is v68
            %r = call i32 @llvm.get.rounding()                                | @llvm.get.rounding: this intrinsic is not supported
            %r = sitofp i32 %x to fp128                                       | fp128
            %r = alloca [300000000 x i8]                                      | at most 256 MiB
            """)
    void refusesByNameAndPlace(String line, String reason) {
        String type = line.contains("alloca")
                ? "ptr"
                : line.contains("fp128") ? "fp128" : line.replaceAll(".*call (.*?) (@|asm).*", "$1");
        String use = type.equals("void") ? "" : "store volatile " + type + " %r, ptr %p\n";
        Source source =
                new Source("bad.ll", "define void @f(i32 %x, ptr %p) {\n  " + line + "\n" + use + "ret void\n}\n");
        assertThatThrownBy(() -> Compiler.standard().withPasses(List.of()).toAssembly(source))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("bad.ll:2:3: error: cannot compile")
                .hasMessageContaining(reason);
    }

    /** The interpreter has no unnamed arguments, so this runs in the simulator alone. */
    @ParameterizedTest
    @ValueSource(strings = {"hexagon-unknown-linux-musl", "hexagon-unknown-elf"})
    void readsUnnamedArguments(String triple) {
        String text = """
                target triple = "%s"
                define i64 @sum(i32 %%a, i32 %%b, i32 %%c, ...) {
                  %%list = alloca [3 x ptr]
                  call void @llvm.va_start.p0(ptr %%list)
                  %%d = va_arg ptr %%list, i64
                  %%e = va_arg ptr %%list, i32
                  %%f = va_arg ptr %%list, i64
                  %%wide = sext i32 %%e to i64
                  %%de = mul i64 %%d, %%wide
                  %%all = add i64 %%de, %%f
                  ret i64 %%all
                }
                define i64 @caller() {
                  %%r = call i64 (i32, i32, i32, ...) @sum(i32 0, i32 0, i32 0, i64 5000000000, i32 -3, i64 7)
                  ret i64 %%r
                }
                """.formatted(triple);
        Simulator simulator =
                Simulator.assemble(Compiler.standard().withPasses(List.of()).toAssembly(new Source("sum.ll", text)));
        assertThat(simulator.call("caller").asLong()).isEqualTo(-14_999_999_993L);
    }

    @Test
    void refusesAnArgumentOfTooManyParts() {
        Source source = new Source("odd.ll", """
                ; A word for each lane.
                define i8 @f(<5000 x i8> %v) {
                  %x = extractelement <5000 x i8> %v, i32 1
                  ret i8 %x
                }
                """);
        assertThatThrownBy(() -> Compiler.standard().withPasses(List.of()).toAssembly(source))
                .hasMessageStartingWith("odd.ll:2:1: error: cannot compile @f: a value of type <5000 x i8> would be")
                .hasMessageContaining("more than 4096 parts");
    }

    @Test
    void refusesExceptions() {
        Source source = new Source("throws.ll", """
                declare void @g()
                define void @f() personality ptr @g {
                  invoke void @g() to label %done unwind label %caught
                caught:
                  %e = landingpad { ptr, i32 } cleanup
                  resume { ptr, i32 } %e
                done:
                  ret void
                }
                """);
        assertThatThrownBy(() -> Compiler.standard().withPasses(List.of()).toAssembly(source))
                .hasMessageStartingWith("throws.ll:3:3: error: cannot compile 'invoke'")
                .hasMessageContaining("-fno-exceptions");
    }

    @Test
    void quotesSourceLinesAndOddNames() {
        String text =
                "define i32 @\"a b\"(i32 %x) {\n\t%y = mul i32 %x, 77 ; \\ */\n  ret i32 %y\n}\n@r0 = global i8 1\n";
        String assembly = Compiler.standard().withPasses(List.of()).toAssembly(new Source("odd.ll", text));
        assertThat(assembly).contains("\"a b\":", "\"r0\":", "// 2: %y = mul i32 %x, 77");
        assertThat(Compiler.standard()
                        .withPasses(List.of())
                        .toAssembly(new Source("odd.ll", "\uFEFF" + text.replace("\n", "\r\n"))))
                .isEqualTo(assembly);
        assertThat(Compiler.standard().withPasses(List.of()).toObject(new Source("odd.ll", text)))
                .startsWith(0x7f, 'E', 'L', 'F');
    }

    @Test
    void namesTheLinesOfC() {
        String text = """
                define i32 @f(i32 %x) {
                  %y = mul i32 %x, 77, !dbg !3
                  ret i32 %y
                }
                !1 = !DIFile(filename: "src/blur.c", directory: "")
                !2 = distinct !DISubprogram(name: "f", file: !1, line: 10)
                !3 = !DILocation(line: 12, column: 5, scope: !2)
                """;
        assertThat(Compiler.standard().withPasses(List.of()).toAssembly(new Source("blur.ll", text)))
                .contains("// blur.c:12");
    }
}
