package hvx.sim.machine;

import hvx.core.abi.Abi;
import hvx.core.abi.Split;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.sim.runtime.Half;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Moves a scalar or a vector between the bytes that it has in memory and those of the parts of its {@link Split}. */
public record ArgumentParts(Type type, Split split) {
    /** What fills the bits above each lane, and after the last. */
    public record Filler(boolean copiesSign, long pattern) {
        public static final Filler SIGN = new Filler(true, 0);
        public static final Filler ZEROS = new Filler(false, 0);
    }

    public static ArgumentParts of(Type type, Abi abi) {
        return new ArgumentParts(type, abi.split(type));
    }

    public List<byte[]> cut(byte[] value, Filler filler) {
        byte[] all = new byte[split.count() * split.partBytes()];
        for (int index = 0; index < all.length; index++) {
            all[index] = (byte) (filler.pattern() >> (Byte.SIZE * index));
        }
        for (int lane = 0; lane < lanes(); lane++) {
            int from = lane * bits();
            int to = lane * split.laneBits();
            copyBits(value, from, all, to, bits());
            for (int above = bits(); filler.copiesSign() && above < split.laneBits(); above++) {
                copyBits(value, from + bits() - 1, all, to + above, 1);
            }
            if (split.asFloats()) {
                setNumber(all, to, Integer.SIZE, format().widened(number(value, from, Short.SIZE)));
            }
        }
        List<byte[]> parts = new ArrayList<>();
        for (int start = 0; start < all.length; start += split.partBytes()) {
            parts.add(Arrays.copyOfRange(all, start, start + split.partBytes()));
        }
        return parts;
    }

    public byte[] join(List<byte[]> parts) {
        byte[] all = new byte[split.count() * split.partBytes()];
        for (int index = 0; index < parts.size(); index++) {
            System.arraycopy(parts.get(index), 0, all, index * split.partBytes(), split.partBytes());
        }
        byte[] value = new byte[(int) Layout.storeSize(type)];
        for (int lane = 0; lane < lanes(); lane++) {
            if (split.asFloats()) {
                setNumber(
                        value,
                        lane * bits(),
                        Short.SIZE,
                        format().narrowed(number(all, lane * Integer.SIZE, Integer.SIZE)));
            } else {
                copyBits(all, lane * split.laneBits(), value, lane * bits(), bits());
            }
        }
        return value;
    }

    /** The bytes of a result that is {@linkplain Abi#returnsInMemory returned in memory}. */
    public byte[] toMemory(byte[] value) {
        int repeats = Abi.repeatsInMemory(type);
        byte[] stored = value.clone();
        for (int bit = 0; repeats > 1 && bit < Byte.SIZE; bit++) {
            copyBits(value, bit / repeats, stored, bit, 1);
        }
        return stored;
    }

    public byte[] fromMemory(byte[] stored) {
        byte[] value = new byte[stored.length];
        for (int lane = 0; lane < lanes(); lane++) {
            copyBits(stored, lane * bits() * Abi.repeatsInMemory(type), value, lane * bits(), bits());
        }
        return value;
    }

    private int lanes() {
        return type instanceof Type.Vector vector ? vector.lanes() : 1;
    }

    private int bits() {
        return (int) Layout.bits(Type.scalarOf(type));
    }

    private Half format() {
        return Type.scalarOf(type) == Type.Floating.HALF ? Half.IEEE : Half.BRAIN;
    }

    private static int number(byte[] bytes, int bit, int bits) {
        int number = 0;
        for (int index = 0; index < bits / Byte.SIZE; index++) {
            number |= Byte.toUnsignedInt(bytes[bit / Byte.SIZE + index]) << (Byte.SIZE * index);
        }
        return number;
    }

    private static void setNumber(byte[] bytes, int bit, int bits, int number) {
        for (int index = 0; index < bits / Byte.SIZE; index++) {
            bytes[bit / Byte.SIZE + index] = (byte) (number >> (Byte.SIZE * index));
        }
    }

    private static void copyBits(byte[] source, int from, byte[] target, int to, int count) {
        if ((from | to | count) % Byte.SIZE == 0) {
            System.arraycopy(source, from / Byte.SIZE, target, to / Byte.SIZE, count / Byte.SIZE);
            return;
        }
        for (int index = 0; index < count; index++) {
            int bit = source[(from + index) / Byte.SIZE] >> (from + index) % Byte.SIZE & 1;
            int place = (to + index) % Byte.SIZE;
            int at = (to + index) / Byte.SIZE;
            target[at] = (byte) ((target[at] & ~(1 << place)) | bit << place);
        }
    }
}
