package hvx.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.cli.api.Lowerer;
import hvx.core.api.Assembly;
import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.elf.ElfReader;
import hvx.core.ir.IntrinsicTable;
import hvx.testkit.Kernels;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code -mv73 -mhvx=v60}: the scalar instructions of the one, and the vector instructions of the other. */
class OlderHvxTest {
    private static final String OLDER =
            "\"target-cpu\"=\"hexagonv73\" \"target-features\"=\"+hvx-length128b,+hvxv60,+v73\"";
    private static final Pattern TARGET = Pattern.compile("\"target-cpu\"=\"\\w+\" \"target-features\"=\"[^\"]*\"");
    private static final Pattern CALLEE = Pattern.compile("llvm\\.hexagon\\.V6[\\w.]+");

    /** Each of these gets an instruction of v62 or later where it may. */
    private static final String TEMPTING = """
            define void @f(ptr %%p, ptr %%q, i8 %%byte, i1 %%wanted) #0 {
              %%floats = load <32 x float>, ptr %%p
              %%sum = fadd fast <32 x float> %%floats, %%floats
              store <32 x float> %%sum, ptr %%p
              %%one = insertelement <128 x i8> poison, i8 %%byte, i32 0
              %%all = shufflevector <128 x i8> %%one, <128 x i8> poison, <128 x i32> zeroinitializer
              br i1 %%wanted, label %%work, label %%out
            work:
              %%bytes = load <128 x i8>, ptr %%q
              %%most = call <128 x i8> @llvm.smax.v128i8(<128 x i8> %%bytes, <128 x i8> %%all)
              store <128 x i8> %%most, ptr %%q
              br label %%out
            out:
              %s
              ret void
            }
            attributes #0 = { %s }
            """;

    /** {@code -Dhvx.everyBuild=true} asks for all the sample kernels that name a target. */
    static Stream<Source> inputs() {
        Stream<Source> kernels = Kernels.all().stream()
                .filter(kernel -> TARGET.matcher(kernel.ir()).find()
                        && newerCalls(kernel.ir()).isEmpty())
                .map(kernel ->
                        new Source(kernel.name(), TARGET.matcher(kernel.ir()).replaceAll(OLDER)));
        return Stream.concat(Stream.of(tempting("")), kernels).limit(Boolean.getBoolean("hvx.everyBuild") ? 100 : 4);
    }

    private static Source tempting(String more) {
        return new Source("tempting.ll", TEMPTING.formatted(more, OLDER));
    }

    private static List<String> newerCalls(String ir) {
        return CALLEE.matcher(ir)
                .results()
                .map(MatchResult::group)
                .filter(name -> IntrinsicTable.hexagonOp(name).orElseThrow().since() != Cpu.V60)
                .toList();
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("inputs")
    void noPassAndNoBackEndUsesNewerVectors(Source source) {
        Lowerer lowerer = Lowerer.standard().withAlways(true);
        assertThat(newerCalls(lowerer.lower(source).ir())).isEmpty();
        // The vector instructions alone must be fit for a v60.
        String code = lowerer.compileToAssembly(source).replaceAll("//.*", "");
        List<String> vectorLines = code.lines()
                .filter(line ->
                        line.matches(".*\\b[vq]\\d+\\b.*") && !line.strip().startsWith("."))
                .map(line -> line.replaceAll("[{}]|:endloop\\d+|\\.(new|cur|tmp)", ""))
                .toList();
        assertThat(Assembly.assemble(
                        new Source("vectors.s", String.join("\n", vectorLines)),
                        TargetOverride.of(new Target(Cpu.V60, 128))))
                .isNotEmpty();
    }

    @Test
    void theProcessorKeepsItsOwnVersion() {
        Source source = tempting("%status = call i32 @llvm.hexagon.Y6.dmwait()");
        assertThat(ElfReader.read("f.o", Lowerer.standard().compileToObject(source))
                        .cpu())
                .isEqualTo(Cpu.V73);
    }

    @Test
    void aNewerIntrinsicIsRefusedWhateverTheProcessor() {
        Source source =
                tempting("%b = call <32 x i32> @llvm.hexagon.V6.lvsplatb.128B(i32 1)\nstore <32 x i32> %b, ptr %q");
        Lowerer lowerer = Lowerer.standard().withTarget(new TargetOverride(Optional.of(Cpu.V69), OptionalInt.empty()));
        assertThatThrownBy(() -> lowerer.compileToAssembly(source))
                .hasMessageContaining("it needs HVX v62, and the function is built for HVX v60");
    }
}
