package hvx.codegen.sums;

import hvx.core.analysis.KnownBits;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.meaning.Interval;
import hvx.core.pass.PassContext;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;

/**
 * Sums of neighbouring fields of interleaved data, such as the channels of a pixel. One instruction multiplies and adds
 * the fields where they lie, so no permute parts them.
 */
public final class FieldSums {
    /** An instruction that adds so many fields, each times its part of a scalar. */
    private record Dot(HexagonOp op, int fields, int bits, boolean isSigned, int weightBits, boolean hasSignedWeights) {
        boolean takes(Summand each) {
            return each.source().is(bits, isSigned) && each.hasScalar(weightBits, hasSignedWeights);
        }
    }

    private static final ImmutableList<Dot> DOTS = Lists.immutable.of(
            new Dot(HexagonOp.V6_vrmpybus, 4, 8, false, 8, true),
            new Dot(HexagonOp.V6_vrmpyub, 4, 8, false, 8, false),
            new Dot(HexagonOp.V6_vrmpybv, 4, 8, true, 8, true),
            new Dot(HexagonOp.V6_vdmpybus, 2, 8, false, 8, true),
            new Dot(HexagonOp.V6_vdmpyhb, 2, 16, true, 8, true),
            new Dot(HexagonOp.V6_vdmpyhsat, 2, 16, true, 16, true));

    /** The lanes of a vector at {@code stride * lane + offset}. */
    private record Field(Value whole, int stride, int offset) {
        static Optional<Field> of(Multiplicand factor) {
            if (!(factor.lanes() instanceof Instruction shuffle && shuffle.is(Opcode.SHUFFLEVECTOR))) {
                return Optional.empty();
            }
            IntList picked = shuffle.detail(Detail.Indices.class).values();
            int stride = Shapes.lanes(shuffle.operand(0)) / picked.size();
            int offset = picked.getFirst();
            boolean isField = offset >= 0
                    && offset < stride
                    && IntStream.range(0, picked.size()).allMatch(lane -> picked.get(lane) == stride * lane + offset);
            return isField ? Optional.of(new Field(shuffle.operand(0), stride, offset)) : Optional.empty();
        }

        /** The first of the group of so many that it lies in. */
        Optional<Field> group(int fields) {
            return stride % fields == 0
                    ? Optional.of(new Field(whole, stride, offset - offset % fields))
                    : Optional.empty();
        }

        ListIterable<Value> registers(int fields, int lanes, HvxOps hvx) {
            return hvx.split(
                    hvx.ir().shuffle(whole, lanes * fields, at -> at / fields * stride + offset + at % fields));
        }
    }

    private final Instruction root;
    private final HvxOps hvx;
    private final PassContext context;
    private WeightedSum sum;

    private FieldSums(Instruction root, WeightedSum sum, PassContext context) {
        this.root = root;
        this.sum = sum;
        this.context = context;
        this.hvx = HvxOps.before(root, context.target());
    }

    public static void run(ListIterable<Instruction> instructions, PassContext context) {
        if (instructions.noneSatisfy(
                each -> each.is(Opcode.SHUFFLEVECTOR) && each.users().anySatisfy(Shapes::isExtension))) {
            return;
        }
        // The last comes first, as a sum that reads another still names that one's old root.
        WeightedSum.allOf(instructions, new KnownBits())
                .reverseForEach(each -> new FieldSums(each.getOne(), each.getTwo(), context).rewrite());
    }

    private void rewrite() {
        WeightedSum before = sum;
        groups(
                        Integer.BYTES,
                        each -> each.source().isByte()
                                && each.weight() == 1
                                && each.other()
                                        .filter(Multiplicand::isByte)
                                        .flatMap(Field::of)
                                        .isPresent())
                .each(this::joinProducts);
        groups(
                        2,
                        each -> Shapes.bits(root) == Integer.SIZE
                                && each.source().is(Short.SIZE, true)
                                && each.other()
                                        .filter(other -> other.is(Short.SIZE, true))
                                        .flatMap(Field::of)
                                        .isPresent())
                .each(this::multiplyInPlace);
        DOTS.each(dot -> groups(dot.fields(), dot::takes).each(group -> join(dot, group)));
        if (!sum.equals(before)) {
            root.replaceUsesWith(sum.emit(Shapes.bits(root), hvx.ir()));
        }
    }

