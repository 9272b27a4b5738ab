package hvx.sim.engine;

import hvx.core.isa.Form;
import hvx.core.isa.Guard;
import hvx.core.isa.Operand;
import hvx.sim.engine.RegisterSteps.Add;
import hvx.sim.memory.Fault;
import java.util.List;

/** Gives one instruction its steps. Branches, loops and transfers are here, and the rest is handed on. */
final class Lowering {
    /** The bits of USR and GP that a program can write. */
    private static final int USR_WRITABLE = 0x3ecfff3f;

    private static final int GP_WRITABLE = -64;

    private final Wiring wiring;
    private final Form form;
    private final int address;
    private final int nextAddress;

    Lowering(Wiring wiring, int address, int nextAddress) {
        this.wiring = wiring;
        this.form = wiring.instruction.form();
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
                wiring.emit(new Add(wiring.write(Slots.LR), Slots.ZERO, nextAddress));
            }
            case loop0 -> loop(Slots.SA0, 0);
            case sp1loop0 -> loop(Slots.SA0, 1);
            case sp2loop0 -> loop(Slots.SA0, 2);
            case sp3loop0 -> loop(Slots.SA0, 3);
            case loop1 -> loop(Slots.SA1, 0);
            case trap0 -> {
                wiring.branches = true;
                wiring.emit(new ControlSteps.Trap(wiring.core.host(), wiring.value(argument(0))));
            }
            case C4_addipc -> assign(Input.constant(address + wiring.value(argument(1))));
            case A2_tfrcrr -> readControl(0);
            case A4_tfrcpp -> List.of(0, 1).forEach(this::readControl);
            case A2_tfrrcr -> writeControl(0);
            case A4_tfrpcp -> List.of(0, 1).forEach(this::writeControl);
            default -> {
                if (!new MemoryLowering(wiring).lower() && !new MeaningLowering(wiring).lower()) {
                    throw new Fault(Fault.Kind.UNSUPPORTED, "'" + wiring.instruction + "' is not simulated");
                }
            }
        }
    }

    private void guard(Guard guard) {
        int expected = guard.negated() ? 0 : 1;
        if (guard instanceof Guard.Predicate predicate) {
            wiring.condition = new Condition(wiring.read(predicate.predicate()), expected);
        } else if (guard instanceof Guard.Comparison comparison) {
            Input left = wiring.input(comparison.left());
            Input right = wiring.input(comparison.right());
            wiring.emit(new MeaningLowering(wiring).combine(comparison.operation(), Slots.CONDITION, left, right));
            wiring.condition = new Condition(Slots.CONDITION, expected);
        }
    }

    private void assign(Input value) {
        wiring.emit(Add.copy(wiring.write(form.results().get(0)), value));
    }

    private void jump() {
        wiring.branches = true;
        wiring.emit(Add.copy(Slots.NEXT_PC, target(argument(0))));
    }

    private void loop(int start, int prologueIterations) {
        wiring.emit(Add.copy(wiring.write(start), target(argument(0))));
        wiring.emit(Add.copy(wiring.write(start + 1), wiring.input(argument(1))));
        if (start == Slots.SA0) {
            wiring.emit(new Add(Slots.PROLOGUE, Slots.ZERO, prologueIterations));
        }
        if (prologueIterations > 0) {
            wiring.writePredicate(3, to -> new Add(to, Slots.ZERO, 0));
        }
    }

    private void readControl(int half) {
        int to = wiring.write(wiring.value(form.results().get(0)) + half);
        int control = Slots.C0 + wiring.value(argument(0)) + half;
        if (control == Slots.ALL_PREDICATES) {
            for (int number = 0; number < Registers.PREDICATES; number++) {
                int shift = number * Byte.SIZE;
                wiring.emit(new RegisterSteps.Merge(to, wiring.read(Slots.P0 + number), -shift, 0xff << shift, to));
            }
        } else {
            wiring.emit(Add.copy(to, control == Slots.PC ? Input.constant(address) : Input.word(wiring.read(control))));
        }
    }

    private void writeControl(int half) {
        int from = wiring.read(wiring.value(argument(0)) + half);
        int control = Slots.C0 + wiring.value(form.results().get(0)) + half;
        switch (control) {
            case Slots.ALL_PREDICATES -> {
                for (int number = 0; number < Registers.PREDICATES; number++) {
                    int shift = number * Byte.SIZE;
                    wiring.writePredicate(number, to -> new RegisterSteps.Merge(to, from, shift, 0xff, Slots.ZERO));
                }
            }
            case Slots.USR ->
                wiring.emit(new RegisterSteps.Merge(wiring.write(control), from, 0, USR_WRITABLE, Slots.ZERO));
            case Slots.GP ->
                wiring.emit(new RegisterSteps.Merge(wiring.write(control), from, 0, GP_WRITABLE, Slots.ZERO));
            // Counters are fetched anew for each read, so a write to one has no effect either.
            case Slots.PC -> {}
            default -> wiring.emit(new Add(wiring.write(control), from, 0));
        }
    }

    private Input target(Operand operand) {
        return operand.kind() == Operand.Kind.PC_RELATIVE
                ? Input.constant(address + wiring.value(operand))
                : wiring.input(operand);
    }

    private Operand argument(int index) {
        return form.arguments().get(index);
    }
}
