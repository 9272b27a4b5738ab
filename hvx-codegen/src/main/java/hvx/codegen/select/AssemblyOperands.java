package hvx.codegen.select;

import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.core.ir.Constant;
import hvx.core.ir.Global;
import hvx.core.ir.Instruction;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.Operand;
import hvx.core.isa.Register;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** The operands of inline assembly, each bound by its constraint to a caller-saved register or to a text. */
final class AssemblyOperands {
    private static final Pattern CONSTRAINT = Pattern.compile("(?<output>=)?[&%]*(?<indirect>\\*)?[&%]*(?<code>.*)");

    /** {@code text} is empty for a plain register. */
    private record Bound(@Nullable Reg register, String text) {}

    private final Selection selection;
    private final MutableList<Bound> operands = Lists.mutable.empty();
    private final MutableList<Reg> outputs = Lists.mutable.empty();
    private final MutableList<Reg> clobbered = Lists.mutable.empty();
    private final Map<Reg, Reg> inputs = new LinkedHashMap<>();
    private final MutableList<Reg> taken = Lists.mutable.empty();
    private final MutableList<Type> results;
    private final boolean clobbersMemory;

    AssemblyOperands(Selection selection, Instruction call, String constraints) {
        this.selection = selection;
        this.results = Leaves.of(call.type());
        MutableList<String> all = Lists.mutable.of(constraints.split(",", -1)).reject(String::isEmpty);
        this.clobbersMemory = all.contains("~{memory}");
        all.select(each -> each.startsWith("~")).each(each -> named(each).ifPresent(clobbered::add));
        all.each(each -> named(each).ifPresent(taken::add));
        Deque<Value> arguments = new ArrayDeque<>(call.operands().take(call.operandCount() - 1));
        all.reject(each -> each.startsWith("~")).each(each -> operands.add(bind(each, arguments)));
        if (outputs.size() != results.size()) {
            throw selection.refusal("the constraints of its inline assembly do not match its result");
        }
    }

    private Bound bind(String constraint, Deque<Value> arguments) {
        Matcher parts = CONSTRAINT.matcher(constraint);
        boolean isResult = parts.matches() && parts.group("output") != null && parts.group("indirect") == null;
        String code = parts.group("code");
        if (isResult ? outputs.size() == results.size() : arguments.isEmpty()) {
            throw selection.refusal("its inline assembly has more constraints than operands");
        } else if (isResult) {
            return new Bound(
                    outputs.with(choose(constraint, code, results.get(outputs.size())))
                            .getLast(),
                    "");
        }
        Value value = arguments.pop();
        if (parts.group("indirect") != null) {
            Reg address = input(choose(constraint, code.matches(".*[mo].*") ? "r" : "", value.type()), value);
            return new Bound(address, address + "+#0");
        } else if (code.matches(".*[in].*") && value instanceof Constant.Int number) {
            return new Bound(null, Long.toString(number.value()));
        } else if (code.matches(".*[is].*") && value instanceof Global global) {
            return new Bound(null, selection.symbols().name(global));
        }
        Reg tied = code.matches("\\d{1,4}") && Integer.parseInt(code) < operands.size()
                ? operands.get(Integer.parseInt(code)).register()
                : null;
        return new Bound(input(tied == null ? choose(constraint, code, value.type()) : tied, value), "");
    }

    private Reg input(Reg register, Value value) {
        inputs.put(register, selection.as(register.type(), selection.reg(value)));
        return register;
    }

    private Reg choose(String constraint, String code, Type type) {
        RegClass held = selection.classOf(type);
        String letter =
                switch (held) {
                    case VECTOR, VECTOR_PAIR -> "v";
                    case VECTOR_PREDICATE -> "q";
                    default -> "r";
                };
        RegClass wanted = held == RegClass.PREDICATE ? RegClass.SCALAR : held;
        Optional<Reg> fixed = named(code)
                .filter(reg ->
                        reg.type() == wanted && !selection.function().reserved().contains(reg));
        if (fixed.isPresent()) {
            return fixed.get();
        } else if (!code.contains(letter) || code.contains("{")) {
            throw selection.refusal(
                    "inline assembly with the constraint '" + constraint + "' on " + type + " is not supported");
        }
        int count = letter.equals("r") ? 16 : letter.equals("v") ? 32 : 4;
        return taken.with(IntStream.iterate(0, number -> number < count, number -> number + wanted.units())
                        .mapToObj(number -> Reg.physical(wanted, number))
                        .filter(reg -> taken.noneSatisfy(reg::overlaps))
                        .findFirst()
                        .orElseThrow(() -> selection.refusal("its inline assembly needs too many registers")))
                .getLast();
    }

    private static Optional<Reg> named(String constraint) {
        int open = constraint.indexOf('{');
        return open < 0 || !constraint.endsWith("}")
                ? Optional.empty()
                : Register.named(constraint
                                .substring(open + 1, constraint.length() - 1)
                                .toLowerCase(Locale.ROOT))
                        .filter(register -> register.kind() != Operand.Kind.VECTOR_QUAD)
                        .map(Reg::of);
    }

    /** What stands for an operand in the text. The modifiers {@code H} and {@code L} take a half of a pair. */
    String text(int index, String modifier) {
        if (index >= operands.size() || !modifier.matches("[HLcI]?")) {
            throw selection.refusal(
                    "its inline assembly has no operand ${" + index + (modifier.isEmpty() ? "" : ":" + modifier) + "}");
        }
        Bound operand = operands.get(index);
        if (modifier.equals("I")) {
            return operand.register() == null ? "i" : "";
        } else if (operand.register() == null || !operand.text().isEmpty()) {
            return operand.text();
        }
        return (modifier.equals("H")
                        ? operand.register().high()
                        : modifier.equals("L") ? operand.register().low() : operand.register())
                .toString();
    }

    boolean clobbersMemory() {
        return clobbersMemory;
    }

    /** Whether an instruction that reads or writes the register keeps to its operands. Any control register may be read. */
    boolean permits(Reg reg, boolean isWritten) {
        boolean isControl = reg.type().single() == RegClass.CONTROL;
        return (isControl && !isWritten)
                || (!isControl && (outputs.contains(reg) || (!isWritten && inputs.containsKey(reg))));
    }

    List<Reg> read() {
        return List.copyOf(inputs.keySet());
    }

    List<Reg> written() {
        return clobbered.select(reg -> Reg.isCalleeSaved(reg.unit())).withAll(outputs);
    }

    ListIterable<Reg> outputsOnly() {
        return outputs.reject(inputs::containsKey);
    }

    void enter() {
        inputs.forEach((register, value) -> selection.emit(Op.copy(register, value)));
    }

    List<Reg> leave() {
        return asResults(outputs.collect(selection::copy));
    }

    /** The results of a text that holds no instruction. */
    List<Reg> unchanged() {
        return asResults(outputs.collect(output -> Objects.requireNonNullElseGet(
                inputs.get(output), () -> selection.constants().undefined(output.type()))));
    }

    private List<Reg> asResults(MutableList<Reg> values) {
        return values.collectWithIndex((value, index) -> selection.as(selection.classOf(results.get(index)), value));
    }
}
