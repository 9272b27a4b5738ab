package hvx.sim.translate;

import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.LaneType;
import hvx.core.isa.Operand;
import hvx.core.isa.Property;
import hvx.core.isa.QfloatForms;
import hvx.sim.operand.HiddenBits;
import hvx.sim.state.HiddenBitsCheck;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import hvx.sim.step.HiddenBitSteps;
import java.util.List;

/** From v79 on, ends an instruction with what it does to hidden bits: any write resets them, unless it sets them. */
final class HiddenBitsLowering {
    private final OperandBinding binding;
    private final Form form;
    private final RegisterFile registers;

    HiddenBitsLowering(OperandBinding binding) {
        this.binding = binding;
        this.form = binding.instruction.form();
        this.registers = binding.core.registers();
    }

    void lower() {
        if (!registers.status.extendsQfloat()) {
            return;
        }
        List<HiddenBits> results = form.operands().stream()
                .filter(operand -> operand.role().writes() && !QfloatForms.setsHiddenBits(form))
                .flatMap(operand -> numbers(operand).stream())
                .filter(number -> binding.writes.get(Slot.V0 + number) || binding.forwards.get(Slot.V0 + number))
                .map(number -> binding.writeVector(number).hiddenBits())
                .toList();
        results.forEach(bits -> binding.emit(new HiddenBitSteps.Reset(bits)));
        if (registers.hiddenBitsCheck != HiddenBitsCheck.NONE && form.memory().isEmpty()) {
            form.arguments().forEach(this::checkRead);
            noteSources(results);
        }
    }

    private void checkRead(Operand argument) {
        for (int number : numbers(argument)) {
            if (argument.lanes().isQfloat()) {
                binding.steps.add(0, new HiddenBitSteps.RefuseLost(read(number), number));
            } else if (argument.lanes() == LaneType.X && !QfloatForms.setsHiddenBits(form)) {
                binding.emit(new HiddenBitSteps.NoteSaved(read(number)));
            }
        }
    }

    private void noteSources(List<HiddenBits> results) {
        List<Integer> sources = form.arguments().stream()
                .filter(argument -> !QfloatForms.seesHiddenBits(argument))
                .flatMap(argument -> numbers(argument).stream())
                .toList();
        boolean isCopy = form.is(HexagonOp.V6_vassign) || form.is(HexagonOp.V6_vcombine);
        // A register is cleared by taking it from itself, whatever it held.
        boolean clears = !form.has(Property.MOVES_BYTES)
                && 2 * sources.stream().distinct().count() == sources.size();
        for (int result = 0; !clears && result < results.size(); result++) {
            for (int source : isCopy ? List.of(sources.get(sources.size() - 1 - result)) : sources) {
                binding.emit(new HiddenBitSteps.NoteSource(results.get(result), read(source), isCopy));
            }
        }
    }

    private HiddenBits read(int number) {
        return binding.readVector(number, false).hiddenBits();
    }

    /** The low half of a pair comes first. */
    private List<Integer> numbers(Operand operand) {
        return switch (operand.kind()) {
            case VECTOR -> List.of(binding.value(operand));
            case VECTOR_PAIR -> List.of(binding.value(operand), binding.value(operand) ^ 1);
            default -> List.of();
        };
    }
}
