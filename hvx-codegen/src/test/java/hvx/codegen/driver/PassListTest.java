package hvx.codegen.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import hvx.align.cost.BackEnd;
import hvx.codegen.api.Compiler;
import hvx.core.api.Remark;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.pass.PassContext;
import hvx.core.text.IrReader;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PassListTest {
    private static final String LOOP = """
            define void @NAME(ptr noalias %out, ptr noalias %in, i32 %n) {
            entry:
              br label %loop
            loop:
              %i = phi i32 [ 0, %entry ], [ %next, %loop ]
              %from = getelementptr <128 x i8>, ptr %in, i32 %i
              %to = getelementptr <128 x i8>, ptr %out, i32 %i
              %x = load <128 x i8>, ptr %from, align 1
              %wide = zext <128 x i8> %x to <128 x i16>
              %triple = mul <128 x i16> %wide, splat (i16 3)
              %quarter = lshr <128 x i16> %triple, splat (i16 2)
              %y = trunc <128 x i16> %quarter to <128 x i8>
              store <128 x i8> %y, ptr %to, align 1
              %next = add nuw i32 %i, 1
              %more = icmp ult i32 %next, %n
              br i1 %more, label %loop, label %done
            done:
              ret void
            }
            """;

    @Test
    void eachFormOfTheCodeIsPrinted() {
        assertThat(printed(loops(1), "types"))
                .singleElement()
                .asString()
                .startsWith("; after types\n")
                .contains("declare");
        assertThat(printed(loops(1), "prepare")).singleElement().asString().contains("define void @f0(");
        assertThat(printed(loops(1), "select"))
                .singleElement()
                .asString()
                .contains("function @f0", " = phi ", "jump b");
        assertThat(printed(loops(1), "registers"))
                .singleElement()
                .asString()
                .contains("vmem(r")
                .doesNotContain("%");
        assertThat(printed(loops(1), "packets")).singleElement().asString().contains("}:endloop0");
        assertThat(printed(loops(1), "compile"))
                .containsExactly("; after compile\n" + Compiler.standard().toAssembly(loops(1)));
    }

    @Test
    void printingAfterEveryPassLeavesTheCodeAsItIs() {
        List<String> texts = new ArrayList<>();

        assertThat(Compiler.standard()
                        .withPrintAfter(PassList.names(), texts::add)
                        .toAssembly(loops(2)))
                .isEqualTo(Compiler.standard().toAssembly(loops(2)));
        assertThat(texts).hasSizeGreaterThan(PassList.names().size());
    }

    @Test
    void functionsArePrintedAndRemarkedOnInTheirOrder() {
        List<Remark> remarks = new ArrayList<>();
        Compiler.standard().withRemarks(remarks::add).toObject(loops(8));

        assertThat(printed(loops(8), "packets").stream()
                        .map(text -> text.lines().toList().get(1)))
                .containsExactlyElementsOf(IntStream.range(0, 8)
                        .mapToObj(index -> "function @f" + index)
                        .toList());
        assertThat(remarks).extracting(Remark::pass).contains("types", "align", "compile");
        assertThat(remarks.stream()
                        .filter(remark -> remark.pass().equals("compile"))
                        .map(remark ->
                                (remark.place().line() - 1) / LOOP.lines().count()))
                .hasSizeGreaterThanOrEqualTo(8)
                .isSorted();
    }

    @Test
    void theAlignerRunsOnceUnderEitherName() {
        Compiler both = Compiler.standard().withPasses(List.of("masks", "types", "align"));

        assertThat(both.passes()).containsExactly("align", "types");
        assertThat(Compiler.standard().passes()).containsSubsequence("align", "types");
        assertThat(printed(loops(1), "masks")).singleElement().asString().contains("hvx.kernel");
    }

    @Test
    void aWrongNameGetsTheRightOnes() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> printed(loops(1), "packet"))
                .withMessageContainingAll("'packet'", "shuffles", "select-vectors", "shield", "packets");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Compiler.standard().withPasses(List.of("packets")))
                .withMessageContaining(Compiler.standard().passes().toString());
    }

    @Test
    void aCheckNamesThePassThatBrokeTheIr() {
        ModuleJob job = new ModuleJob(IrReader.read(loops(1)), CompileSettings.STANDARD, BackEnd.OWN);
        PassRow<ModuleJob> row = PassRows.lowering("outer", PassRows.ir("careless", function -> function.entry()
                .terminator()
                .erase()));

        assertThatIllegalStateException()
                .isThrownBy(() -> row.run(job, PassContext.quiet(Target.DEFAULT)))
                .withMessageContainingAll("after the pass 'careless' in @f0", "is empty");
    }

    private static List<String> printed(Source source, String pass) {
        List<String> texts = new ArrayList<>();
        Compiler.standard().withPrintAfter(List.of(pass), texts::add).toAssembly(source);
        return texts;
    }

    private static Source loops(int count) {
        return new Source(
                "loops.ll",
                IntStream.range(0, count)
                        .mapToObj(index -> LOOP.replace("NAME", "f" + index))
                        .collect(Collectors.joining()));
    }
}
