package hvx.codegen.sums;

import hvx.core.emit.HvxOps;
import hvx.core.emit.Vectors;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.meaning.Interval;
import hvx.core.pass.PassContext;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.eclipse.collections.api.RichIterable;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** Does the part of a sum of words that comes from bytes without widening each of them twice. */
final class ByteSums {
    private static final int QUAD = Integer.BYTES;

    private final PassContext context;

    /** For each four vectors of bytes, the registers in whose words they stand side by side. */
    private final Map<ListIterable<Value>, ListIterable<Value>> zipped = new HashMap<>();

    ByteSums(PassContext context) {
        this.context = context;
    }

    WeightedSum rewrite(Instruction root, WeightedSum sum) {
        ListIterable<Summand> bytes = sum.summands()
                .select(each -> each.source().isByte()
                        && !Vectors.isAnyWidth(each.source().lanes()));
        if (Shapes.bits(root) != Integer.SIZE || bytes.size() < 2) {
            return sum;
        }
        HvxOps hvx = HvxOps.before(root, context.target());
        ListIterable<MutableList<Summand>> bins = bins(bytes);
        // A product in words takes as long as four in a dot product, or as two and their share of a widening in
        // halfwords.
        if (bytes.size() > 2 && 3 * bins.size() > bytes.size() && Shapes.lanes(root) % hvx.vectorBytes() == 0) {
            WeightedSum dotted = inQuads(root, sum, bytes, hvx);
            if (!dotted.equals(sum)) {
                return dotted;
            }
        }
        WeightedSum rest = sum;
        for (ListIterable<Summand> bin : bins.select(each -> each.size() > 1)) {
            WeightedSum part = WeightedSum.of(bin);
            rest = rest.replacing(bin, Lists.fixedSize.of(part.heldBy(part.emit(Short.SIZE, hvx.ir()), 1)));
        }
        return rest;
    }

    /**
     * Takes the high and the low byte of each weight apart, so that halfwords hold both sums. That needs a shift which drops
     * the low byte of the whole, and gives what replaces that shift.
     */
    Optional<Value> withSplitWeights(Instruction shift, WeightedSum sum) {
        long amount = shift.opcode().shifts() && !shift.is(Opcode.SHL)
                ? Numbers.uniformSigned(shift.operand(1)).orElse(0L)
                : 0;
        boolean isSigned = sum.range().min().signum() < 0;
        if (amount < Byte.SIZE
                || Shapes.bits(shift) != Integer.SIZE
                || amount >= Byte.SIZE + Short.SIZE
                || (isSigned && shift.is(Opcode.LSHR))
                || sum.fits(Short.SIZE)
                || !sum.summands()
                        .allSatisfy(
                                each -> each.source().isByte() && each.other().isEmpty())) {
            return Optional.empty();
        }
        for (LongUnaryOperator lowByte : List.<LongUnaryOperator>of(weight -> weight & 0xff, weight -> (byte) weight)) {
            WeightedSum low = new WeightedSum(
                    sum.summands().collect(each -> each.withWeight(lowByte.applyAsLong(each.weight()))),
                    sum.constant() & 0xff);
            WeightedSum high = new WeightedSum(
                    sum.summands()
                            .collect(each ->
                                    each.withWeight((each.weight() - lowByte.applyAsLong(each.weight())) >> Byte.SIZE)),
                    sum.constant() >> Byte.SIZE);
            if (low.fits(Short.SIZE)
                    && sum.range()
                            .isWithin(
                                    isSigned
                                            ? Interval.signed(Byte.SIZE + Short.SIZE)
                                            : Interval.unsigned(Byte.SIZE + Short.SIZE))) {
                Builder ir = Builder.before(shift);
                boolean borrows = low.range().min().signum() < 0;
                Value carried = ir.resize(
                        ir.trunc(ir.lshr(low.emit(Short.SIZE, ir), Byte.SIZE), Byte.SIZE), Short.SIZE, borrows);
                Value whole = ir.add(carried, high.emit(Short.SIZE, ir));
                context.remark(shift, "the weights are cut into bytes, so that halfwords hold their sums");
                return Optional.of(
                        ir.resize(ir.shiftRight(whole, (int) amount - Byte.SIZE, isSigned), Integer.SIZE, isSigned));
            }
        }
        return Optional.empty();
    }

