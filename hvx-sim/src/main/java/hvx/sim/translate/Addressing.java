package hvx.sim.translate;

import static java.util.Objects.requireNonNull;

import hvx.core.isa.MemoryAccess;
import hvx.core.isa.MemoryAccess.Element;
import hvx.core.isa.Operand;
import hvx.sim.state.Slot;
import hvx.sim.step.EffectiveAddress;
import hvx.sim.step.RegisterSteps;
import hvx.sim.step.RegisterSteps.Add;
import hvx.sim.step.ScalarMemorySteps;

/** Lowers an addressing mode: the address of the access, and what becomes of the base register afterwards. */
final class Addressing {
    private final OperandBinding binding;
    private final MemoryAccess access;
    private final MemoryAccess.Address mode;

    Addressing(OperandBinding binding, MemoryAccess access) {
        this.binding = binding;
        this.access = access;
        this.mode = access.address();
    }

    boolean isVector() {
        return access.element() == Element.VECTOR || access.element() == Element.UNALIGNED_VECTOR;
    }

    int size() {
        return access.bytes(binding.core.registers().vectorBytes());
    }

    EffectiveAddress address() {
        return switch (mode.mode()) {
            case OFFSET -> EffectiveAddress.of(base(), offset());
            case INDEXED ->
                new EffectiveAddress(
                        base(), binding.read(requireNonNull(mode.offset())), binding.value(third()), 0, false);
            case SCALED -> new EffectiveAddress(Slot.ZERO, base(), binding.value(third()), offset(), false);
            case ABSOLUTE, ABSOLUTE_SET -> EffectiveAddress.of(Slot.ZERO, offset());
            case GLOBAL ->
                EffectiveAddress.of(binding.instruction.isExtended() ? Slot.ZERO : binding.read(Slot.GP), offset());
            case POST_IMMEDIATE, POST_MODIFIER, CIRCULAR_IMMEDIATE, CIRCULAR_MODIFIER -> EffectiveAddress.of(base(), 0);
            case BIT_REVERSED -> new EffectiveAddress(base(), Slot.ZERO, 0, 0, true);
        };
    }

    void update() {
        switch (mode.mode()) {
            case ABSOLUTE_SET -> binding.emit(new Add(binding.write(baseRegister()), Slot.ZERO, offset()));
            case POST_IMMEDIATE -> binding.emit(new Add(binding.write(baseRegister()), base(), offset()));
            case POST_MODIFIER, BIT_REVERSED ->
                binding.emit(
                        new RegisterSteps.AddRegisters(binding.write(baseRegister()), base(), binding.read(third())));
            case CIRCULAR_IMMEDIATE -> advanceCircular(offset(), 0);
            case CIRCULAR_MODIFIER -> advanceCircular(0, size());
            case OFFSET, INDEXED, SCALED, ABSOLUTE, GLOBAL -> {}
        }
    }

    private void advanceCircular(int constant, int scale) {
        int start = binding.read(Slot.CS0 + binding.value(third()));
        binding.emit(new ScalarMemorySteps.AdvanceCircular(
                binding.write(baseRegister()), base(), binding.read(third()), start, constant, scale));
    }

    private Operand baseRegister() {
        return requireNonNull(mode.base());
    }

    private Operand third() {
        return requireNonNull(mode.third());
    }

    private int base() {
        return binding.read(baseRegister());
    }

    private int offset() {
        return binding.value(requireNonNull(mode.offset())) * (isVector() ? size() : 1);
    }
}
