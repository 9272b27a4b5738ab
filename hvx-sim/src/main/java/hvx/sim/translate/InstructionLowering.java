package hvx.sim.translate;

import hvx.core.isa.Form;
import hvx.core.isa.Guard;
import hvx.core.isa.Operand;
import hvx.sim.memory.Fault;
import hvx.sim.operand.Status;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import hvx.sim.step.ControlSteps;
import hvx.sim.step.RegisterSteps;
import hvx.sim.step.RegisterSteps.Add;
import hvx.sim.step.ScalarInput;
import hvx.sim.step.StepCondition;
import java.util.List;

/** Gives one instruction its steps. Branches, loops and transfers are here, and the rest is handed on. */
final class InstructionLowering {
    /** The bits of USR and GP that a program can write. */
    private static final int USR_WRITABLE = 0x3ecfff3f;

    private static final int GP_WRITABLE = -64;

    private final OperandBinding binding;
    private final Form form;
    private final int address;
    private final int nextAddress;

    InstructionLowering(OperandBinding binding, int address, int nextAddress) {
        this.binding = binding;
        this.form = binding.instruction.form();
        this.address = address;
        this.nextAddress = nextAddress;
    }

    void lower() {
        form.guard().ifPresent(this::guard);
        switch (form.op()) {
            case nop, pause -> {}
            case jump -> jump();
            case call -> {
                jump();
                binding.emit(new Add(binding.write(Slot.LR), Slot.ZERO, nextAddress));
            }
            case loop0 -> loop(Slot.SA0, 0);
            case sp1loop0 -> loop(Slot.SA0, 1);
            case sp2loop0 -> loop(Slot.SA0, 2);
            case sp3loop0 -> loop(Slot.SA0, 3);
            case loop1 -> loop(Slot.SA1, 0);
            case trap0 -> {
                binding.branches = true;
                binding.emit(new ControlSteps.Trap(binding.core.host(), binding.value(argument(0))));
            }
            case C4_addipc -> assign(ScalarInput.constant(address + binding.value(argument(1))));
            case A2_tfrcrr -> readControl(0);
            case A4_tfrcpp -> List.of(0, 1).forEach(this::readControl);
            case A2_tfrrcr -> writeControl(0);
            case A4_tfrpcp -> List.of(0, 1).forEach(this::writeControl);
            default -> {
                if (!new MemoryLowering(binding).lower() && !new MeaningLowering(binding).lower()) {
                    throw new Fault(Fault.Kind.UNSUPPORTED, "'" + binding.instruction + "' is not simulated");
                }
            }
        }
    }

    private void guard(Guard guard) {
        int expected = guard.negated() ? 0 : 1;
        if (guard instanceof Guard.Predicate predicate) {
            binding.condition = new StepCondition(binding.read(predicate.predicate()), expected);
        } else if (guard instanceof Guard.Comparison comparison) {
            ScalarInput left = binding.input(comparison.left());
            ScalarInput right = binding.input(comparison.right());
            binding.emit(new MeaningLowering(binding).combine(comparison.operation(), Slot.CONDITION, left, right));
            binding.condition = new StepCondition(Slot.CONDITION, expected);
        }
    }

    private void assign(ScalarInput value) {
        binding.emit(Add.copy(binding.write(form.results().get(0)), value));
    }

    private void jump() {
        binding.branches = true;
        binding.emit(Add.copy(Slot.NEXT_PC, target(argument(0))));
    }

    private void loop(int start, int prologueIterations) {
        binding.emit(Add.copy(binding.write(start), target(argument(0))));
        binding.emit(Add.copy(binding.write(start + 1), binding.input(argument(1))));
        if (start == Slot.SA0) {
            binding.emit(new Add(Slot.PROLOGUE, Slot.ZERO, prologueIterations));
        }
        if (prologueIterations > 0) {
            binding.writePredicate(3, to -> new Add(to, Slot.ZERO, 0));
        }
    }

    private void readControl(int half) {
        int to = binding.write(binding.value(form.results().get(0)) + half);
        int control = Slot.C0 + binding.value(argument(0)) + half;
        if (control == Slot.ALL_PREDICATES) {
            for (int number = 0; number < RegisterFile.PREDICATES; number++) {
                int shift = number * Byte.SIZE;
                binding.emit(new RegisterSteps.Merge(to, binding.read(Slot.P0 + number), -shift, 0xff << shift, to));
            }
        } else {
            binding.emit(Add.copy(
                    to, control == Slot.PC ? ScalarInput.constant(address) : ScalarInput.word(binding.read(control))));
        }
    }

    private void writeControl(int half) {
        int from = binding.read(binding.value(argument(0)) + half);
        int control = Slot.C0 + binding.value(form.results().get(0)) + half;
        switch (control) {
            case Slot.ALL_PREDICATES -> {
                for (int number = 0; number < RegisterFile.PREDICATES; number++) {
                    int shift = number * Byte.SIZE;
                    binding.writePredicate(number, to -> new RegisterSteps.Merge(to, from, shift, 0xff, Slot.ZERO));
                }
            }
            case Slot.USR -> {
                int newer = binding.core.registers().status.extendsQfloat() ? Status.SATURATE_FLOATS : 0;
                binding.emit(new RegisterSteps.Merge(binding.write(control), from, 0, USR_WRITABLE | newer, Slot.ZERO));
            }
            case Slot.GP ->
                binding.emit(new RegisterSteps.Merge(binding.write(control), from, 0, GP_WRITABLE, Slot.ZERO));
            // Counters are fetched anew for each read, so a write to one has no effect either.
            case Slot.PC -> {}
            default -> binding.emit(new Add(binding.write(control), from, 0));
        }
    }

    private ScalarInput target(Operand operand) {
        return operand.kind() == Operand.Kind.PC_RELATIVE
                ? ScalarInput.constant(address + binding.value(operand))
                : binding.input(operand);
    }

    private Operand argument(int index) {
        return form.arguments().get(index);
    }
}
