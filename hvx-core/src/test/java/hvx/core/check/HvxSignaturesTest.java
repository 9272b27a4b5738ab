package hvx.core.check;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.ir.HexagonSignatures;
import hvx.core.ir.IntrinsicTable;
import hvx.core.ir.Type;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.InstructionTable;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HvxSignaturesTest {
    private static final String FORMLESS =
            "lo hi vd0 vdd0 vassignp vL32b_pred_ai vL32b_npred_ai vS32b_qpred_ai vS32b_nqpred_ai vmaskedstoreq vmaskedstorenq";

    /** LLVM checks an intrinsic's declaration once it is called. */
    @ParameterizedTest
    @ValueSource(ints = {64, 128})
    void llvmAcceptsEachSignature(int vectorBytes, @TempDir Path folder) throws IOException {
        Stream<String> withForms = InstructionTable.forms().stream()
                .map(form -> form.op().name())
                .filter(operation -> operation.startsWith("V6_"))
                .map(operation -> operation.substring("V6_".length()));
        List<String> calls = Stream.concat(withForms, Stream.of(FORMLESS.split(" ", -1)))
                .distinct()
                .map(name -> HexagonOp.valueOf("V6_" + name))
                .flatMap(op -> new HexagonSignatures(vectorBytes)
                        .of(op).stream().map(signature -> call(IntrinsicTable.name(op, vectorBytes), signature)))
                .toList();
        Path module = Files.writeString(folder.resolve("calls.ll"), String.join("", calls));

        assertThat(calls).hasSizeGreaterThan(400);
        OutsideTool.named("llvm-as-22").run(module, "-o", folder.resolve("calls.bc"));
    }

    private static String call(String name, Type.Signature signature) {
        return """
                declare %1$s @%2$s(%3$s)
                define void @call.%2$s() {
                  call %1$s @%2$s(%4$s)
                  ret void
                }
                """.formatted(
                        signature.result(),
                        name,
                        signature.parameters().makeString(", "),
                        signature
                                .parameters()
                                .collect(type -> type + " zeroinitializer")
                                .makeString(", "));
    }
}
