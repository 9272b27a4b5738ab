package hvx.align.widen;

import hvx.align.carry.Carrier;
import hvx.align.carry.VectorStep;
import hvx.align.nest.Entry;
import hvx.align.nest.Nest;
import hvx.align.nest.Obstacle;
import hvx.align.nest.Reference;
import hvx.core.analysis.Indexing;
import hvx.core.analysis.KnownBits;
import hvx.core.api.Target;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.meaning.Interval;
import java.math.BigInteger;
import java.util.Optional;
import org.eclipse.collections.api.RichIterable;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * A load from a table of at most 256 entries, which registers can hold.
 *
 * @param table all the bytes that it may read
 * @param lowest the index of the first entry
 * @param contents those of a constant table
 */
public record Lookup(Reference table, Value index, int lowest, int entries, Optional<Constant> contents) {
    private static final int MOST_ENTRIES = 256;

    /** One instruction looks in so many entries. */
    private static final int SEGMENT = 32;

    /** Throws {@link Obstacle.Found} at any other access whose address varies. */
    static Lookup of(Reference load, Nest nest) {
        if (load.isStore() || !(load.pointer() instanceof Instruction address && address.is(Opcode.GETELEMENTPTR))) {
            throw Obstacle.SCATTERED.at(load.access());
        }
        MutableList<Indexing.Addend> addends = Indexing.addends(address.detail(), address.operands());
        Value base = addends.remove(0).value();
        Indexing.Addend index = inElements(addends.remove(addends.size() - 1));
        boolean isTable = nest.isKnownOnEntry(base)
                && nest.isFixed(nest.sum(base))
                && addends.allSatisfy(addend -> Numbers.is(addend.value(), 0))
                && index.scale() == load.size()
                && index.value().type().equals(Type.I32)
                && LaneWork.isElement(load.type())
                && load.size() <= Integer.BYTES
                && load.access().detail(Detail.Memory.class).alignment() >= load.size();
        Obstacle.SCATTERED.unless(isTable, load.access());
        Optional<GlobalVariable> array = Optional.of(base)
                .filter(GlobalVariable.class::isInstance)
                .map(GlobalVariable.class::cast)
                .filter(global -> global.valueType() instanceof Type.Array type
                        && type.element().equals(load.type())
                        && type.length() > 0
                        && isFinal(global));
        Interval range = new KnownBits().of(index.value()).signed();
        if (array.isPresent()) {
            range = range.both(Interval.of(0, ((Type.Array) array.get().valueType()).length() - 1));
        }
        Obstacle.SCATTERED.unless(
                range.max().subtract(range.min()).compareTo(BigInteger.valueOf(MOST_ENTRIES)) < 0, load.access());
        int lowest = range.min().intValue();
        int entries = range.max().intValue() - lowest + 1;
        Optional<Constant> contents = array.filter(global -> global.kind() == GlobalVariable.Kind.CONSTANT
                        && lowest >= 0
                        && lowest + entries <= ((Type.Array) global.valueType()).length())
                .flatMap(GlobalVariable::initializer)
                .map(all -> Shapes.listOf(entries, entry -> Numbers.element(all, lowest + entry, load.type())))
                .filter(numbers -> numbers.allSatisfy(Numbers::isNumeric))
                .map(numbers -> Numbers.tabulate(
                        new Type.Vector(entries, new Type.Int(Byte.SIZE * load.size())),
                        entry -> Numbers.lane(numbers.get(entry), 0)));
        int offset = lowest * load.size();
        return new Lookup(
                new Reference(
                        load.access(),
                        load.access(),
                        base,
                        offset,
                        nest.sum(base).plus(offset),
                        entries * load.size()),
                index.value(),
                lowest,
                entries,
                contents);
    }

    /** An index may have been shifted into a number of bytes. */
    private static Indexing.Addend inElements(Indexing.Addend index) {
        return index.scale() == 1
                        && index.value() instanceof Instruction shift
                        && shift.is(Opcode.SHL)
                        && shift.operand(1) instanceof Constant.Int amount
                        && amount.unsigned() <= 2
                ? new Indexing.Addend(shift.operand(0), 1 << amount.value())
                : index;
    }

    /** Whether the linker cannot put another array in its place. */
    private static boolean isFinal(GlobalVariable global) {
        return global.initializer().isPresent()
                && !global.linkage().hasAny("weak", "linkonce", "common", "externally_initialized");
    }

    public Instruction load() {
        return table.access();
    }

    /** The instructions for each register of indices. */
    public int searches() {
        return width() * segments();
    }

    /** Notes the blocks of the table that the indices reach, a bit for each. */
    Carrier survey(Target target) {
        return new Survey(this, target.vectorBytes());
    }

    /** Whether these are all the blocks that the table lies in. */
    Value isAll(Entry entry, Value reached, HvxOps hvx) {
        Builder ir = hvx.ir();
        Value last = ir.lshr(
                ir.add(ir.and(ir.address(start(entry)), hvx.vectorBytes() - 1), table.size() - 1),
                Integer.numberOfTrailingZeros(hvx.vectorBytes()));
        return ir.compare(Comparison.EQ, reached, ir.add(ir.shl(Constant.i32(2), last), -1));
    }

