package hvx.codegen.select;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.codegen.api.Compiler;
import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verdict;
import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Turns the left side of each scalar rule back into IR, with several choices of constants, and verifies its code. */
class RulesTest {
    private static final long[][] CONSTANTS = {{1, 3}, {255, 9}, {-9, 31}, {4096, 24}, {Integer.MIN_VALUE, 16}, {0, 1}};
    private static final Set<String> INSTRUCTIONS =
            Set.of("add sub mul and or xor shl lshr ashr sdiv udiv srem urem fadd fsub fmul fdiv frem".split(" ", -1));
    private static final Set<String> CASTS =
            Set.of("zext sext trunc fptosi fptoui sitofp uitofp fpext fptrunc".split(" ", -1));

    /** v60 has none of the newer instructions, so it takes the rules that the others pass over. */
    @ParameterizedTest
    @CsvSource({"integer, V68", "float, V68", "float, V60"})
    void eachRuleKeepsTheMeaning(String file, Cpu cpu) {
        StringBuilder module = new StringBuilder();
        for (String pattern : Lists.mutable
                .withAll(Rules.rows(file))
                .collect(row -> row.get(0).strip())
                .distinct()) {
            for (int choice = 0;
                    choice < (pattern.contains("#") ? CONSTANTS.length : 1) && !pattern.startsWith("ptrmask");
                    choice++) {
                module.append(new Sample(CONSTANTS[choice]).function(pattern + " " + choice, Term.parse(pattern)));
            }
        }
        Source source = new Source(file + ".ll", module.toString());
        TargetOverride target = TargetOverride.of(new Target(cpu, 128));
        byte[] object =
                Compiler.standard().withPasses(List.of()).withTarget(target).toObject(source);
        Verification found = Verifier.standard()
                .withTarget(target)
                .withTrials(12)
                .verify(source, Candidate.object("rules.o", object));
        assertThat(found.verdicts()).hasSizeGreaterThan(100);
        assertThat(found.verdicts().stream()
                        .filter(verdict -> verdict.outcome() != Verification.Outcome.SAME)
                        .map(Verdict::report))
                .isEmpty();
    }

    private static final class Sample {
        private final long[] constants;
        private final Map<String, String> parameters = new LinkedHashMap<>();
        private final StringBuilder body = new StringBuilder();

        Sample(long[] constants) {
            this.constants = constants;
        }

        String function(String name, Term pattern) {
            String[] parts = pattern.name().split("\\.", -1);
            String type = isCompare(parts[0]) ? "i1" : parts[parts.length - 1];
            String result = value(pattern, type);
            String list = parameters.entrySet().stream()
                    .map(each -> spelled(each.getValue()) + " " + each.getKey())
                    .collect(Collectors.joining(", "));
            return "define %s @\"%s\"(%s) {\n%sret %1$s %s\n}\n".formatted(spelled(type), name, list, body, result);
        }

        private String value(Term term, String type) {
            if (term.isApplied()) {
                return operation(term, type);
            } else if (term.isNumber() || term.name().startsWith("#")) {
                long number = term.isNumber()
                        ? term.number()
                        : term.name().equals("#m") ? 2 : constants[term.name().equals("#k") ? 0 : 1];
                return type.equals("i1") ? Boolean.toString(number != 0) : number + (type.startsWith("f") ? ".0" : "");
            }
            parameters.put("%" + term.name(), type);
            return "%" + term.name();
        }

        private String operation(Term term, String type) {
            String[] parts = term.name().split("\\.", -1);
            String name = parts[0];
            boolean isCast = CASTS.contains(name) && parts.length > 2;
            String input = parts.length > 1 ? parts[1] : type;
            MutableList<String> types =
                    term.arguments().toList().collectWithIndex((argument, index) -> operandType(name, index, input));
            MutableList<String> values = term.arguments()
                    .toList()
                    .collectWithIndex((argument, index) -> operand(name, index, argument, types.get(index)));
            String typed = values.collectWithIndex((value, index) -> spelled(types.get(index)) + " " + value)
                    .makeString(", ");
            if (INSTRUCTIONS.contains(name) || isCompare(name)) {
                String opcode =
                        !isCompare(name) ? name : input.startsWith("f") ? "fcmp " + name.substring(1) : "icmp " + name;
                return emit(opcode + " " + spelled(input) + " " + values.makeString(", "));
            } else if (isCast || name.equals("select") || name.equals("fneg")) {
                return emit(name + " " + typed + (isCast ? " to " + spelled(type) : ""));
            }
            String overloads = parts.length > 2
                    ? type + "." + input
                    : types.getLast().equals("i32") && input.startsWith("f") ? type + ".i32" : type;
            return emit("call " + spelled(type) + " @llvm." + name + "." + overloads + "(" + typed + ")");
        }

        private static String operandType(String name, int index, String usual) {
            if (name.equals("select") ? index == 0 : index == 1 && name.matches("abs|ctlz|cttz")) {
                return "i1";
            }
            return index == 1 && name.matches("powi|ldexp") ? "i32" : usual;
        }

        private String operand(String name, int index, Term term, String type) {
            if (index == 1 && name.matches("abs|ctlz|cttz")) {
                return "false";
            }
            String value = value(term, type);
            boolean isAmount = index == 1 && name.matches("shl|lshr|ashr|powi") && value.startsWith("%");
            return isAmount ? emit("and " + type + " " + value + ", " + (type.equals("i64") ? 63 : 31)) : value;
        }

        private String emit(String operation) {
            String name = "%t" + body.length();
            body.append(name).append(" = ").append(operation).append('\n');
            return name;
        }

        private static boolean isCompare(String name) {
            return name.matches("eq|ne|(s|u|fo|fu)(gt|ge|lt|le)|f[ou](eq|ne)|funo|ford|ftrue|ffalse");
        }

        private static String spelled(String type) {
            return type.equals("f32") ? "float" : type.equals("f64") ? "double" : type;
        }
    }
}
