package hvx.sim.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.isa.Form;
import hvx.core.isa.Guard;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.InstructionTable;
import hvx.core.isa.Operand;
import hvx.core.isa.Property;
import hvx.core.meaning.ValueKind;
import hvx.sim.methods.Histogram;
import hvx.sim.methods.ScatterGather;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Holds the meanings and the instruction table together. */
class CoverageTest {
    /** The operations that only move data or control, which the engine runs itself. */
    private static final Pattern ENGINES_OWN = Pattern.compile(
            "load|store|.*_locked|jump|call|(sp[123])?loop[01]"
                    + "|(de)?allocframe|dealloc_return|trap[01]|pause|brkpt|nop|Y2_dczeroa|scatter_release|memcpy|C4_addipc|Y6_dm.*|z");

    /** {@code decbin} writes p0 without naming it, and this {@code #1} is mere spelling. */
    private static final Pattern IMPLICIT_OR_IDLE_OPERAND = Pattern.compile("decbin|,#1\\):sat");

    private static final Pattern FLOATS = Pattern.compile("[sdhb]f|qf(16|32)|\\.f8|\\.x\\b");

    private final List<Form> forms = InstructionTable.forms().stream()
            .flatMap(form -> form.parts().isEmpty() ? Stream.of(form) : form.parts().stream())
            .toList();

    @Test
    void everyFormThatComputesHasAMeaning() {
        Stream<HexagonOp> comparisons = forms.stream()
                .flatMap(form -> form.guard().orElse(null) instanceof Guard.Comparison comparison
                        ? Stream.of(comparison.operation())
                        : Stream.empty());

        assertThat(Stream.concat(forms.stream().map(Form::op), comparisons))
                .filteredOn(operation -> !operation.has(Property.HINT)
                        && !ENGINES_OWN.matcher(operation.name()).matches())
                .isNotEmpty()
                .filteredOn(operation -> Computation.find(operation, 128).isEmpty()
                        && ScatterGather.find(operation).isEmpty()
                        && Histogram.find(operation).isEmpty())
                .containsExactly(HexagonOp.V6_vilog2_hf, HexagonOp.V6_vilog2_qf16);
    }

    @Test
    void meaningsTakeTheOperandsOfTheirForms() {
        SoftAssertions softly = new SoftAssertions();
        for (Form form : forms) {
            Computation.find(form.op(), 128)
                    .filter(meaning -> form.memory().isEmpty())
                    .filter(meaning ->
                            !IMPLICIT_OR_IDLE_OPERAND.matcher(form.syntax()).find())
                    .ifPresent(meaning -> softly.assertThat(List.of(meaning.results(), meaning.arguments()))
                            .as(form.syntax())
                            .isEqualTo(List.of(shapes(form.results()), shapes(form.arguments()))));
        }
        softly.assertAll();
    }

    @Test
    void onlyFloatsAndTheCabacStepAreMethods() {
        assertThat(Samples.all(128)
                        .filter(each -> each.meaning().isEmpty())
                        .map(each -> each.op().form().syntax()))
                .filteredOn(syntax -> !FLOATS.matcher(syntax).find())
                .containsExactly("Rdd = decbin(Rss,Rtt)");
    }

    private static List<ValueKind> shapes(List<Operand> operands) {
        return operands.stream()
                .map(operand -> switch (operand.kind()) {
                    case SCALAR_PAIR, CONTROL_PAIR -> ValueKind.DOUBLE_WORD;
                    case VECTOR -> ValueKind.VECTOR;
                    case VECTOR_PAIR -> ValueKind.VECTOR_PAIR;
                    case VECTOR_PREDICATE -> ValueKind.VECTOR_PREDICATE;
                    default -> ValueKind.WORD;
                })
                .toList();
    }
}
