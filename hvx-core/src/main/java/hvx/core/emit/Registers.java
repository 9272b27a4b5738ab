package hvx.core.emit;

import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.stream.IntStream;
import org.eclipse.collections.api.list.ListIterable;

/** Cuts vectors of any length and element into registers, and joins registers into such vectors. */
public record Registers(Hvx hvx) {
    /** How many registers hold this many bytes. */
    public static int count(int bytes, int vectorBytes) {
        return (bytes + vectorBytes - 1) / vectorBytes;
    }

    /** One register of the value. Bytes past the value's end are poison. */
    public Value part(Value value, int index) {
        return part(asIntegers(value), index, false);
    }

    /** One register of a mask for values of the type, with each bit spread over its lane. Past its end it is zero. */
    public Value maskPart(Value mask, Type type, int index) {
        Type.Vector masked = (Type.Vector) type;
        Type lanes = new Type.Vector(masked.lanes(), new Type.Int((int) Layout.bits(masked.element())));
        return part(asIntegers(hvx.ir().cast(Opcode.SEXT, mask, lanes)), index, true);
    }

    /** The vector whose bytes are the first ones of these registers. */
    public Value join(ListIterable<Value> registers, Type type) {
        Builder ir = hvx.ir();
        Type.Vector integers = integersLike(type);
        Type.Vector whole = new Type.Vector(lanesPerRegister(integers), integers.element());
        Value joined = concatenate(registers.collect(register -> ir.reinterpret(register, whole)));
        if (!joined.type().equals(integers)) {
            joined = ir.shuffle(joined, new Constant.Poison(joined.type()), integers.lanes(), lane -> lane);
        }
        return ir.cast(holdsPointers(type) ? Opcode.INTTOPTR : Opcode.BITCAST, joined, type);
    }

    private Value concatenate(ListIterable<Value> parts) {
        if (parts.size() == 1) {
            return parts.getOnly();
        }
        int half = Integer.highestOneBit(parts.size() - 1);
        Value low = concatenate(parts.take(half));
        Value high = concatenate(parts.drop(half));
        int lanes = ((Type.Vector) low.type()).lanes();
        return hvx.ir().shuffle(low, window(high, 0, lanes, false), 2 * lanes, lane -> lane);
    }

    private Value part(Value integers, int index, boolean zeroFilled) {
        int lanes = lanesPerRegister((Type.Vector) integers.type());
        return hvx.asRegister(window(integers, index * lanes, lanes, zeroFilled));
    }

    private Value window(Value value, int from, int lanes, boolean zeroFilled) {
        int present = ((Type.Vector) value.type()).lanes();
        if (from == 0 && lanes == present) {
            return value;
        }
        int filler = zeroFilled ? present : -1;
        int[] picked = IntStream.range(from, from + lanes)
                .map(lane -> lane < present ? lane : filler)
                .toArray();
        Value fill = zeroFilled ? new Constant.Zero(value.type()) : new Constant.Poison(value.type());
        return hvx.ir().shuffle(value, fill, picked);
    }

    /** The same bytes, in lanes that {@link #part} takes with no further cast. */
    public Value asIntegers(Value value) {
        Opcode cast = holdsPointers(value.type()) ? Opcode.PTRTOINT : Opcode.BITCAST;
        return hvx.ir().cast(cast, value, integersLike(value.type()));
    }

    private int lanesPerRegister(Type.Vector integers) {
        return hvx.vectorBytes() / (int) Layout.storeSize(integers.element());
    }

    /** The same bytes, in lanes that HVX has. */
    private static Type.Vector integersLike(Type type) {
        int bits = (int) Math.min(Integer.SIZE, Layout.bits(Type.scalarOf(type)));
        return new Type.Vector((int) (Layout.bits(type) / bits), new Type.Int(bits));
    }

    private static boolean holdsPointers(Type type) {
        return Type.scalarOf(type) instanceof Type.Pointer;
    }
}
