package hvx.align.address;

import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Property;
import hvx.core.isa.QfloatForms;
import java.util.ArrayDeque;
import java.util.Deque;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.set.MutableSet;

/** The values of a function that may be qfloat. From v79 on they have hidden bits, which a shift would lose. */
public final class Qfloats {

    private final MutableSet<Instruction> values = Sets.mutable.empty();

    Qfloats(Function function) {
        Deque<Instruction> pending = new ArrayDeque<>(function.instructions().select(Qfloats::makesOne));
        while (!pending.isEmpty()) {
            Instruction value = pending.pop();
            if (values.add(value)) {
                pending.addAll(value.users().select(Qfloats::passesOneOn));
            }
        }
    }

    /** Whether the access stores such a value where it would have to be shifted. */
    public boolean wouldBeShiftedBy(Access access) {
        return access.isStore() && !access.isAligned() && values.contains(access.storedValue());
    }

    /** Whether the value is one, or is read as one. */
    public boolean includes(Value value) {
        return value instanceof Local local
                && (values.anySatisfy(local::equals) || local.users().anySatisfy(Qfloats::takesOne));
    }

    private static boolean takesOne(Instruction user) {
        return user.hexagonOp()
                .flatMap(HexagonOp::findForm)
                .filter(QfloatForms::takesQfloat)
                .isPresent();
    }

    private static boolean makesOne(Instruction instruction) {
        // One that the table lacks may.
        return instruction.callsHvx()
                && instruction
                        .hexagonOp()
                        .map(op ->
                                op.findForm().filter(QfloatForms::givesQfloat).isPresent())
                        .orElse(true);
    }

    private static boolean passesOneOn(Instruction user) {
        return user.is(Opcode.PHI)
                || user.is(Opcode.BITCAST)
                || user.is(Opcode.SELECT)
                || user.is(Opcode.FREEZE)
                || user.has(Property.COPIES);
    }
}
