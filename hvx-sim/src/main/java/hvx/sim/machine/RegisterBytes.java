package hvx.sim.machine;

import hvx.core.isa.Operand;
import hvx.sim.engine.Registers;
import hvx.sim.engine.Slots;
import hvx.sim.memory.LittleEndian;

/** Registers as little-endian bytes, by their numbers in {@link Slots}. A vector predicate has a byte for each bit. */
public final class RegisterBytes {
    private RegisterBytes() {}

    public static int slot(Operand.Kind kind, int number) {
        return number
                + switch (kind) {
                    case PREDICATE -> Slots.P0;
                    case MODIFIER -> Slots.M0;
                    case CONTROL, CONTROL_PAIR -> Slots.C0;
                    case VECTOR, VECTOR_PAIR, VECTOR_QUAD -> Slots.V0;
                    case VECTOR_PREDICATE -> Slots.Q0;
                    default -> 0;
                };
    }

    public static byte[] read(Registers registers, int slot) {
        return read(registers, slot, sizeOf(registers, slot));
    }

    /** Reads on through the next registers, if the first has too few bytes. */
    public static byte[] read(Registers registers, int first, int size) {
        byte[] bytes = new byte[size];
        int each = sizeOf(registers, first);
        for (int at = 0, slot = first; at < size; at += each, slot++) {
            int count = Math.min(each, size - at);
            if (slot >= Slots.Q0) {
                for (int bit = 0; bit < count; bit++) {
                    bytes[at + bit] =
                            (byte) (registers.vectorPredicate(slot - Slots.Q0).get(bit) ? 1 : 0);
                }
            } else if (slot >= Slots.V0) {
                System.arraycopy(registers.vector(slot - Slots.V0).array(), 0, bytes, at, count);
            } else {
                LittleEndian.put(bytes, at, count, registers.word(slot));
            }
        }
        return bytes;
    }

    /** Fills as many registers as the bytes need. A word is extended with zeroes. */
    public static void write(Registers registers, int first, byte[] bytes) {
        int each = sizeOf(registers, first);
        for (int at = 0, slot = first; at < bytes.length; at += each, slot++) {
            int count = Math.min(each, bytes.length - at);
            if (slot >= Slots.Q0) {
                for (int bit = 0; bit < count; bit++) {
                    registers.vectorPredicate(slot - Slots.Q0).set(bit, bytes[at + bit] != 0);
                }
            } else if (slot >= Slots.V0) {
                System.arraycopy(bytes, at, registers.vector(slot - Slots.V0).array(), 0, count);
            } else {
                registers.setWord(slot, (int) LittleEndian.get(bytes, at, count));
            }
        }
    }

    /** The first register of an argument's part, which is in the vector registers if it is longer than a pair. */
    static int slotOfPart(int number, int size) {
        return size > Long.BYTES ? Slots.V0 + number : number;
    }

    public static int sizeOf(Registers registers, int slot) {
        if (slot >= Slots.V0) {
            return registers.vectorBytes();
        }
        return slot >= Slots.P0 && slot < Slots.C0 ? 1 : Integer.BYTES;
    }
}
