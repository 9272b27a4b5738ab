package hvx.sim.engine;

import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.sim.semantics.Histogram;
import hvx.sim.semantics.Meaning;
import hvx.sim.semantics.Meanings;
import hvx.sim.semantics.Operation;
import hvx.sim.semantics.Status;
import hvx.sim.semantics.VectorDatum;
import hvx.sim.semantics.VectorPredicate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lowers the instructions that go from registers to registers, by wiring their operands to their meanings. */
final class MeaningLowering {
    private static final int MAX_INPUTS = 4;

    private final Wiring wiring;
    private final Form form;
    private final Status status;
    private final List<VectorDatum> vectors = new ArrayList<>();
    private final List<Input> inputs = new ArrayList<>();

    MeaningLowering(Wiring wiring) {
        this.wiring = wiring;
        this.form = wiring.instruction.form();
        this.status = wiring.core.registers().status;
    }

    /** Returns whether the instruction has a meaning. */
    boolean lower() {
        Optional<Meaning> meaning = Meanings.find(form.operation());
        if (meaning.isPresent()) {
            compute(meaning.get().operation());
            return true;
        }
        Optional<Histogram> histogram = Histogram.find(form.operation());
        histogram.ifPresent(this::count);
        return histogram.isPresent();
    }

    /** A step that applies a meaning of two words. */
    Step combine(HexagonOp op, int to, Input left, Input right) {
        inputs.addAll(List.of(left, right));
        return step(Meanings.find(op.name()).orElseThrow().operation(), to, Slots.DISCARD, -1);
    }

    private void compute(Operation operation) {
        List<Operand> scalarResults = new ArrayList<>();
        for (Operand result : form.results()) {
            if (isVector(result)) {
                vectors.add(wiring.writeDatum(result));
            } else {
                scalarResults.add(result);
            }
        }
        for (Operand argument : form.arguments()) {
            if (isVector(argument)) {
                vectors.add(wiring.readDatum(argument));
            } else {
                inputs.add(wiring.input(argument));
            }
        }
        if (scalarResults.isEmpty()) {
            wiring.emit(step(operation, Slots.DISCARD, Slots.DISCARD, -1));
        } else if (scalarResults.get(0).kind() == Operand.Kind.PREDICATE) {
            wiring.writePredicate(wiring.value(scalarResults.get(0)), to -> step(operation, to, Slots.DISCARD, 0xff));
        } else {
            Operand result = scalarResults.get(0);
            wiring.emit(step(operation, wiring.write(result), wiring.writeHigh(result), -1));
        }
        if (scalarResults.size() > 1 || form.is(HexagonOp.S2_cabacdecbin)) {
            // decbin writes p0 without naming it.
            int predicate = scalarResults.size() > 1 ? wiring.value(scalarResults.get(1)) : 0;
            wiring.writePredicate(predicate, to -> new RegisterSteps.SecondResult(to, status));
        }
    }

    /** The cheapest kind of step that can carry these operands. */
    private Step step(Operation operation, int low, int high, int mask) {
        boolean takesWords = inputs.stream().noneMatch(Input::isPair);
        Input a = input(0);
        Input b = input(1);
        Input c = input(2);
        if (takesWords && vectors.isEmpty() && high == Slots.DISCARD && inputs.size() < MAX_INPUTS) {
            return new RegisterSteps.ComputeWord(
                    operation, status, low, mask, a.low(), a.constant(), b.low(), b.constant(), c.low(), c.constant());
        }
        VectorDatum[] operands = vectors.toArray(new VectorDatum[0]);
        if (takesWords && low == Slots.DISCARD && inputs.size() <= 1) {
            return new RegisterSteps.ComputeVector(
                    form.operation(), operation, status, operands, a.low(), a.constant());
        }
        return new RegisterSteps.Compute(operation, status, operands, low, high, mask, a, b, c, input(3));
    }

    private Input input(int index) {
        return index < inputs.size() ? inputs.get(index) : Input.NONE;
    }

    /** No other vector instruction but the load shares its packet, so a histogram updates the registers in place. */
    private void count(Histogram histogram) {
        VectorPredicate mask = null;
        int immediate = 0;
        for (Operand argument : form.arguments()) {
            if (isVector(argument)) {
                mask = wiring.readMask(argument);
            } else {
                immediate = wiring.value(argument);
            }
        }
        wiring.emit(new RegisterSteps.Count(
                histogram, wiring.core.registers().committed.vectors, wiring.readTemporary(), mask, immediate));
    }

    private static boolean isVector(Operand operand) {
        return switch (operand.kind()) {
            case VECTOR, VECTOR_PAIR, VECTOR_QUAD, VECTOR_PREDICATE -> true;
            default -> false;
        };
    }
}
