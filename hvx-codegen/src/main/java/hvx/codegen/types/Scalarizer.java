package hvx.codegen.types;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isVector;
import static hvx.core.ir.Shapes.lanes;
import static hvx.core.ir.Shapes.listOf;
import static hvx.core.ir.Shapes.mentions;
import static hvx.core.ir.Shapes.withLanes;

import hvx.codegen.legal.BitFields;
import hvx.codegen.legal.Legalization;
import hvx.codegen.legal.PartialAccess;
import hvx.codegen.legal.TypeTable;
import hvx.codegen.vector.VectorSelection;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTable;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Layout;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Works a lane at a time: on the vectors that the table scalarizes, and for the operations on other vectors that HVX
 * cannot do. Such a vector is taken apart and put together again, unless the next operation is one of these too.
 */
public final class Scalarizer extends Splitter {
    private static final int WORD = Integer.SIZE;

    public Scalarizer(Legalization job) {
        super(job);
    }

    @Override
    boolean covers(Type type) {
        return job.table().isScalarized(type);
    }

    @Override
    boolean takes(Instruction instruction) {
        return !job.isPinned(instruction) && (touchesCovered(instruction) || lacksVectorForm(instruction));
    }

    @Override
    ListIterable<Type> partTypes(Type type) {
        return listOf(lanes(type), lane -> Type.scalarOf(type));
    }

    @Override
    ListIterable<Value> takeApart(Value value, Builder ir) {
        return listOf(lanes(value), lane -> laneOf(value, lane, ir));
    }

    @Override
    ListIterable<Value> rewrite(Instruction instruction, Builder ir) {
        if (instruction.is(Opcode.BITCAST) && hasWholeLanes(instruction)) {
            return Lists.fixedSize.of(bitcastToVector(instruction.operand(0), instruction.type(), ir));
        }
        ListIterable<Value> lanes =
                switch (instruction.opcode()) {
                    case LOAD -> load(instruction);
                    case STORE -> store(instruction, ir);
                    case SHUFFLEVECTOR -> shuffle(instruction, ir);
                    case EXTRACTELEMENT -> Lists.fixedSize.of(extract(instruction, ir));
                    case INSERTELEMENT -> insert(instruction, ir);
                    case BITCAST -> bitcast(instruction.operand(0), instruction.type(), ir);
                    default -> laneWise(instruction, ir);
                };
        if (!isVector(instruction) || covers(instruction.type())) {
            return lanes;
        }
        Value vector = ir.vectorOf(instruction.type(), lanes);
        define(vector, lanes);
        return Lists.fixedSize.of(vector);
    }

    private boolean lacksVectorForm(Instruction instruction) {
        if (!mentions(instruction, Type.Vector.class::isInstance)) {
            return false;
        }
        return switch (instruction.opcode()) {
            case BITCAST -> !hasWholeLanes(instruction) || !hasWholeLanes(instruction.operand(0));
            case FADD, FSUB, FMUL, FDIV, FREM, FPTOSI, FPTOUI, SITOFP, UITOFP, CALL ->
                (!instruction.is(Opcode.CALL) || instruction.has(IntrinsicTrait.LANE_WISE))
                        && !VectorSelection.takes(instruction, job);
            default -> false;
        };
    }

    /** Whether the value is a vector whose bytes stay as they are in registers. */
    private boolean hasWholeLanes(Value value) {
        return isVector(value) && !covers(value.type()) && bits(TypeTable.container(value.type())) == bits(value);
    }

    private Value laneOf(Value value, int lane, Builder ir) {
        if (!isVector(value)) {
            return value;
        } else if (covers(value.type()) && value instanceof Local) {
            return parts(value, ir).get(lane);
        }
        return Shapes.splatted(value).orElseGet(() -> ir.extract(value, lane));
    }

