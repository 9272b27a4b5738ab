package hvx.core.packet;

import hvx.core.api.Cpu;
import hvx.core.isa.Form;
import hvx.core.isa.Operand;
import hvx.core.isa.Register;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A form with a value for each operand. */
public final class PacketInstruction {

    private static final int FIRST_CONTROL_OF_V62 = 16;

    private final Form form;
    private final int[] values;
    private final boolean extended;

    /** The values are in the order of {@link Form#operands()}; {@code extended} puts a constant extender first. */
    public PacketInstruction(Form form, boolean extended, int... values) {
        this.form = form;
        this.extended = extended;
        this.values = values.clone();
    }

    public Form form() {
        return form;
    }

    /**
     * A register's number, or the final value of an immediate: scaled, sign-extended and joined with its extender. A
     * new value is the number of the register that its producer writes.
     */
    public int value(Operand operand) {
        return operand.field().isFixed() ? operand.field().fixedValue() : values[operand.index()];
    }

    public Register register(Operand operand) {
        return new Register(operand.kind(), value(operand));
    }

    public boolean isExtended() {
        return extended;
    }

    /** The first processor that has it. Reversed vector pairs and some control registers came later than their forms. */
    public Cpu since() {
        for (Operand operand : form.operands()) {
            if (operand.kind() == Operand.Kind.VECTOR_PAIR && value(operand) % 2 != 0) {
                return form.since().isAtLeast(Cpu.V67) ? form.since() : Cpu.V67;
            } else if ((operand.kind() == Operand.Kind.CONTROL || operand.kind() == Operand.Kind.CONTROL_PAIR)
                    && value(operand) >= FIRST_CONTROL_OF_V62) {
                return Cpu.V62;
            }
        }
        return form.since();
    }

    public PacketInstruction with(Operand operand, int value) {
        int[] changed = values.clone();
        changed[operand.index()] = value;
        return new PacketInstruction(form, extended, changed);
    }

    public PacketInstruction withExtender() {
        return new PacketInstruction(form, true, values);
    }

    /** The two instructions of a compound, or else this one. */
    List<PacketInstruction> expanded() {
        if (form.parts().isEmpty()) {
            return List.of(this);
        }
        List<PacketInstruction> parts = new ArrayList<>();
        int from = 0;
        for (Form part : form.parts()) {
            int to = from + part.operands().size();
            boolean takesExtender = extended && part.extendable().isPresent();
            parts.add(new PacketInstruction(part, takesExtender, Arrays.copyOfRange(values, from, to)));
            from = to;
        }
        return parts;
    }

    @Override
    public String toString() {
        return PacketPrinter.text(this, PacketPrinter.Names.NONE);
    }
}
