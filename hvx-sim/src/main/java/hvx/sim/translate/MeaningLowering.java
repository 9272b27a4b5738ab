package hvx.sim.translate;

import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.meaning.IntType;
import hvx.core.meaning.LaneAssignment;
import hvx.core.meaning.LaneExpr;
import hvx.core.meaning.LaneOperator;
import hvx.core.meaning.Meaning;
import hvx.core.meaning.OperandPart;
import hvx.sim.methods.Histogram;
import hvx.sim.operand.OperationCode;
import hvx.sim.operand.Status;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorDatum;
import hvx.sim.operand.VectorPredicate;
import hvx.sim.semantics.Computation;
import hvx.sim.state.Slot;
import hvx.sim.step.HiddenBitSteps;
import hvx.sim.step.RegisterSteps;
import hvx.sim.step.ScalarInput;
import hvx.sim.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lowers the instructions that go from registers to registers, by binding their operands to their meanings. */
final class MeaningLowering {
    private static final int MAX_INPUTS = 4;

    private final OperandBinding binding;
    private final Form form;
    private final Status status;
    private final List<VectorDatum> vectors = new ArrayList<>();
    private final List<ScalarInput> inputs = new ArrayList<>();

    MeaningLowering(OperandBinding binding) {
        this.binding = binding;
        this.form = binding.instruction.form();
        this.status = binding.core.registers().status;
    }

    /** Returns whether the instruction has a meaning. */
    boolean lower() {
        Optional<Computation> computation = find(form.op());
        if (computation.isPresent()) {
            compute(computation.get());
            return true;
        }
        Optional<Histogram> histogram = Histogram.find(form.op());
        histogram.ifPresent(this::count);
        return histogram.isPresent();
    }

    /** A step that applies a meaning of two words. */
    Step combine(HexagonOp op, int to, ScalarInput left, ScalarInput right) {
        inputs.addAll(List.of(left, right));
        return step(find(op).orElseThrow(), to, Slot.DISCARD, -1);
    }

    private Optional<Computation> find(HexagonOp op) {
        return Computation.find(op, binding.core.registers().vectorBytes())
                .map(found -> status.extendsQfloat() ? found : found.beforeV79());
    }

    private void compute(Computation computation) {
        List<Operand> scalarResults = new ArrayList<>();
        for (Operand result : form.results()) {
            if (isVector(result)) {
                vectors.add(binding.writeDatum(result));
            } else {
                scalarResults.add(result);
            }
        }
        for (Operand argument : form.arguments()) {
            if (isVector(argument)) {
                vectors.add(binding.readDatum(argument));
            } else {
                inputs.add(binding.input(argument));
            }
        }
        if (scalarResults.isEmpty()) {
            binding.emit(step(computation, Slot.DISCARD, Slot.DISCARD, -1));
        } else if (scalarResults.get(0).kind() == Operand.Kind.PREDICATE) {
            binding.writePredicate(
                    binding.value(scalarResults.get(0)), to -> step(computation, to, Slot.DISCARD, 0xff));
        } else {
            Operand result = scalarResults.get(0);
            binding.emit(step(computation, binding.write(result), binding.writeHigh(result), -1));
        }
        if (scalarResults.size() > 1 || form.is(HexagonOp.S2_cabacdecbin)) {
            // decbin writes p0 without naming it.
            int predicate = scalarResults.size() > 1 ? binding.value(scalarResults.get(1)) : 0;
            binding.writePredicate(predicate, to -> new RegisterSteps.SecondResult(to, status));
        }
    }

    /** The cheapest kind of step that can carry these operands. */
    private Step step(Computation computation, int low, int high, int mask) {
        List<Integer> terms =
                computation.meaning().map(MeaningLowering::termsOfSum).orElse(List.of());
        if (!terms.isEmpty()) {
            return sum(low, input(terms.get(0)), terms.size() > 1 ? input(terms.get(1)) : ScalarInput.NONE);
        }
        OperationCode operation = computation.operation();
        boolean takesWords = inputs.stream().noneMatch(ScalarInput::isPair);
        ScalarInput a = input(0);
        ScalarInput b = input(1);
        ScalarInput c = input(2);
        if (takesWords && vectors.isEmpty() && high == Slot.DISCARD && inputs.size() < MAX_INPUTS) {
            return new RegisterSteps.ComputeWord(
                    computation,
                    operation,
                    status,
                    low,
                    mask,
                    a.low(),
                    a.constant(),
                    b.low(),
                    b.constant(),
                    c.low(),
                    c.constant());
        }
        VectorDatum[] operands = vectors.toArray(new VectorDatum[0]);
        if (takesWords && low == Slot.DISCARD && inputs.size() <= 1) {
            return new RegisterSteps.ComputeVector(computation, operation, status, operands, a.low(), a.constant());
        }
        return new RegisterSteps.Compute(operation, status, operands, low, high, mask, a, b, c, input(3));
    }

    /** Which arguments a copy or a sum of words takes; none for anything else. These are too common for a call each. */
    private static List<Integer> termsOfSum(Meaning meaning) {
        LaneAssignment result = meaning.assignments().get(0);
        LaneExpr value = result.value();
        boolean isSum = value instanceof LaneExpr.Apply apply && apply.operator() == LaneOperator.ADD;
        List<Integer> terms = new ArrayList<>();
        for (LaneExpr term : isSum ? value.operands() : List.of(value)) {
            if (!(term instanceof LaneExpr.Read read) || !isWord(read.source(), read.type())) {
                return List.of();
            }
            terms.add(read.source().position());
        }
        return isWord(result.target(), result.type()) ? terms : List.of();
    }

    private static boolean isWord(OperandPart operand, IntType lane) {
        return operand.bits() == Integer.SIZE && lane.bits() == Integer.SIZE;
    }

    private static Step sum(int to, ScalarInput a, ScalarInput b) {
        if (a.low() != Slot.ZERO && b.low() != Slot.ZERO) {
            return new RegisterSteps.AddRegisters(to, a.low(), b.low());
        }
        return new RegisterSteps.Add(to, a.low() == Slot.ZERO ? b.low() : a.low(), a.constant() + b.constant());
    }

    private ScalarInput input(int index) {
        return index < inputs.size() ? inputs.get(index) : ScalarInput.NONE;
    }

    /** No other vector instruction but the load shares its packet, so a histogram updates the registers in place. */
    private void count(Histogram histogram) {
        VectorPredicate mask = null;
        int immediate = 0;
        for (Operand argument : form.arguments()) {
            if (isVector(argument)) {
                mask = binding.readMask(argument);
            } else {
                immediate = binding.value(argument);
            }
        }
        binding.emit(new RegisterSteps.Count(
                histogram, binding.core.registers().committed.vectors, binding.readTemporary(), mask, immediate));
        if (status.extendsQfloat()) {
            for (Vector vector : binding.core.registers().committed.vectors) {
                binding.emit(new HiddenBitSteps.Reset(vector.hiddenBits()));
            }
        }
    }

    private static boolean isVector(Operand operand) {
        return switch (operand.kind()) {
            case VECTOR, VECTOR_PAIR, VECTOR_QUAD, VECTOR_PREDICATE -> true;
            default -> false;
        };
    }
}
