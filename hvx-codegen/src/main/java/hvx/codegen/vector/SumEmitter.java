package hvx.codegen.vector;

import static hvx.core.ir.Shapes.bits;

import hvx.codegen.emit.Emitter;
import hvx.codegen.emit.Vectors;
import hvx.codegen.legal.Legalization;
import hvx.core.analysis.KnownBits;
import hvx.core.ir.Constant;
import hvx.core.ir.Numbers;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the instructions for a sum. Terms on lanes of half the width are widened as they are added or multiplied, two
 * at a time where possible; the others take the cheapest multiply that their known bits allow. All accumulate.
 */
final class SumEmitter {
    private record Scaled(Narrow operand, long coefficient) {}

    private final Sum sum;
    private final KnownBits known;
    private final Legalization job;
    private final int bits;
    private final MutableList<Sum.Term> wide = Lists.mutable.empty();
    private final MutableList<Widening> widenings = Lists.mutable.empty();

    SumEmitter(Sum sum, KnownBits known, Legalization job) {
        this.sum = sum;
        this.known = known;
        this.job = job;
        this.bits = bits(sum.type());
        MutableList<Scaled> scaled = Lists.mutable.empty();
        sum.terms().forEach(term -> sort(term, scaled));
        // A first term with no accumulator to add to is cheapest if it is one that has no accumulating form.
        wide.sortThisByBoolean(term -> term.factor() != null || term.coefficient() != 1);
        while (scaled.notEmpty()) {
            widenings.add(takeFrom(scaled));
        }
    }

    /** The scalar in every lane of a constant or a splat. */
    static Optional<Value> scalarOf(Value vector) {
        return Numbers.uniform(vector)
                .<Value>map(number -> Numbers.of(Type.scalarOf(vector.type()), number))
                .or(() -> Vectors.splatted(vector));
    }

    ListIterable<Value> inputs() {
        return wide.flatCollect(
                        term -> term.factor() == null ? List.of(term.value()) : List.of(term.value(), term.factor()))
                .withAll(widenings
                        .flatCollect(Widening::operands)
                        .reject(Narrow::isUniform)
                        .collect(Narrow::vector));
    }

    RegisterGroup emit(PlanEmitter site) {
        LaneOrder order = site.orderOf(new Constant.Zero(sum.type()), bits / Byte.SIZE);
        RegisterGroup total = null;
        for (Sum.Term term : wide) {
            total = new Products(site, known, bits).add(total, term);
        }
        for (Widening widening : widenings) {
            total = add(total, widening, order.withWidth(order.width() / 2), site);
        }
        Constant constant = Numbers.of(sum.type(), sum.constant());
        if (total == null) {
            return site.read(constant);
        }
        return sum.constant() == 0
                ? total
                : new Products(site, known, bits).add(total, new Sum.Term(constant, 1, null));
    }

    private RegisterGroup add(@Nullable RegisterGroup total, Widening widening, LaneOrder narrow, PlanEmitter site) {
        Emitter hvx = site.hvx();
        job.remark(site.instruction(), "a sum of " + sum.type() + " widens its terms with " + widening.name());
        IntFunction<List<Value>> arguments = widening.arguments().read(site);
        return RegisterGroup.ofPairs(narrow, hvx, index -> {
            MutableList<Value> all = Lists.mutable.withAll(arguments.apply(index));
            if (total != null && hvx.has(widening.name() + "_acc")) {
                all.add(0, total.pairFor(index, hvx));
                return hvx.op(widening.name() + "_acc", all.toArray(new Value[0]));
            }
            Value pair = hvx.op(widening.name(), all.toArray(new Value[0]));
            return total == null
                    ? pair
                    : hvx.op("vadd" + VectorForms.lane(bits) + "_dv", total.pairFor(index, hvx), pair);
        });
    }

    private void sort(Sum.Term term, MutableList<Scaled> scaled) {
        Optional<Narrow> value = Narrow.of(term.value(), known).filter(narrow -> !narrow.isUniform());
        Optional<Narrow> factor =
                Narrow.of(term.factor() == null ? Numbers.of(sum.type(), term.coefficient()) : term.factor(), known);
        if (value.isEmpty() || factor.isEmpty() || (term.factor() != null && term.coefficient() < 0)) {
            wide.add(term);
        } else if (term.factor() == null) {
            scaled.add(new Scaled(value.get(), term.coefficient()));
        } else {
            widenings.add(Widening.product(value.get(), factor.get()));
        }
    }

    /** Removes the one or two terms that the next instruction covers. */
    private Widening takeFrom(MutableList<Scaled> terms) {
        boolean isFirst = wide.isEmpty() && widenings.isEmpty();
        Optional<Widening> found = takeTwo(
                        terms,
                        (a, b) -> a.coefficient() == 1 && (b.coefficient() == 1 || (isFirst && b.coefficient() == -1))
                                ? Widening.pair(a.operand(), b.operand(), b.coefficient() < 0)
                                : Optional.empty())
                .or(() -> takeTwo(
                        terms,
                        (a, b) -> Widening.weighted(a.operand(), a.coefficient(), b.operand(), b.coefficient())));
        if (found.isPresent()) {
            return found.get();
        }
        Scaled single = terms.remove(0);
        return isFirst && single.coefficient() == 1
                ? Widening.extension(single.operand())
                : Widening.product(
                        single.operand(),
                        Narrow.of(Numbers.of(sum.type(), single.coefficient()), known)
                                .orElseThrow());
    }

    private Optional<Widening> takeTwo(MutableList<Scaled> terms, BiFunction<Scaled, Scaled, Optional<Widening>> form) {
        for (int first = 0; first < terms.size(); first++) {
            for (int second = 0; second < terms.size(); second++) {
                Optional<Widening> found =
                        first == second ? Optional.empty() : form.apply(terms.get(first), terms.get(second));
                if (found.isPresent() && job.has(found.get().name())) {
                    terms.remove(Math.max(first, second));
                    terms.remove(Math.min(first, second));
                    return found;
                }
            }
        }
        return Optional.empty();
    }
}
