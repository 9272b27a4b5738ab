package hvx.sim.interpreter;

import hvx.core.isa.Operand.Kind;
import hvx.core.isa.Register;
import hvx.sim.engine.Registers;
import hvx.sim.engine.Slots;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.WordLayout;
import hvx.sim.operand.VectorPredicate;
import java.util.List;
import java.util.Optional;

/**
 * One operand of inline assembly.
 *
 * @param register where it is held; none for a constant, which is written into the text
 * @param isAddress whether the register holds the address of the operand
 */
record AssemblyOperand(Cell cell, Optional<Register> register, boolean isAddress) {
    /** How the text names it, under a modifier such as the H of <code>${0:H}</code>. */
    String text(String modifier) {
        if (register.isEmpty()) {
            long value = WordLayout.signExtend(cell.words[0], cell.width());
            return modifier.equals("I") ? "i" : Long.toString(modifier.equals("n") ? -value : value);
        }
        List<Register> parts = register.get().parts();
        return switch (modifier) {
            case "I" -> "";
            case "L" -> parts.get(0).toString();
            case "H" -> parts.get(parts.size() - 1).toString();
            default -> register.get() + (isAddress ? "+#0" : "");
        };
    }

    void putInto(Registers registers) {
        MarkedBytes bytes = cell.contents();
        List<Register> parts = register.map(Register::parts).orElse(List.of());
        for (int index = 0; index < parts.size(); index++) {
            Register part = parts.get(index);
            if (part.kind() == Kind.VECTOR_PREDICATE) {
                VectorPredicate predicate = registers.vectorPredicate(part.number());
                for (int bit = 0; bit < predicate.bytes(); bit++) {
                    predicate.set(bit, cell.words[bit * cell.lanes() / predicate.bytes()] != 0);
                }
            } else if (part.kind() == Kind.VECTOR) {
                int size = registers.vectorBytes();
                System.arraycopy(
                        bytes.bytes(),
                        index * size,
                        registers.vector(part.number()).array(),
                        0,
                        size);
            } else {
                int start = index * Integer.BYTES;
                registers.setWord(slot(part), (int) bytes.number(start, Math.min(Integer.BYTES, bytes.size() - start)));
            }
        }
    }

    void takeFrom(Registers registers) {
        MarkedBytes bytes = new MarkedBytes(cell.shape.bytes);
        List<Register> parts = register.orElseThrow().parts();
        if (parts.get(0).kind() == Kind.VECTOR_PREDICATE) {
            VectorPredicate predicate = registers.vectorPredicate(parts.get(0).number());
            for (int lane = 0; lane < cell.lanes(); lane++) {
                cell.set(lane, predicate.get(lane * predicate.bytes() / cell.lanes()) ? 1 : 0, false);
            }
            return;
        }
        for (int index = 0; index < parts.size(); index++) {
            Register part = parts.get(index);
            MarkedBytes held = part.kind() == Kind.VECTOR
                    ? new MarkedBytes(registers.vector(part.number()).array())
                    : MarkedBytes.of(registers.word(slot(part)), Integer.BYTES);
            held.copyTo(0, bytes, index * held.size(), Math.min(held.size(), bytes.size() - index * held.size()));
        }
        cell.unpack(bytes);
    }

    private static int slot(Register register) {
        return register.number()
                + switch (register.kind()) {
                    case PREDICATE -> Slots.P0;
                    case MODIFIER -> Slots.M0;
                    case CONTROL -> Slots.C0;
                    default -> 0;
                };
    }
}
