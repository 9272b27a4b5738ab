package hvx.sim.engine;

import static java.util.Objects.requireNonNull;

import hvx.core.isa.MemoryAccess;
import hvx.core.isa.MemoryAccess.Element;
import hvx.core.isa.Operand;
import hvx.sim.engine.RegisterSteps.Add;

/** Lowers an addressing mode: the address of the access, and what becomes of the base register afterwards. */
final class Addressing {
    private final Wiring wiring;
    private final MemoryAccess access;
    private final MemoryAccess.Address mode;

    Addressing(Wiring wiring, MemoryAccess access) {
        this.wiring = wiring;
        this.access = access;
        this.mode = access.address();
    }

    boolean isVector() {
        return access.element() == Element.VECTOR || access.element() == Element.UNALIGNED_VECTOR;
    }

    int size() {
        return access.bytes(wiring.core.registers().vectorBytes());
    }

    Address address() {
        return switch (mode.mode()) {
            case OFFSET -> Address.of(base(), offset());
            case INDEXED ->
                new Address(base(), wiring.read(requireNonNull(mode.offset())), wiring.value(third()), 0, false);
            case SCALED -> new Address(Slots.ZERO, base(), wiring.value(third()), offset(), false);
            case ABSOLUTE, ABSOLUTE_SET -> Address.of(Slots.ZERO, offset());
            case GLOBAL -> Address.of(wiring.instruction.isExtended() ? Slots.ZERO : wiring.read(Slots.GP), offset());
            case POST_IMMEDIATE, POST_MODIFIER, CIRCULAR_IMMEDIATE, CIRCULAR_MODIFIER -> Address.of(base(), 0);
            case BIT_REVERSED -> new Address(base(), Slots.ZERO, 0, 0, true);
        };
    }

    void update() {
        switch (mode.mode()) {
            case ABSOLUTE_SET -> wiring.emit(new Add(wiring.write(baseRegister()), Slots.ZERO, offset()));
            case POST_IMMEDIATE -> wiring.emit(new Add(wiring.write(baseRegister()), base(), offset()));
            case POST_MODIFIER, BIT_REVERSED ->
                wiring.emit(new RegisterSteps.AddRegisters(wiring.write(baseRegister()), base(), wiring.read(third())));
            case CIRCULAR_IMMEDIATE -> advanceCircular(offset(), 0);
            case CIRCULAR_MODIFIER -> advanceCircular(0, size());
            case OFFSET, INDEXED, SCALED, ABSOLUTE, GLOBAL -> {}
        }
    }

    private void advanceCircular(int constant, int scale) {
        int start = wiring.read(Slots.CS0 + wiring.value(third()));
        wiring.emit(new ScalarMemorySteps.AdvanceCircular(
                wiring.write(baseRegister()), base(), wiring.read(third()), start, constant, scale));
    }

    private Operand baseRegister() {
        return requireNonNull(mode.base());
    }

    private Operand third() {
        return requireNonNull(mode.third());
    }

    private int base() {
        return wiring.read(baseRegister());
    }

    private int offset() {
        return wiring.value(requireNonNull(mode.offset())) * (isVector() ? size() : 1);
    }
}
