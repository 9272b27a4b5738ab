package hvx.codegen.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.core.api.Source;
import hvx.sim.api.Candidate;
import hvx.sim.api.Lanes;
import hvx.sim.api.Simulator;
import hvx.sim.api.TypedVector;
import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The verifier calls and is called as the ABI says, so it holds both our code and LLVM's to that one definition. */
class AbiTest {
    private static final String USES = """
            declare TYPE @gives#(i32)
            declare void @takes#(i32, TYPE, ...)
            define i32 @receives#(i32 %a, TYPE %x, i32 %b, ptr align 256 %p) #0 {
              NAME
              store STORED %y, ptr %p
              ret i32 %b
            }
            define TYPE @returns#(ptr align 256 %p) #0 {
              %y = load STORED, ptr %p
              READ
              ret TYPE %x
            }
            define void @calls#(ptr align 256 %p) #0 {
              %x = call TYPE @gives#(i32 1)
              call void (i32, TYPE, ...) @takes#(i32 2, TYPE %x, i32 3, TYPE %x, i32 4)
              ret void
            }
            """;

    @TempDir
    Path folder;

    /** Types are parted by commas, and vectors written as {@code 3xi8}. */
    record Row(String triple, String cpu, String features, String types) {}

    static Stream<Row> rows() {
        String musl = "hexagon-unknown-linux-musl";
        String bare = "hexagon-unknown-elf";
        return Stream.of(
                new Row(
                        musl,
                        "v68",
                        "+hvxv68,+hvx-length128b",
                        "2xi8,3xi8,9xi8,100xi8,3xi16,8xi32,33xi32,3xi64,3xhalf,9xhalf,12xfloat,13xfloat,128xfloat,2xptr,"
                                + "2xi1,8xi1,128xi1,half,i128"),
                new Row(bare, "v68", "+hvxv68,+hvx-length128b,-hvx-qfloat", "32xfloat,128xi8,1xfloat"),
                new Row(bare, "v68", "+hvxv66,+hvx-length128b", "16xfloat,5xi16,64xi32"),
                new Row(musl, "v68", "+hvxv68,+hvx-length64b", "16xfloat,33xi8,17xi32,8xi1,64xi1"),
                new Row(musl, "v66", "-long-calls", "32xi32,8xi1,4xi8"));
    }

    @ParameterizedTest
    @MethodSource("rows")
    void ourCodeKeepsToIt(Row row) {
        Source source = module(row);
        assertSame(source, Compiler.standard().withPasses(List.of()).toObject(source));
    }

    @ParameterizedTest
    @MethodSource("rows")
    void llvmsCodeKeepsToIt(Row row) throws IOException {
        Source source = module(row);
        Path input = Files.writeString(folder.resolve("abi.ll"), source.text());
        Path object = folder.resolve("abi.o");
        OutsideTool.named("llc-22")
                .run("-O2", "-hvc-va=0", "-hexagon-small-data-threshold=0", "-filetype=obj", input, "-o", object);
        assertSame(source, Files.readAllBytes(object));
    }

    /** The values are those that each version was seen to pass. */
    @ParameterizedTest
    @CsvSource({
        "Debian clang version 19.1.7 (3~deb12u1), 0x3fc00000, 0xbfc00000",
        "clang version 20.1.4, 0x3e00, 0xbe00",
        "clang version 21.1.8, 0x3e00, 0xbe00",
        "another compiler, 0x3e00, 0xbe00"
    })
    void passesAHalfAsTheModulesClangDoes(String ident, long given, long expected) {
        Source source = new Source("half.ll", """
                define half @negate(half %%x) {
                  %%y = fneg half %%x
                  ret half %%y
                }
                !llvm.ident = !{!0}
                !0 = !{!"%s"}
                """.formatted(ident));
        int result = simulate(source).call("negate", (int) given).asInt();
        assertThat(result & (expected > 0xffff ? -1 : 0xffff)).isEqualTo((int) expected);
        assertSame(source, Compiler.standard().withPasses(List.of()).toObject(source));
    }

    /** The function has two named parameters, so the older clang has only the first lane of its vector in one. */
    @ParameterizedTest
    @CsvSource({"21.1.8, r0 = memw\\(r29\\+#0\\)", "22.1.8, r0 = r3"})
    void countsNamedPartsAsTheModulesClangDoes(String version, String code) {
        Source source = new Source("named.ll", """
                define float @second(i32 %%a, <2 x float> %%v, ...) {
                  %%x = extractelement <2 x float> %%v, i32 1
                  ret float %%x
                }
                !llvm.ident = !{!0}
                !0 = !{!"clang version %s"}
                """.formatted(version));
        assertThat(Compiler.standard().withPasses(List.of()).toAssembly(source)).containsPattern(code);
        assertSame(source, Compiler.standard().withPasses(List.of()).toObject(source));
    }

