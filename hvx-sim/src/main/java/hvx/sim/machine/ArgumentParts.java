package hvx.sim.machine;

import hvx.core.abi.Abi;
import hvx.core.abi.Split;
import hvx.core.ir.Layout;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.sim.memory.LittleEndian;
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
        for (int lane = 0; lane < Shapes.lanes(type); lane++) {
            int from = lane * Shapes.bits(type);
            int to = lane * split.laneBits();
            copyBits(value, from, all, to, Shapes.bits(type));
            for (int above = Shapes.bits(type); filler.copiesSign() && above < split.laneBits(); above++) {
                copyBits(value, from + Shapes.bits(type) - 1, all, to + above, 1);
            }
            if (split.asFloats()) {
                int half = (int) LittleEndian.get(value, lane * Short.BYTES, Short.BYTES);
                LittleEndian.put(all, to / Byte.SIZE, Integer.BYTES, format().widened(half));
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
        for (int lane = 0; lane < Shapes.lanes(type); lane++) {
            if (split.asFloats()) {
                int single = (int) LittleEndian.get(all, lane * Integer.BYTES, Integer.BYTES);
                LittleEndian.put(value, lane * Short.BYTES, Short.BYTES, format().narrowed(single));
            } else {
                copyBits(all, lane * split.laneBits(), value, lane * Shapes.bits(type), Shapes.bits(type));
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
        for (int lane = 0; lane < Shapes.lanes(type); lane++) {
            copyBits(
                    stored,
                    lane * Shapes.bits(type) * Abi.repeatsInMemory(type),
                    value,
                    lane * Shapes.bits(type),
                    Shapes.bits(type));
        }
        return value;
    }

    private Half format() {
        return Type.scalarOf(type) == Type.Floating.HALF ? Half.IEEE : Half.BRAIN;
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