    /** The entries as integers. A block that no index reaches may not exist, so one that some does is loaded in its place. */
    Value read(Entry entry, Value reached, HvxOps hvx) {
        Builder ir = hvx.ir();
        int length = hvx.vectorBytes();
        Value start = start(entry);
        Value spare = ir.mul(ir.call(Intrinsic.CTTZ, reached, Constant.FALSE), length);
        int registers = HvxOps.registerCount(table.size(), length);
        ListIterable<Value> blocks = Shapes.listOf(
                registers + 1,
                block -> hvx.load(hvx.blockOf(ir.offset(
                        start,
                        ir.select(
                                ir.compare(Comparison.NE, ir.and(reached, 1L << block), 0),
                                (long) block * length,
                                spare)))));
        return hvx.join(
                Shapes.listOf(
                        registers, index -> hvx.valign(blocks.get(index + 1), blocks.get(index), ir.address(start))),
                new Type.Vector(entries, new Type.Int(Byte.SIZE * width())));
    }

    /** For each byte of an entry, the registers that hold it. The instructions want the two halves of each interleaved. */
    ListIterable<ListIterable<Value>> planes(Value all, HvxOps hvx) {
        Builder ir = hvx.ir();
        int length = hvx.vectorBytes();
        return Shapes.listOf(width(), plane -> {
            Value bytes = ir.trunc(ir.lshr(all, Byte.SIZE * plane), Byte.SIZE);
            return Shapes.listOf(
                    Numbers.is(bytes, 0) ? 0 : HvxOps.registerCount(entries, length),
                    register -> ir.shuffle(
                            bytes,
                            length,
                            at -> Math.min(entries - 1, register * length + at % 2 * (length / 2) + at / 2)));
        });
    }

    Value emit(Value indices, ListIterable<ListIterable<Value>> planes, HvxOps hvx) {
        Builder ir = hvx.ir();
        Value bytes = ir.trunc(ir.add(indices, -lowest), Byte.SIZE);
        // An idle lane's index may be poison, which would spread to its neighbours in a word.
        ListIterable<Value> registers = hvx.split(ir.freeze(bytes));
        ListIterable<Value> parts = planes.collect(holders -> holders.isEmpty()
                ? Numbers.of(bytes.type(), 0)
                : hvx.join(registers.collect(register -> search(register, holders, hvx)), bytes.type()));
        while (parts.size() > 1) {
            int bits = Shapes.bits(parts.getFirst());
            parts = parts.chunk(2)
                    .collect(RichIterable::toList)
                    .collect(two ->
                            ir.or(ir.zext(two.getFirst(), 2 * bits), ir.shl(ir.zext(two.getLast(), 2 * bits), bits)))
                    .toList();
        }
        return ir.bitcast(parts.getOnly(), Shapes.withLanes(load().type(), Shapes.lanes(indices)));
    }

    private Value search(Value indices, ListIterable<Value> holders, HvxOps hvx) {
        boolean hasImmediates = hvx.has(HexagonOp.V6_vlutvvbi);
        Value found =
                hvx.op(hasImmediates ? HexagonOp.V6_vlutvvbi : HexagonOp.V6_vlutvvb, indices, holders.getFirst(), 0);
        for (int segment = 1; segment < segments(); segment++) {
            found = hvx.op(
                    hasImmediates ? HexagonOp.V6_vlutvvb_oracci : HexagonOp.V6_vlutvvb_oracc,
                    found,
                    indices,
                    holders.get(segment * SEGMENT / hvx.vectorBytes()),
                    Constant.i32(segment));
        }
        return found;
    }

    private Value start(Entry entry) {
        return entry.ir().offset(entry.first().value(table.pointer()), table.offset());
    }

    private int width() {
        return table.size() / entries;
    }

    private int segments() {
        return Shapes.ceilingQuotient(entries, SEGMENT);
    }

    /** The state is the bits of each lane, and the misalignment of the table. */
    private record Survey(Lookup lookup, int vectorBytes) implements Carrier {
        @Override
        public ListIterable<Value> start(Entry entry, int lanes) {
            Builder ir = entry.ir();
            int bits = HvxOps.registerCount(lookup.table.size(), vectorBytes) < Short.SIZE ? Short.SIZE : Integer.SIZE;
            Value misalignment = ir.trunc(ir.and(ir.address(lookup.start(entry)), vectorBytes - 1), bits);
            return Lists.fixedSize.of(
                    Numbers.of(new Type.Vector(lanes, new Type.Int(bits)), 0), ir.splat(misalignment, lanes));
        }

        @Override
        public void advance(VectorStep step, ListIterable<Value> state, MutableList<Value> next) {
            Builder ir = step.ir();
            Value seen = state.getFirst();
            Value entry = ir.trunc(ir.add(step.vector(lookup.index), -lookup.lowest), Shapes.bits(seen));
            Value block = ir.lshr(
                    ir.add(ir.mul(entry, lookup.width()), state.getLast()), Integer.numberOfTrailingZeros(vectorBytes));
            next.set(0, step.whereActive(ir.or(seen, ir.shl(Numbers.of(seen.type(), 1), block)), seen));
        }

        @Override
        public ListIterable<Value> finish(Entry entry, Builder ir, ListIterable<Value> state, Value trips) {
            Value seen = state.getFirst();
            return Lists.fixedSize.of(
                    ir.zext(ir.call(Intrinsic.VECTOR_REDUCE_OR, Type.scalarOf(seen.type()), seen), Integer.SIZE));
        }
    }
}
