package hvx.codegen.vector;

import static hvx.core.ir.Shapes.bits;

import hvx.codegen.legal.Legalization;
import hvx.core.analysis.Bits;
import hvx.core.analysis.Interval;
import hvx.core.analysis.KnownBits;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Plans a truncation to half the width, with what leads up to it: {@code trunc(clamp((x + half) >> n))} is one
 * instruction, and so are an average, a saturating sum and the upper half of a product.
 */
record NarrowingSteps(Legalization job, KnownBits known) {
    private static final ImmutableList<Boolean> SIGNS = Lists.immutable.of(false, true);

    /** A value seen as {@code source >> amount}, where the amount may be zero. */
    private record Shifted(Value source, int amount, boolean arithmetic) {
        static Shifted of(Value value, int longest) {
            if (value instanceof Instruction shift && (shift.is(Opcode.LSHR) || shift.is(Opcode.ASHR))) {
                long amount = Numbers.uniformSigned(shift.operand(1)).orElse(0L);
                if (amount > 0 && amount <= longest) {
                    return new Shifted(shift.operand(0), (int) amount, shift.is(Opcode.ASHR));
                }
            }
            return new Shifted(value, 0, false);
        }
    }

    VectorPlan plan(Instruction trunc) {
        return onNarrowLanes(trunc).or(() -> saturating(trunc)).orElseGet(() -> wrapping(trunc));
    }