    @Test
    void aRunPlacesATypedVectorAsTheCodeExpectsIt() {
        Source source = new Source("typed.ll", """
                define i16 @last(i32 %a, <5 x i16> %v) {
                  %x = extractelement <5 x i16> %v, i32 4
                  ret i16 %x
                }
                """);
        TypedVector vector = new TypedVector(Lanes.H, new byte[] {1, 0, 2, 0, 3, 0, 4, 0, 5, 6});
        assertThat((short) simulate(source).call("last", 0, vector).asInt()).isEqualTo((short) 0x605);
    }

    /** By way of a float, the second would be rounded to a tie and then down. */
    @ParameterizedTest
    @CsvSource({
        "1.00048828125, 0x3c00",
        "1.0004882812500002, 0x3c01",
        "65519.99, 0x7bff",
        "65520, 0x7c00",
        "-2.9802322387695312e-8, 0x8000",
        "2.98023223876954e-8, 0x0001"
    })
    void roundsADoubleToAHalfOnce(double value, int expected) {
        Simulator simulator = simulate(new Source("round.ll", """
                define zeroext i16 @round(double %x) {
                  %h = call i16 @llvm.convert.to.fp16.f64(double %x)
                  ret i16 %h
                }
                """));
        assertThat(simulator.call("round", value).asInt()).isEqualTo(expected);
    }

    @Test
    void convertsEveryHalfToAFloatAndBack() {
        Simulator simulator = simulate(new Source("every.ll", """
                define i32 @first_changed() {
                entry:
                  br label %loop
                loop:
                  %i = phi i32 [0, %entry], [%next, %loop]
                  %bits = trunc i32 %i to i16
                  %wide = call float @llvm.convert.from.fp16.f32(i16 %bits)
                  %back = call i16 @llvm.convert.to.fp16.f32(float %wide)
                  %nan = fcmp uno float %wide, 0.0
                  %quiet = select i1 %nan, i16 512, i16 0
                  %wanted = or i16 %bits, %quiet
                  %same = icmp eq i16 %back, %wanted
                  %next = add i32 %i, 1
                  %more = icmp ult i32 %i, 65536
                  %again = and i1 %same, %more
                  br i1 %again, label %loop, label %done
                done:
                  ret i32 %i
                }
                """));
        assertThat(simulator.call("first_changed").asInt()).isEqualTo(1 << 16);
    }

    @Test
    void refusesVariablesInANakedFunction() {
        Source source = new Source("naked.ll", """
                define void @f() naked {
                  %v = alloca i32
                  store volatile i32 1, ptr %v
                  unreachable
                }
                """);
        assertThatThrownBy(() -> Compiler.standard().withPasses(List.of()).toAssembly(source))
                .hasMessageStartingWith("naked.ll:1:1: error: cannot compile @f: a 'naked' function has no frame");
    }

    private static Source module(Row row) {
        StringBuilder text = new StringBuilder("""
                target triple = "%s"
                attributes #0 = { nounwind "target-cpu"="hexagon%s" "target-features"="%s" }
                """.formatted(row.triple(), row.cpu(), row.features()));
        Arrays.stream(row.types().split(",")).map(AbiTest::uses).forEach(text::append);
        return new Source("abi.ll", text.toString());
    }

    /** Booleans are bytes in memory. */
    private static String uses(String name) {
        String type = name.replaceFirst("^(\\d+)x(.*)", "<$1 x $2>");
        boolean isMask = name.endsWith("xi1");
        return USES.replace("NAME", isMask ? "%y = zext TYPE %x to STORED" : "%y = bitcast TYPE %x to TYPE")
                .replace("READ", isMask ? "%x = trunc STORED %y to TYPE" : "%x = bitcast TYPE %y to TYPE")
                .replace("STORED", isMask ? type.replace("i1", "i8") : type)
                .replace("TYPE", type)
                .replace("#(", "_" + name + "(");
    }

    private static Simulator simulate(Source source) {
        return Simulator.assemble(Compiler.standard().withPasses(List.of()).toAssembly(source));
    }

    private static void assertSame(Source source, byte[] object) {
        Verification found = Verifier.standard().withTrials(4).verify(source, Candidate.object("abi.o", object));
        assertThat(found.outcome())
                .as(() -> found.report().replaceAll("(?m)^@.*: same in .*\n", ""))
                .isEqualTo(Verification.Outcome.SAME);
    }
}