    /** Those of which more than half the fields are in the sum, each just once. */
    private ListIterable<MutableList<Summand>> groups(int fields, Predicate<Summand> isTaken) {
        Map<Field, MutableList<Summand>> groups = new LinkedHashMap<>();
        sum.summands().select(isTaken::test).each(each -> Field.of(each.source())
                .flatMap(field -> field.group(fields))
                .ifPresent(first -> groups.computeIfAbsent(first, absent -> Lists.mutable.empty())
                        .add(each)));
        return Lists.mutable
                .withAll(groups.values())
                .select(group -> 2 * group.size() > fields
                        && group.distinctBy(each -> field(each.source())).size() == group.size());
    }

    private void join(Dot dot, ListIterable<Summand> group) {
        int bits = dot.fields() * dot.bits();
        WeightedSum part = WeightedSum.of(group);
        boolean saturates = dot.op() == HexagonOp.V6_vdmpyhsat && !part.range().isWithin(Interval.signed(bits));
        if (saturates || (bits < Shapes.bits(root) && !part.fits(bits))) {
            return;
        }
        MutableList<Value> weights = Shapes.listOf(dot.fields(), field -> Constant.i32(0));
        group.each(each -> weights.set(field(each.source()).offset() % dot.fields(), each.scalar(hvx.ir())));
        Value word = Summand.word(weights, dot.weightBits(), hvx.ir());
        Value operand = dot.op() == HexagonOp.V6_vrmpybv ? hvx.splat(Integer.SIZE, word) : word;
        replace(
                group,
                dot.op(),
                bits,
                registers(group.getFirst().source(), dot.fields()).collect(each -> hvx.op(dot.op(), each, operand)));
    }

    /** Four bytes of one vector, each times the same field of another. */
    private void joinProducts(ListIterable<Summand> group) {
        ListIterable<Multiplicand> others = group.collect(each -> each.other().orElseThrow());
        Optional<ByteDot> dot = ByteDot.of(group.collect(Summand::source), others);

        if (areAligned(group, Integer.BYTES) && dot.isPresent()) {
            ListIterable<Value> rights = registers(others.getFirst(), Integer.BYTES);
            replace(
                    group,
                    dot.get().op(),
                    Integer.SIZE,
                    registers(group.getFirst().source(), Integer.BYTES)
                            .collectWithIndex((left, at) -> dot.get().emit(null, left, rights.get(at), hvx)));
        }
    }

    /** The products of two pairs of halfwords, as of complex numbers. A widening multiply parts the fields by itself. */
    private void multiplyInPlace(MutableList<Summand> group) {
        if (areAligned(group, 2)) {
            context.remark(root, "the products of neighbouring fields become " + HexagonOp.V6_vmpyhv);
            ListIterable<Value> rights = registers(group.getFirst().other().orElseThrow(), 2);
            ListIterable<Value> pairs = registers(group.getFirst().source(), 2)
                    .collectWithIndex((left, at) -> hvx.op(HexagonOp.V6_vmpyhv, left, rights.get(at)));
            sum = sum.replacing(group, group.collect(each -> WeightedSum.of(Lists.fixedSize.of(each.withWeight(1)))
                    .heldBy(
                            hvx.join(
                                    pairs.collect(pair ->
                                            field(each.source()).offset() % 2 == 0 ? hvx.low(pair) : hvx.high(pair)),
                                    root.type()),
                            each.weight())));
        }
    }

    /** Whether the group is whole, and the other factors are the same fields of one other group. */
    private static boolean areAligned(ListIterable<Summand> group, int fields) {
        ListIterable<Field> others = group.collect(each -> field(each.other().orElseThrow()));
        return group.size() == fields
                && others.getFirst().group(fields).isPresent()
                && others.collect(each -> each.group(fields)).distinct().size() == 1
                && group.corresponds(
                        others, (each, other) -> (field(each.source()).offset() - other.offset()) % fields == 0);
    }

    private ListIterable<Value> registers(Multiplicand member, int fields) {
        return field(member).group(fields).orElseThrow().registers(fields, Shapes.lanes(root), hvx);
    }

    private void replace(ListIterable<Summand> group, HexagonOp op, int bits, ListIterable<Value> registers) {
        context.remark(root, "a sum of " + group.size() + " neighbouring fields becomes " + op);
        Value lanes = hvx.join(registers, Shapes.withBits(root.type(), bits));
        sum = sum.replacing(group, Lists.fixedSize.of(WeightedSum.of(group).heldBy(lanes, 1)));
    }

    private static Field field(Multiplicand member) {
        return Field.of(member).orElseThrow();
    }
}