    private Optional<VectorPlan> onNarrowLanes(Instruction trunc) {
        int bits = bits(trunc);
        Value wide = trunc.operand(0);
        Shifted shifted = Shifted.of(wide, bits);
        Clamp clamp = Clamp.of(wide, known);
        for (boolean signed : SIGNS) {
            String lane = VectorForms.lane(bits, signed);
            boolean saturates =
                    clamp.signed() && !clamp.source().equals(wide) && clamp.saturatesTo(Clamp.range(bits, signed));
            Optional<VectorPlan> found = Optional.empty();
            if (shifted.amount() == 1) {
                found = ofTwo(trunc, shifted.source(), 1, 0, signed, "vavg" + lane)
                        .or(() -> ofTwo(trunc, shifted.source(), 1, 1, signed, "vavg" + lane + "rnd"))
                        .or(() -> ofTwo(trunc, shifted.source(), -1, 0, signed, "vnavg" + lane));
            } else if (saturates) {
                found = ofTwo(trunc, clamp.source(), 1, 0, signed, "vadd" + lane + "sat")
                        .or(() -> ofTwo(trunc, clamp.source(), -1, 0, signed, "vsub" + lane + "sat"))
                        .or(() -> signed ? fractional(trunc, clamp.source()) : Optional.empty());
            } else if (shifted.amount() == Short.SIZE && !signed) {
                found = ofProduct(trunc, shifted.source(), 0, false, "vmpyuhvs");
            }
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private Optional<VectorPlan> fractional(Instruction trunc, Value value) {
        Shifted shifted = Shifted.of(value, Short.SIZE);
        return shifted.arithmetic() && shifted.amount() == Short.SIZE - 1 && bits(trunc) == Short.SIZE
                ? ofProduct(trunc, shifted.source(), 1 << (Short.SIZE - 2), true, "vmpyhvsrs")
                : Optional.empty();
    }

    /** The instruction, if the value is one narrow operand, plus another times a sign, plus the constant. */
    private Optional<VectorPlan> ofTwo(
            Instruction trunc, Value value, int sign, long constant, boolean signed, String name) {
        return sumAt(value)
                .filter(sum -> sum.constant() == constant
                        && sum.terms().size() == 2
                        && sum.terms().allSatisfy(term -> term.factor() == null))
                .map(sum -> sum.terms().toSortedListBy(term -> -term.coefficient()))
                .filter(terms -> terms.get(0).coefficient() == 1 && terms.get(1).coefficient() == sign)
                .flatMap(terms ->
                        onOperands(trunc, terms.get(0).value(), terms.get(1).value(), signed, name));
    }

    private Optional<VectorPlan> ofProduct(Instruction trunc, Value value, long constant, boolean signed, String name) {
        return sumAt(value)
                .filter(sum -> sum.constant() == constant && sum.terms().size() == 1)
                .flatMap(sum -> {
                    Sum.Term term = sum.terms().getOnly();
                    Value factor = term.factor();
                    return factor == null || term.coefficient() == 1
                            ? onOperands(
                                    trunc,
                                    term.value(),
                                    factor == null ? Numbers.of(value.type(), term.coefficient()) : factor,
                                    signed,
                                    name)
                            : Optional.empty();
                });
    }

    private Optional<VectorPlan> onOperands(Instruction trunc, Value first, Value second, boolean signed, String name) {
        Optional<Narrow> left = Narrow.of(first, known).filter(operand -> operand.readsAs(signed));
        Optional<Narrow> right = Narrow.of(second, known).filter(operand -> operand.readsAs(signed));
        if (left.isEmpty() || right.isEmpty() || !job.has(name)) {
            return Optional.empty();
        }
        remark(trunc, name);
        ListIterable<Value> inputs = Lists.fixedSize
                .of(left.get(), right.get())
                .reject(Narrow::isUniform)
                .collect(Narrow::vector);
        return Optional.of(VectorPlan.laneWise(trunc, inputs, site -> {
            RegisterGroup a = left.get().read(site);
            RegisterGroup b = right.get().read(site);
            return site.each(index -> site.hvx().op(name, a.get(index), b.get(index)));
        }));
    }

    /** A saturating instruction also serves where nothing can be out of range, since it shifts and rounds for free. */
    private Optional<VectorPlan> saturating(Instruction trunc) {
        int bits = bits(trunc);
        Clamp clamp = Clamp.of(trunc.operand(0), known);
        boolean clamps = !clamp.source().equals(trunc.operand(0));
        Shifted deep = Shifted.of(clamp.source(), bits);
        for (Shifted shifted : Lists.fixedSize.of(deep, new Shifted(clamp.source(), 0, false))) {
            for (boolean fromSigned : SIGNS) {
                boolean isRead = known.of(shifted.source()).isNonNegative()
                        || (shifted.amount() == 0
                                ? fromSigned == clamp.signed()
                                : fromSigned == shifted.arithmetic() && (clamp.signed() || !fromSigned));
                for (boolean toSigned : SIGNS) {
                    Optional<VectorPlan> found =
                            isRead && (clamps || shifted.amount() > 0) && clamp.saturatesTo(Clamp.range(bits, toSigned))
                                    ? shifting(
                                            trunc,
                                            shifted,
                                            fromSigned,
                                            VectorForms.lane(2 * bits, fromSigned) + VectorForms.lane(bits, toSigned))
                                    : Optional.empty();
                    if (found.isPresent()) {
                        return found;
                    }
                }
            }
        }
        return Optional.empty();
    }

    private Optional<VectorPlan> shifting(Instruction trunc, Shifted shifted, boolean signed, String lanes) {
        int amount = shifted.amount();
        Optional<Sum> unrounded = withoutRounding(shifted, signed);
        boolean takesWholeHalf = amount == bits(trunc);
        boolean takesAmount = !takesWholeHalf && !(amount == 0 && job.has("vsat" + lanes));
        String name = takesAmount
                ? "vasr" + lanes + (unrounded.isPresent() ? "rndsat" : "sat")
                : (takesWholeHalf ? "vround" : "vsat") + lanes;
        if (!job.has(name) || (takesWholeHalf && unrounded.isEmpty())) {
            return Optional.empty();
        }
        remark(trunc, name);
        Optional<SumEmitter> sum = unrounded.map(found -> new SumEmitter(found, known, job));
        return Optional.of(VectorPlan.laneWise(
                trunc, sum.map(SumEmitter::inputs).orElse(Lists.fixedSize.of(shifted.source())), site -> {
                    RegisterGroup wide = sum.isPresent() ? sum.get().emit(site) : site.read(shifted.source());
                    return (takesAmount
                                    ? wide.narrowed((odd, even) -> site.hvx().op(name, odd, even, amount))
                                    : site.reorderer().narrow(wide, name))
                            .registers();
                }));
    }

    /** The shifted sum without the half that rounds it, if taking that away cannot wrap. */
    private Optional<Sum> withoutRounding(Shifted shifted, boolean signed) {
        if (shifted.amount() == 0) {
            return Optional.empty();
        }
        long half = 1L << (shifted.amount() - 1);
        Bits bits = known.of(shifted.source());
        boolean cannotWrap = (signed ? bits.signed() : bits.unsigned())
                .minus(Interval.of(half, half))
                .isWithin(Clamp.range(bits.width(), signed));
        return sumAt(shifted.source())
                .filter(sum -> cannotWrap && sum.constant() == half)
                .map(Sum::withoutConstant);
    }

    private VectorPlan wrapping(Instruction trunc) {
        int bits = bits(trunc);
        Shifted shifted = Shifted.of(trunc.operand(0), bits);
        if (bits == Short.SIZE && shifted.amount() % bits != 0) {
            return VectorPlan.laneWise(trunc, Lists.fixedSize.of(shifted.source()), site -> site.read(shifted.source())
                    .narrowed((odd, even) -> site.hvx().op("vasrwh", odd, even, shifted.amount()))
                    .registers());
        }
        boolean takesHigh = shifted.amount() == bits;
        Value source = takesHigh ? shifted.source() : trunc.operand(0);
        return VectorPlan.laneWise(trunc, Lists.fixedSize.of(source), site -> site.reorderer()
                .truncate(site.read(source), takesHigh)
                .registers());
    }

    private static Optional<Sum> sumAt(Value value) {
        return value instanceof Instruction root && root.hasOneUse() ? Optional.of(Sum.of(root)) : Optional.empty();
    }

    private void remark(Instruction trunc, String name) {
        job.remark(trunc, "a truncation to " + trunc.type() + " and what leads to it become " + name);
    }
}
