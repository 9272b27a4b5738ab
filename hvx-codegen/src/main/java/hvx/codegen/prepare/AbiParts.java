package hvx.codegen.prepare;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.lanes;
import static hvx.core.ir.Shapes.listOf;

import hvx.codegen.emit.FloatFields;
import hvx.core.abi.Abi;
import hvx.core.abi.Split;
import hvx.core.analysis.Effect;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/** Emits the IR that cuts a scalar or a vector of one type into the parts of its {@link Split}, and that joins those. */
record AbiParts(Type type, Split split, Abi abi) {
    /** More parts than this reach a vector register sooner through memory than one by one. */
    private static final int MOST_MOVED_SINGLY = 4;

    static AbiParts of(Type type, Abi abi) {
        return new AbiParts(type, abi.split(type), abi);
    }

    /** Whether one register holds the value just as it travels. */
    boolean isPlain() {
        return split.count() == 1
                && !split.asFloats()
                && (!(type instanceof Type.Vector vector)
                        || (Layout.bits(type) == (long) Byte.SIZE * split.partBytes()
                                && !(vector.element() instanceof Type.Pointer)));
    }

    Type partType() {
        return split.isInVectors()
                ? new Type.Vector(split.partBytes() / Integer.BYTES, Type.I32)
                : new Type.Int(partBits());
    }

    ListIterable<Value> cut(Value value, boolean signed, Builder ir) {
        if (isCutAtBytes() && value instanceof Instruction load && load.is(Opcode.LOAD) && isPlainAccess(load)) {
            return loadParts(load.operand(0), alignment(load), Builder.before(load));
        } else if (isCutAtBytes() && prefersMemory()) {
            Value slot = newSlot(type, abi, ir);
            ir.store(value, slot, slotAlignment());
            return loadParts(slot, slotAlignment(), ir);
        } else if (lanesInPart() > 1) {
            Value spread = ir.zext(ir.integers(value), split.laneBits());
            return listOf(split.count(), index -> {
                Value part = ir.window(spread, index * lanesInPart(), lanesInPart());
                return ir.bitcast(split.capacity() > lanes(type) ? ir.freeze(part) : part, partType());
            });
        }
        return listOf(lanes(type), lane -> type instanceof Type.Vector ? ir.extract(value, lane) : value)
                .collect(lane ->
                        ir.resize(split.asFloats() ? widened(lane, ir) : ir.integers(lane), split.laneBits(), signed))
                .flatCollect(lane ->
                        listOf(partsInLane(), index -> ir.trunc(ir.lshr(lane, index * partBits()), partBits())));
    }

    Value join(ListIterable<Value> parts, Builder ir) {
        Type element = Type.scalarOf(type);
        if (isCutAtBytes() && prefersMemory()) {
            Value slot = newSlot(type, abi, ir);
            storeParts(parts, slot, slotAlignment(), ir);
            return ir.load(type, slot, slotAlignment());
        } else if (lanesInPart() > 1) {
            Type piece = new Type.Vector(lanesInPart(), new Type.Int(split.laneBits()));
            Value spread = ir.concatenate(parts.collect(part -> ir.bitcast(part, piece)));
            return ir.fromIntegers(ir.trunc(ir.window(spread, 0, lanes(type)), bits(type)), type);
        }
        ListIterable<Value> lanes = Lists.mutable
                .withAll(parts.chunk(partsInLane()))
                .collect(pieces -> joinedLane(pieces.toList(), ir))
                .collect(lane ->
                        split.asFloats() ? narrowed(lane, ir) : ir.fromIntegers(ir.trunc(lane, bits(type)), element));
        return type instanceof Type.Vector ? ir.vectorOf(type, lanes) : lanes.getOnly();
    }

    /** Does with the parts what a store does with the whole, if it can. Type legalization leaves many such stores. */
    boolean replaces(Instruction store, ListIterable<Value> parts) {
        if (!isCutAtBytes() || !store.is(Opcode.STORE) || !isPlainAccess(store)) {
            return false;
        }
        storeParts(parts, store.operand(1), alignment(store), Builder.before(store));
        store.erase();
        return true;
    }

    /** Room on the stack for one value. */
    static Value newSlot(Type type, Abi abi, Builder ir) {
        return ir.allocate(type, abi.resultAlignment(type));
    }

    private Value joinedLane(ListIterable<Value> pieces, Builder ir) {
        return pieces.collectWithIndex((piece, index) -> ir.shl(ir.zext(piece, split.laneBits()), index * partBits()))
                .reduce(ir::or)
                .orElseThrow();
    }

    private ListIterable<Value> loadParts(Value pointer, int alignment, Builder ir) {
        return listOf(split.count(), index -> {
            int offset = index * heldBytes();
            Value address = ir.offset(pointer, offset);
            Type held = new Type.Int(Byte.SIZE * heldBytes());
            return ir.zext(ir.load(held, address, Integer.lowestOneBit(alignment | offset)), partBits());
        });
    }

    private void storeParts(ListIterable<Value> parts, Value pointer, int alignment, Builder ir) {
        parts.forEachWithIndex((part, index) -> {
            int offset = index * heldBytes();
            Value address = ir.offset(pointer, offset);
            ir.store(ir.trunc(part, Byte.SIZE * heldBytes()), address, Integer.lowestOneBit(alignment | offset));
        });
    }

    /** Whether each part is a scalar that holds the next few bytes of the vector as memory has them. */
    private boolean isCutAtBytes() {
        return type instanceof Type.Vector
                && split.startsEven()
                && !split.asFloats()
                && bits(type) >= Byte.SIZE
                && Integer.bitCount(bits(type)) == 1;
    }

    private boolean prefersMemory() {
        return abi.hasHvx() && split.count() > MOST_MOVED_SINGLY;
    }

    private int heldBytes() {
        return (int) Layout.storeSize(type) / split.count();
    }

    private int partBits() {
        return Byte.SIZE * split.partBytes();
    }

    private int lanesInPart() {
        return partBits() / split.laneBits();
    }

    private int partsInLane() {
        return split.laneBits() / partBits();
    }

    private int slotAlignment() {
        return abi.resultAlignment(type);
    }

    private int alignment(Instruction access) {
        return Layout.trustedAlignment(
                access.detail(Detail.Memory.class).alignment(), Layout.storeSize(type), abi.vectorBytes());
    }

    private static boolean isPlainAccess(Instruction access) {
        return Effect.of(access) != Effect.BARRIER;
    }

    private static Value widened(Value lane, Builder ir) {
        return ir.integers(ir.cast(Opcode.FPEXT, lane, Type.Floating.FLOAT));
    }

    /** The sender may not have rounded its result. A NaN keeps its payload, as passing it computes nothing. */
    private Value narrowed(Value word, Builder ir) {
        FloatFields from = new FloatFields(Type.Floating.FLOAT);
        FloatFields to = FloatFields.of(type);
        Value single = ir.bitcast(word, from.type());
        Value rounded = ir.integers(ir.cast(Opcode.FPTRUNC, single, to.type()));
        Value payload = ir.trunc(
                ir.lowBits(ir.lshr(word, from.fractionBits() - to.fractionBits()), to.fractionBits()), to.bits());
        Value hasPayload =
                ir.and(from.isNan(from.magnitude(single, ir), ir), ir.compare(Detail.Comparison.NE, payload, 0));
        return ir.bitcast(ir.select(hasPayload, ir.or(ir.and(rounded, -to.hiddenBit()), payload), rounded), to.type());
    }
}
