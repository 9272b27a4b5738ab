package hvx.codegen.select;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.codegen.api.Compiler;
import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.InstructionTable;
import hvx.core.isa.Operand;
import hvx.core.isa.Operand.Kind;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verdict;
import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import java.util.List;
import java.util.StringJoiner;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calls each intrinsic that is a row of the table, and compares the machine code with the interpreter. */
class EveryIntrinsicTest {
    @ParameterizedTest
    @CsvSource({"V60, V73, 1200", "V75, V81, 40"})
    void selectsItsOwnInstruction(Cpu oldest, Cpu cpu, int atLeast) {
        MutableList<Form> forms = Lists.mutable
                .withAll(InstructionTable.forms())
                .select(form -> InstructionTable.isIntrinsic(form.op())
                        && form.op().form().equals(form)
                        && form.since().isAtLeast(oldest)
                        && cpu.isAtLeast(form.since())
                        && (form.unit().isVector() || !form.op().touchesMemory()))
                .select(form ->
                        !form.results().isEmpty() && form.operands().stream().allMatch(EveryIntrinsicTest::isValue));
        // The interpreter has no meaning for the one that also writes p0, nor for two whose bits no source fixes.
        forms.removeIf((Form form) -> form.is(HexagonOp.S2_cabacdecbin)
                || form.is(HexagonOp.V6_vilog2_hf)
                || form.is(HexagonOp.V6_vilog2_qf16));
        assertThat(forms.size()).isGreaterThan(atLeast);
        Source source =
                new Source("all.ll", forms.collect(EveryIntrinsicTest::function).makeString(""));
        TargetOverride target = TargetOverride.of(new Target(cpu, 128));
        byte[] object =
                Compiler.standard().withPasses(List.of()).withTarget(target).toObject(source);
        Verification found =
                Verifier.standard().withTarget(target).withTrials(2).verify(source, Candidate.object("all.o", object));
        assertThat(found.verdicts().stream()
                        .filter(verdict -> verdict.outcome() != Verification.Outcome.SAME)
                        .map(Verdict::report))
                .isEmpty();
    }

    private static boolean isValue(Operand operand) {
        return !operand.field().isFixed() && !type(operand).isEmpty();
    }

    private static String name(Form form) {
        return "llvm.hexagon." + form.op().name().replace('_', '.')
                + (form.op().name().startsWith("V6") ? ".128B" : "");
    }

    private static String type(Operand operand) {
        return switch (operand.kind()) {
            case SCALAR, PREDICATE, IMMEDIATE -> "i32";
            case SCALAR_PAIR -> "i64";
            case VECTOR -> "<32 x i32>";
            case VECTOR_PAIR -> "<64 x i32>";
            case VECTOR_PREDICATE -> "<128 x i1>";
            default -> "";
        };
    }

    private static String function(Form form) {
        StringJoiner parameters = new StringJoiner(", ");
        StringJoiner arguments = new StringJoiner(", ");
        StringBuilder body = new StringBuilder();
        for (Operand operand : form.arguments()) {
            String value = "%a" + operand.index();
            if (operand.kind() == Kind.IMMEDIATE) {
                value = Integer.toString(operand.field().maximum());
            } else if (operand.kind() == Kind.VECTOR_PREDICATE) {
                parameters.add("<32 x i32> " + value + ".bytes");
                body.append(value + " = call <128 x i1> @llvm.hexagon.V6.vandvrt.128B(<32 x i32> " + value
                        + ".bytes, i32 16843009)\n");
            } else {
                parameters.add(type(operand) + " " + value);
            }
            arguments.add(type(operand) + " " + value);
        }
        List<String> results =
                form.results().stream().map(EveryIntrinsicTest::type).toList();
        String whole = results.size() == 1 ? results.get(0) : "{ " + String.join(", ", results) + " }";
        body.append("%r = call " + whole + " @" + name(form) + "(" + arguments + ")\n");
        String last = results.get(results.size() - 1);
        body.append(
                results.size() == 1
                        ? "%last = freeze " + last + " %r\n"
                        : "%last = extractvalue " + whole + " %r, 1\n");
        body.append(
                last.endsWith("i1>")
                        ? "%bytes = call <32 x i32> @llvm.hexagon.V6.vandqrt.128B(<128 x i1> %last, i32 -1)\nret <32 x i32> %bytes\n"
                        : "ret " + last + " %last\n");
        return "define " + (last.endsWith("i1>") ? "<32 x i32>" : last) + " @"
                + form.op().name() + "(" + parameters + ") {\n" + body + "}\n";
    }
}
