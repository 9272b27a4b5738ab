package hvx.sim.interpreter;

import hvx.core.isa.Operand.Kind;
import hvx.core.isa.Register;
import hvx.sim.interpreter.compute.HexagonOperands;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.WordLayout;
import hvx.sim.machine.RegisterContents;
import hvx.sim.operand.VectorDatum;
import hvx.sim.operand.VectorPair;
import hvx.sim.state.RegisterFile;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/**
 * One operand of inline assembly.
 *
 * @param register where it is held; none for a constant, which is written into the text
 */
record AssemblyOperand(Cell cell, Optional<Register> register) {
    /** How the text names it, under a modifier such as the H of <code>${0:H}</code>. */
    String text(String modifier) {
        if (register.isEmpty()) {
            long value = WordLayout.signExtend(cell.words[0], cell.width());
            return switch (modifier) {
                case "I" -> "i";
                case "n" -> Long.toString(-value);
                case "s" -> Long.toString(-value & (Integer.SIZE - 1));
                default -> Long.toString(value);
            };
        }
        List<Register> parts = register.get().parts();
        return switch (modifier) {
            case "I" -> "";
            case "L" -> parts.get(0).toString();
            case "H" -> parts.get(parts.size() - 1).toString();
            default -> register.get().toString();
        };
    }

    void putInto(RegisterFile registers) {
        ByteBuffer bytes = ByteBuffer.wrap(cell.contents().bytes());
        for (Register part : register.map(Register::parts).orElse(List.of())) {
            int slot = RegisterContents.slot(part.kind(), part.number());
            byte[] held = new byte[RegisterContents.sizeOf(registers, slot)];
            if (part.kind() == Kind.VECTOR_PREDICATE) {
                for (int bit = 0; bit < held.length; bit++) {
                    held[bit] = (byte) cell.words[bit * cell.lanes() / held.length];
                }
            } else {
                bytes.get(held, 0, Math.min(held.length, bytes.remaining()));
            }
            RegisterContents.write(registers, slot, held);
        }
        vectors(registers).ifPresent(held -> HexagonOperands.loadHiddenBits(cell.marks, held));
    }

    void takeFrom(RegisterFile registers) {
        ByteBuffer bytes = ByteBuffer.allocate(cell.shape.bytes);
        for (Register part : register.orElseThrow().parts()) {
            byte[] held = RegisterContents.read(registers, RegisterContents.slot(part.kind(), part.number()));
            if (part.kind() == Kind.VECTOR_PREDICATE) {
                for (int lane = 0; lane < cell.lanes(); lane++) {
                    cell.set(lane, held[lane * held.length / cell.lanes()], false);
                }
                return;
            }
            bytes.put(held, 0, Math.min(held.length, bytes.remaining()));
        }
        cell.unpack(new MarkedBytes(bytes.array()));
        vectors(registers).ifPresent(held -> HexagonOperands.markHiddenBits(held, cell.marks));
    }

    /** Its vector or its pair, if that can have hidden bits. */
    private Optional<VectorDatum> vectors(RegisterFile registers) {
        return register.filter(
                        each -> registers.status.extendsQfloat() && each.kind().holdsVectors())
                .map(Register::parts)
                .<VectorDatum>map(parts -> parts.size() == 1
                        ? registers.vector(parts.get(0).number())
                        : new VectorPair(
                                registers.vector(parts.get(0).number()),
                                registers.vector(parts.get(1).number())))
                .filter(held -> HexagonOperands.suits(cell.type(), held));
    }
}
