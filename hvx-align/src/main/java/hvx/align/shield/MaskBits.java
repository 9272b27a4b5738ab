package hvx.align.shield;

import hvx.core.api.Target;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.impl.list.Interval;

/**
 * Packs and unpacks masks, which memory holds at one bit a lane. {@code llc} fails on their loads and stores, or gives
 * them its own layout. Casts between a mask and bits go too, since the optimizer folds them into loads and stores.
 */
final class MaskBits {

    private final Instruction original;
    private final Builder ir;
    private final HvxOps hvx;

    private MaskBits(Instruction original, Target target) {
        this.original = original;
        this.ir = Builder.before(original);
        this.hvx = new HvxOps(ir, target);
    }

    /** Returns whether anything changed. */
    static boolean rewrite(Function function, Target target) {
        ListIterable<Instruction> found = function.instructions().select(MaskBits::movesBits);
        found.each(instruction -> new MaskBits(instruction, target).rewrite());
        return found.notEmpty();
    }

    private static boolean movesBits(Instruction instruction) {
        return switch (instruction.opcode()) {
            case LOAD, STORE -> isMask(instruction.accessedType());
            case BITCAST ->
                isMask(instruction.type()) != isMask(instruction.operand(0).type());
            default -> false;
        };
    }

    private static boolean isMask(Type type) {
        return type instanceof Type.Vector vector && vector.element().equals(Type.I1) && vector.lanes() > 1;
    }

    private void rewrite() {
        Type type = original.accessedType();
        if (original.is(Opcode.STORE)) {
            ir.copy(original, Lists.fixedSize.of(pack(original.operand(0)), original.operand(1)));
        } else if (original.is(Opcode.LOAD)) {
            Instruction load = ir.emit(Opcode.LOAD, bytesFor(type), original.detail(), original.operand(0));
            load.setFlags(original.flags());
            original.replaceUsesWith(unpack(load, (Type.Vector) type));
        } else if (isMask(type)) {
            original.replaceUsesWith(unpack(resize(original.operand(0), bytesFor(type)), (Type.Vector) type));
        } else {
            original.replaceUsesWith(resize(pack(original.operand(0)), type));
        }
        original.erase();
    }

    /** The same bits in a type that may be up to seven bits wider or narrower. */
    private Value resize(Value value, Type type) {
        long from = Layout.bits(value.type());
        long to = Layout.bits(type);
        if (from == to) {
            return ir.reinterpret(value, type);
        }
        Value integer = ir.reinterpret(value, new Type.Int((int) from));
        return ir.reinterpret(ir.cast(from < to ? Opcode.ZEXT : Opcode.TRUNC, integer, new Type.Int((int) to)), type);
    }

    private Value pack(Value mask) {
        int lanes = ((Type.Vector) mask.type()).lanes();
        Type.Vector spread = new Type.Vector(lanes, Type.I8);
        int count = HvxOps.registerCount(lanes, hvx.vectorBytes());
        ListIterable<Value> packed = Interval.zeroTo(count - 1)
                .collect(index -> gather(hvx.maskPart(mask, spread, index)))
                .toList();
        Value all = hvx.join(packed, new Type.Vector(count * hvx.vectorBytes(), Type.I8));
        int each = hvx.vectorBytes() / Byte.SIZE;
        int[] picked = IntStream.range(0, bytesFor(mask.type()).lanes())
                .map(at -> at / each * hvx.vectorBytes() + at % each)
                .toArray();
        return ir.shuffle(all, new Constant.Poison(all.type()), picked);
    }

    /** From a register of bytes that have all bits set or none, to one that starts with a bit for each. */
    private Value gather(Value bytes) {

        Value nibbles = hvx.op(HexagonOp.V6_vrmpyub, hvx.op(HexagonOp.V6_vand, bytes, places()), 0x01010101);
        Value inEvenWords = hvx.or(nibbles, hvx.valign(nibbles, nibbles, Constant.i32(Integer.BYTES)));
        Value inEvenBytes = hvx.op(HexagonOp.V6_vdealb4w, inEvenWords, inEvenWords);
        return hvx.op(HexagonOp.V6_vpackeb, inEvenBytes, inEvenBytes);
    }

    private Value unpack(Value bytes, Type.Vector mask) {
        int each = hvx.vectorBytes() / Byte.SIZE;
        ListIterable<Value> spread = Interval.zeroTo(HvxOps.registerCount(mask.lanes(), hvx.vectorBytes()) - 1)
                .collect(index -> {
                    Value source = hvx.part(bytes, index / Byte.SIZE);
                    return scatter(hvx.valign(source, source, Constant.i32((long) (index % Byte.SIZE) * each)));
                })
                .toList();
        Type lanes = new Type.Vector(mask.lanes(), Type.I8);
        return ir.compare(Comparison.NE, hvx.join(spread, lanes), new Constant.Zero(lanes));
    }

    /** From a register that starts with bits, to one with a byte for each that is zero if the bit is. */
    private Value scatter(Value bits) {

        Value repeated = bits;
        for (int copies = 1; copies < Byte.SIZE; copies *= 2) {
            repeated = hvx.low(hvx.op(HexagonOp.V6_vshuffvdd, repeated, repeated, -1));
        }
        return hvx.op(HexagonOp.V6_vand, repeated, places());
    }

    /** Each byte has the bit of its place among eight. */
    private Value places() {
        return hvx.constant(Byte.SIZE, at -> 1L << (at % Byte.SIZE));
    }

    private static Type.Vector bytesFor(Type mask) {
        return new Type.Vector((int) Layout.storeSize(mask), Type.I8);
    }
}
