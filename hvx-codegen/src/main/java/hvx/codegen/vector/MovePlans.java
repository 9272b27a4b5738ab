package hvx.codegen.vector;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isBoolean;
import static hvx.core.ir.Shapes.lanes;

import hvx.codegen.legal.Legalization;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Local;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** Plans the instructions that only move lanes. */
record MovePlans(Legalization job) {
    /** Beyond this many lanes, one trip through the stack is cheaper than an instruction or three for each. */
    private static final int MOST_SINGLE_LANES = 4;

    VectorPlan plan(Instruction instruction) {
        Value first = instruction.operand(0);
        return switch (instruction.opcode()) {
            case PHI ->
                VectorPlan.laneWise(
                        instruction,
                        emitter -> emitter.each(index -> emitter.hvx()
                                .ir()
                                .emit(
                                        Opcode.PHI,
                                        isBoolean(instruction)
                                                ? emitter.hvx().predicateType()
                                                : emitter.hvx().registerType(),
                                        Detail.NONE)));
            case FREEZE ->
                VectorPlan.laneWise(
                        instruction, emitter -> frozen(first, emitter).registers());
            case BITCAST ->
                new VectorPlan(
                        instruction,
                        instruction.operands(),
                        bits(first) == bits(instruction),
                        1,
                        emitter -> emitter.read(first).registers());
            case EXTRACTELEMENT ->
                VectorPlan.inSequence(
                        instruction,
                        Lists.fixedSize.of(first),
                        emitter -> Lists.fixedSize.of(extract(instruction, emitter)));
            case SELECT ->
                VectorPlan.laneWise(instruction, emitter -> {
                    RegisterGroup ifTrue = emitter.read(instruction.operand(1));
                    RegisterGroup ifFalse = emitter.read(instruction.operand(2));
                    return emitter.each(index -> emitter.ir().select(first, ifTrue.get(index), ifFalse.get(index)));
                });
            case INSERTELEMENT -> insert(instruction);
            default -> ShufflePlan.plan(instruction, job.vectorBytes());
        };
    }

    private static RegisterGroup frozen(Value vector, PlanEmitter emitter) {
        RegisterGroup group = emitter.read(vector, emitter.order().width());
        return isBoolean(vector)
                ? group.map(mask -> emitter.hvx()
                        .toPredicate(
                                emitter.hvx().ir().freeze(emitter.reorderer().spread(mask))))
                : group.map(emitter.hvx().ir()::freeze);
    }

    private Value extract(Instruction extract, PlanEmitter emitter) {
        Builder ir = emitter.ir();
        Value vector = extract.operand(0);
        int width = bits(vector) / Byte.SIZE;
        Value index = ir.zext(extract.operand(1), Integer.SIZE);
        Value lane = index instanceof Constant.Int number
                ? Constant.i32(Math.min(number.unsigned(), lanes(vector) - 1))
                : ir.call(Intrinsic.UMIN, ir.freeze(index), Constant.i32(lanes(vector) - 1));
        Value offset = ir.mul(lane, Constant.i32(width));
        boolean isOneOfMany =
                vector instanceof Local local && emitter.vectors().extractionsFrom(local) > MOST_SINGLE_LANES;
        RegisterGroup group = emitter.read(vector);
        if (isOneOfMany || (group.registers().size() > 1 && !(offset instanceof Constant))) {
            return ir.load(extract.type(), ir.offset(emitter.vectors().spilled(vector, emitter), offset), width);
        }
        Value register =
                group.get(offset instanceof Constant.Int number ? (int) number.value() / job.vectorBytes() : 0);
        Value word = emitter.hvx().op(HexagonOp.V6_extractw, register, offset);
        Value lowest = width == Integer.BYTES ? word : ir.lshr(word, ir.shl(ir.and(offset, Integer.BYTES - 1), 3));
        return ir.bitcast(ir.trunc(lowest, bits(vector)), extract.type());
    }

    /** Takes a whole chain of insertions at once. */
    private VectorPlan insert(Instruction last) {
        Map<Integer, Instruction> inserted = new TreeMap<>();
        Value current = last;
        while (current instanceof Instruction insert
                && insert.is(Opcode.INSERTELEMENT)
                && (insert.equals(last) || insert.hasOneUse())) {
            BigInteger lane = Numbers.lane(insert.operand(2), 0);
            if (lane.compareTo(BigInteger.valueOf(lanes(last))) < 0) {
                inserted.putIfAbsent(lane.intValue(), insert);
            }
            current = insert.operand(0);
        }
        Value base = current;
        return VectorPlan.inSequence(
                last,
                Lists.fixedSize.of(base),
                emitter -> inserted.size() > MOST_SINGLE_LANES
                        ? insertInMemory(base, inserted, emitter)
                        : insertInRegisters(base, inserted, emitter));
    }

    /** The base is not stored first: llc may pack a vector store with a later scalar one, which then loses. */
    private ListIterable<Value> insertInMemory(Value base, Map<Integer, Instruction> inserted, PlanEmitter emitter) {
        HvxOps hvx = emitter.hvx();
        Builder ir = hvx.ir();
        RegisterGroup group = emitter.read(base);
        int size = job.vectorBytes();
        int width = group.order().width();
        Value slot = job.scratchSlot(new Type.Array(group.registers().size(), hvx.registerType()));
        BitSet written = new BitSet();
        inserted.forEach((lane, insert) -> {
            ir.store(insert.operand(1), ir.offset(slot, lane * width), width);
            written.set(lane * width, (lane + 1) * width);
        });
        return emitter.each(index -> {
            BitSet fresh = written.get(index * size, (index + 1) * size);
            if (fresh.isEmpty()) {
                return group.get(index);
            }
            Value loaded = hvx.load(ir.offset(slot, index * size));
            return fresh.cardinality() == size
                    ? loaded
                    : hvx.mux(hvx.toPredicate(hvx.bytes(fresh)), loaded, group.get(index));
        });
    }

    private ListIterable<Value> insertInRegisters(Value base, Map<Integer, Instruction> inserted, PlanEmitter emitter) {
        HvxOps hvx = emitter.hvx();
        MutableList<Value> registers = emitter.read(base).registers().toList();
        BitSet holdsLanes = new BitSet();
        holdsLanes.set(0, registers.size(), !base.isUndefined());
        LaneOrder order = emitter.order();
        inserted.forEach((lane, insert) -> {
            int index = lane / order.perRegister();
            int start = lane % order.perRegister() * order.width();
            Value word = emitter.word(insert.operand(1));
            if (!holdsLanes.get(index)) {
                registers.set(index, hvx.splat(order.bits(), word));
            } else if (start == 0 && order.width() == Integer.BYTES) {
                registers.set(index, hvx.op(HexagonOp.V6_vinsertwr, registers.get(index), word));
            } else {
                Value filled = hvx.splat(order.bits(), word);
                registers.set(
                        index,
                        hvx.op(
                                HexagonOp.V6_vmux,
                                bytesFrom(start, start + order.width(), hvx),
                                filled,
                                registers.get(index)));
            }
            holdsLanes.set(index);
        });
        return registers;
    }

    private static Value bytesFrom(int start, int end, HvxOps hvx) {
        HvxOps predicates = hvx;
        if (start == 0) {
            return predicates.firstBytes(Constant.i32(end));
        }
        Value before = predicates.firstBytes(Constant.i32(start));
        return end == hvx.vectorBytes()
                ? predicates.not(before)
                : hvx.op(HexagonOp.V6_pred_and_n, predicates.firstBytes(Constant.i32(end)), before);
    }
}
