package hvx.sim.machine;

import hvx.core.isa.Operand;
import hvx.sim.memory.LittleEndian;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;

/** Registers as little-endian bytes, by their numbers in {@link Slot}. A vector predicate has a byte for each bit. */
public final class RegisterContents {
    private RegisterContents() {}

    public static int slot(Operand.Kind kind, int number) {
        return number
                + switch (kind) {
                    case PREDICATE -> Slot.P0;
                    case MODIFIER -> Slot.M0;
                    case CONTROL, CONTROL_PAIR -> Slot.C0;
                    case VECTOR, VECTOR_PAIR, VECTOR_QUAD -> Slot.V0;
                    case VECTOR_PREDICATE -> Slot.Q0;
                    default -> 0;
                };
    }

    public static byte[] read(RegisterFile registers, int slot) {
        return read(registers, slot, sizeOf(registers, slot));
    }

    /** Reads on through the next registers, if the first has too few bytes. */
    public static byte[] read(RegisterFile registers, int first, int size) {
        byte[] bytes = new byte[size];
        int each = sizeOf(registers, first);
        for (int at = 0, slot = first; at < size; at += each, slot++) {
            int count = Math.min(each, size - at);
            if (slot >= Slot.Q0) {
                for (int bit = 0; bit < count; bit++) {
                    bytes[at + bit] =
                            (byte) (registers.vectorPredicate(slot - Slot.Q0).get(bit) ? 1 : 0);
                }
            } else if (slot >= Slot.V0) {
                System.arraycopy(registers.vector(slot - Slot.V0).array(), 0, bytes, at, count);
            } else {
                LittleEndian.put(bytes, at, count, registers.word(slot));
            }
        }
        return bytes;
    }

    /** Fills as many registers as the bytes need. A word is extended with zeroes. */
    public static void write(RegisterFile registers, int first, byte[] bytes) {
        int each = sizeOf(registers, first);
        for (int at = 0, slot = first; at < bytes.length; at += each, slot++) {
            int count = Math.min(each, bytes.length - at);
            if (slot >= Slot.Q0) {
                for (int bit = 0; bit < count; bit++) {
                    registers.vectorPredicate(slot - Slot.Q0).set(bit, bytes[at + bit] != 0);
                }
            } else if (slot >= Slot.V0) {
                System.arraycopy(bytes, at, registers.vector(slot - Slot.V0).array(), 0, count);
            } else {
                registers.setWord(slot, (int) LittleEndian.get(bytes, at, count));
            }
        }
    }

    /** The first register of an argument's part, which is in the vector registers if it is longer than a pair. */
    static int slotOfPart(int number, int size) {
        return size > Long.BYTES ? Slot.V0 + number : number;
    }

    public static int sizeOf(RegisterFile registers, int slot) {
        if (slot >= Slot.V0) {
            return registers.vectorBytes();
        }
        return slot >= Slot.P0 && slot < Slot.C0 ? 1 : Integer.BYTES;
    }
}