    /** Groups whose sums fit halfwords. */
    private static ListIterable<MutableList<Summand>> bins(ListIterable<Summand> bytes) {
        MutableList<MutableList<Summand>> bins = Lists.mutable.empty();
        for (Summand each : bytes) {
            MutableList<Summand> roomy =
                    bins.detect(bin -> WeightedSum.of(bin.toList().with(each)).fits(Short.SIZE));
            (roomy != null ? roomy : bins.with(Lists.mutable.empty()).getLast()).add(each);
        }
        return bins;
    }

    private WeightedSum inQuads(Instruction root, WeightedSum sum, ListIterable<Summand> bytes, HvxOps hvx) {
        MutableList<Summand> taken = Lists.mutable.empty();
        MutableList<Value> sums = Lists.mutable.withNValues(Shapes.lanes(root) * QUAD / hvx.vectorBytes(), () -> null);
        ListIterable<Summand> products = bytes.select(each -> each.other()
                .map(factor -> factor.isByte() && each.weight() == 1)
                .orElse(each.hasScalar(Byte.SIZE, true) || each.hasScalar(Byte.SIZE, false)));
        for (RichIterable<Summand> chunk :
                products.toSortedListBy(each -> each.source().isSigned()).chunk(QUAD)) {
            ListIterable<Summand> quad = chunk.toList();
            ListIterable<Multiplicand> rights = quad.collect(each -> each.other()
                    .orElseGet(
                            () -> new Multiplicand(Numbers.of(root.type(), each.weight()), true, each.multiplier())));
            Optional<ByteDot> dot = ByteDot.of(quad.collect(Summand::source), rights);
            if (quad.size() >= QUAD - 1 && dot.isPresent()) {
                context.remark(
                        root,
                        quad.size() + " products of bytes become " + dot.get().op());
                ListIterable<Value> left =
                        zip(quad.collect(each -> each.source().lanes()), hvx);
                ListIterable<Value> right = quad.allSatisfy(
                                each -> each.hasScalar(Byte.SIZE, true) || each.hasScalar(Byte.SIZE, false))
                        ? Lists.mutable.withAll(Collections.nCopies(
                                left.size(),
                                hvx.splat(
                                        Integer.SIZE,
                                        Summand.word(
                                                Shapes.listOf(
                                                        QUAD,
                                                        at -> at < quad.size()
                                                                ? quad.get(at).scalar(hvx.ir())
                                                                : Constant.i32(0)),
                                                Byte.SIZE,
                                                hvx.ir()))))
                        : zip(rights.collect(each -> each.in(Byte.SIZE, hvx.ir())), hvx);
                left.forEachWithIndex(
                        (register, at) -> sums.set(at, dot.get().emit(sums.get(at), register, right.get(at), hvx)));
                taken.addAllIterable(quad);
            }
        }
        return taken.isEmpty()
                ? sum
                : sum.replacing(
                        taken,
                        Lists.fixedSize.of(
                                WeightedSum.of(taken).heldBy(Vectors.undealt(sums, QUAD, Integer.SIZE, hvx), 1)));
    }

    /** A missing fourth is zero. The words are dealt among each four registers. */
    private ListIterable<Value> zip(ListIterable<Value> vectors, HvxOps hvx) {
        return zipped.computeIfAbsent(vectors, absent -> {
            ListIterable<MutableList<Value>> parts = vectors.collect(hvx::split);
            return parts.getFirst()
                    .collectWithIndex((first, at) -> {
                        Value low = hvx.op(HexagonOp.V6_vshufoeb, parts.get(1).get(at), first);
                        Value high = parts.size() == QUAD
                                ? hvx.op(
                                        HexagonOp.V6_vshufoeb,
                                        parts.get(3).get(at),
                                        parts.get(2).get(at))
                                : hvx.op(HexagonOp.V6_vzb, parts.get(2).get(at));
                        Value even = hvx.op(HexagonOp.V6_vshufoeh, hvx.low(high), hvx.low(low));
                        Value odd = hvx.op(HexagonOp.V6_vshufoeh, hvx.high(high), hvx.high(low));
                        return List.of(hvx.low(even), hvx.low(odd), hvx.high(even), hvx.high(odd));
                    })
                    .flatCollect(each -> each);
        });
    }
}