    private ListIterable<Value> laneWise(Instruction instruction, Builder ir) {
        if (!touchesCovered(instruction)) {
            job.remark(
                    instruction,
                    IntrinsicTable.label(instruction.operator()) + " giving " + instruction.type()
                            + " is done a lane at a time");
        }
        ListIterable<ListIterable<Value>> operands = instruction.arguments().collect(operand -> parts(operand, ir));
        return listOf(
                lanes(instruction),
                lane -> ir.retyped(
                        instruction,
                        Type.scalarOf(instruction.type()),
                        operands.collect(each -> each.get(Math.min(lane, each.size() - 1)))));
    }

    private ListIterable<Value> load(Instruction load) {
        PartialAccess piece = PartialAccess.of(load, job);
        return listOf(lanes(load), lane -> piece.load(Type.scalarOf(load.type()), lane * bits(load) / Byte.SIZE));
    }

    private ListIterable<Value> store(Instruction store, Builder ir) {
        PartialAccess piece = PartialAccess.of(store, job);
        parts(store.operand(0), ir)
                .forEachWithIndex((value, lane) -> piece.store(value, lane * bits(value) / Byte.SIZE));
        return Lists.fixedSize.empty();
    }

    private ListIterable<Value> shuffle(Instruction shuffle, Builder ir) {
        int present = lanes(shuffle.operand(0));
        Map<Integer, Value> picked = new HashMap<>();
        picked.put(-1, new Constant.Poison(Type.scalarOf(shuffle.type())));
        return shuffle.detail(Detail.Indices.class)
                .values()
                .collect(index -> picked.computeIfAbsent(
                        index, absent -> laneOf(shuffle.operand(index / present), index % present, ir)));
    }

    private Value extract(Instruction extract, Builder ir) {
        ListIterable<Value> lanes = parts(extract.operand(0), ir);
        Value found = lanes.getFirst();
        for (int lane = 1; lane < lanes.size(); lane++) {
            found = ir.select(isLane(extract.operand(1), lane, ir), lanes.get(lane), found);
        }
        return found;
    }

    private ListIterable<Value> insert(Instruction insert, Builder ir) {
        return parts(insert.operand(0), ir)
                .collectWithIndex(
                        (old, lane) -> ir.select(isLane(insert.operand(2), lane, ir), insert.operand(1), old));
    }

    private static Value isLane(Value index, int lane, Builder ir) {
        return ir.compare(Comparison.EQ, ir.zext(index, WORD), lane);
    }

    private ListIterable<Value> bitcast(Value source, Type type, Builder ir) {
        return new BitFields(ir)
                .regroup(pieces(source, ir), bits(type), lanes(type))
                .collect(lane -> ir.fromIntegers(lane, Type.scalarOf(type)));
    }

    /** A vector that stays in HVX registers is built a word at a time. */
    private Value bitcastToVector(Value source, Type type, Builder ir) {
        int count = Shapes.ceilingQuotient((int) Layout.bits(type), WORD);
        ListIterable<Value> words = new BitFields(ir).regroup(pieces(source, ir), WORD, count);
        Type.Vector padded = new Type.Vector(Math.max(count, TypeTable.MOST_SCALAR_LANES + 1), Type.I32);
        Value vector = ir.vectorOf(
                padded, listOf(padded.lanes(), word -> word < count ? words.get(word) : new Constant.Poison(Type.I32)));
        return ir.window(ir.bitcast(vector, withLanes(type, padded.lanes() * WORD / bits(type))), 0, lanes(type));
    }

    private ListIterable<Value> pieces(Value source, Builder ir) {
        return hasWholeLanes(source) ? words(source, ir) : parts(source, ir).collect(ir::integers);
    }

    private ListIterable<Value> words(Value vector, Builder ir) {
        int padded = Shapes.ceilingQuotient(lanes(vector), WORD) * WORD;
        Value words = ir.bitcast(ir.window(vector, 0, padded), new Type.Vector(padded * bits(vector) / WORD, Type.I32));
        return listOf(Shapes.ceilingQuotient((int) Layout.bits(vector.type()), WORD), word -> ir.extract(words, word));
    }
}
