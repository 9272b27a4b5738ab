package hvx.codegen.select;

import static java.util.Objects.requireNonNull;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Reg;
import hvx.core.ir.Constant;
import hvx.core.ir.Local;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** The right side of a rule for one match. It is planned in full before anything is emitted, so it may fail at any step. */
final class Replacement {
    private sealed interface Plan {}

    private record Given(Value value) implements Plan {}

    private record Literal(long value) implements Plan {}

    private record Half(Plan pair, int index) implements Plan {}

    private record Result(Step step, int index) implements Plan {}

    /** An instruction or a call, which is emitted once however often its results are named. */
    private static final class Step {
        final Supplier<List<Reg>> emit;

        @Nullable
        List<Reg> results;

        Step(Supplier<List<Reg>> emit) {
            this.emit = emit;
        }
    }

    private final Selection selection;
    private final Map<String, Plan> names = Maps.mutable.empty();

    Replacement(Selection selection, Map<String, Value> bindings) {
        this.selection = selection;
        bindings.forEach((name, value) -> names.put(name, new Given(value)));
    }

    Optional<Reg> apply(String text) {
        int end = text.indexOf(';');
        if (end < 0) {
            return Optional.ofNullable(plan(Term.parse(text))).map(this::emit);
        }
        int equals = text.indexOf('=');
        Plan step = plan(Term.parse(text.substring(equals + 1, end)));
        if (step == null) {
            return Optional.empty();
        }
        String[] targets = text.substring(0, equals).split(",", -1);
        for (int index = 0; index < targets.length; index++) {
            names.put(targets[index].strip(), index == 0 ? step : new Result(((Result) step).step(), index));
        }
        return apply(text.substring(end + 1));
    }

    private @Nullable Plan plan(Term term) {
        if (!term.isApplied()) {
            return term.isNumber() ? new Literal(term.number()) : requireNonNull(names.get(term.name()), term.name());
        }
        MutableList<Plan> arguments = Lists.mutable.empty();
        for (Term argument : term.arguments()) {
            Plan planned = plan(argument);
            if (planned == null) {
                return null;
            }
            arguments.add(planned);
        }
        String name = term.name();
        if (name.equals("low") || name.equals("high")) {
            int index = name.equals("low") ? 0 : 1;
            OptionalLong whole = number(arguments.getOnly());
            return whole.isPresent()
                    ? new Literal((int) (whole.getAsLong() >> (Integer.SIZE * index)))
                    : new Half(arguments.getOnly(), index);
        } else if (name.startsWith("@")) {
            return new Result(
                    new Step(() ->
                            List.of(new Calls(selection).library(name.substring(1), arguments.collect(this::emit)))),
                    0);
        } else if (Character.isUpperCase(name.charAt(0))) {
            return instruction(HexagonOp.valueOf(name).form(), arguments);
        }
        OptionalLong value = Immediates.apply(
                name, arguments.collectLong(each -> number(each).orElseThrow()).toArray(), selection.vectorBytes());
        return value.isPresent() ? new Literal(value.getAsLong()) : null;
    }

    private @Nullable Plan instruction(Form form, MutableList<Plan> arguments) {
        if (!selection.has(form)
                || needsCopyFirst(form, arguments)
                || !arguments.corresponds(Lists.mutable.withAll(form.arguments()), this::fits)) {
            return null;
        }
        return new Result(
                new Step(() -> selection.apply(
                        form,
                        arguments.collectWithIndex(
                                (plan, index) -> argument(plan, form.arguments().get(index))))),
                0);
    }

    /** Whether the form would overwrite its only input, which is needed again. Two plain instructions are then no slower. */
    private static boolean needsCopyFirst(Form form, MutableList<Plan> arguments) {
        List<Operand> registers = form.arguments().stream()
                .filter(operand -> operand.kind().isRegister())
                .toList();
        return registers.size() == 1
                && registers.get(0).role() == Operand.Role.READ_WRITE
                && arguments.get(form.arguments().indexOf(registers.get(0))) instanceof Given given
                && given.value() instanceof Local input
                && !input.hasOneUse();
    }

    /** In a loop, a constant that is too wide is better kept in a register than extended each time round. */
    private boolean fits(Plan plan, Operand operand) {
        if (operand.kind().isRegister()) {
            return true;
        }
        long value = number(plan).orElse(Long.MAX_VALUE);
        return value == (int) value
                && (operand.accepts((int) value) || (operand.field().extendable() && !selection.isInLoop()));
    }

    private Arg argument(Plan plan, Operand operand) {
        OptionalLong number = number(plan);
        if (!operand.kind().isRegister()) {
            return Arg.imm((int) number.orElseThrow());
        }
        return plan instanceof Literal known && operand.kind() == Operand.Kind.SCALAR_PAIR
                ? selection.reg(new Constant.Int(Type.I64, known.value()))
                : emit(plan);
    }

    private static OptionalLong number(Plan plan) {
        return plan instanceof Literal known
                ? OptionalLong.of(known.value())
                : plan instanceof Given given ? Constants.bits(given.value()) : OptionalLong.empty();
    }

    private Reg emit(Plan plan) {
        if (plan instanceof Given given) {
            return selection.reg(given.value());
        } else if (plan instanceof Literal number) {
            return selection.reg(Constant.i32(number.value()));
        } else if (plan instanceof Half half) {
            Reg pair = emit(half.pair());
            if (pair.units() != 2) {
                throw selection.refusal("its operand is not a pair");
            }
            return pair.part(half.index());
        }
        Result result = (Result) plan;
        if (result.step().results == null) {
            result.step().results = result.step().emit.get();
        }
        return result.step().results.get(result.index());
    }
}
