package hvx.codegen.mir;

import hvx.core.isa.Register;

/**
 * A physical or virtual register, or a half of a pair. Liveness and dependences count units: a pair covers an even
 * unit and the next, so a half needs no instruction. Every virtual register starts at an even unit.
 */
public record Reg(RegClass type, int unit) implements Arg {
    public static final int FIRST_VIRTUAL_UNIT = 128;

    /** For the addresses of frame slots. It is allocated only in a function that names no slot. */
    public static final Reg SCRATCH = physical(RegClass.SCALAR, 28);

    public static final Reg SP = physical(RegClass.SCALAR, 29);
    public static final Reg FP = physical(RegClass.SCALAR, 30);
    public static final Reg LR = physical(RegClass.SCALAR, 31);

    /** What a gather collects, for the store in its packet. */
    public static final Reg GATHERED = physical(RegClass.VECTOR, Register.GATHER_RESULT);

    /** A pair has the number of its low half. */
    public static Reg physical(RegClass type, int number) {
        return new Reg(type, type.firstUnit() + number);
    }

    public static Reg of(Register register) {
        return physical(RegClass.of(register.kind()), register.number());
    }

    /** Whether a callee must preserve this physical unit. */
    public static boolean isCalleeSaved(int unit) {
        return unit >= 16 && unit <= 27;
    }

    public boolean isVirtual() {
        return unit >= FIRST_VIRTUAL_UNIT;
    }

    /** The number of a physical register in its class. */
    public int number() {
        return unit - type.firstUnit();
    }

    /** A dense number that a virtual register shares with its halves. */
    public int id() {
        return unit >> 1;
    }

    public int units() {
        return type.units();
    }

    /** The single register at a unit of this one. */
    public Reg part(int index) {
        return units() == 1 ? this : new Reg(type.single(), unit + index);
    }

    public Reg low() {
        return part(0);
    }

    public Reg high() {
        return part(1);
    }

    public boolean overlaps(Reg other) {
        return unit < other.unit + other.units() && other.unit < unit + units();
    }

    public Register register() {
        return new Register(type.kind(), number());
    }

    @Override
    public String toString() {
        return isVirtual()
                ? "%" + type.letters() + (unit - FIRST_VIRTUAL_UNIT)
                : register().toString();
    }
}
