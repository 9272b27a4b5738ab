package hvx.core.analysis;

import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Value;
import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.collections.api.RichIterable;
import org.eclipse.collections.api.block.predicate.Predicate;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.map.primitive.ImmutableObjectIntMap;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;

/** A constant plus multiples of unknowns, wrapping at 32 bits. No coefficient is zero. */
public record Linear(ImmutableObjectIntMap<LinearTerm> coefficients, int constant) {
    public static Linear of(int constant) {
        return new Linear(ObjectIntMaps.immutable.empty(), constant);
    }

    public static Linear of(LinearTerm term) {
        return new Linear(ObjectIntMaps.immutable.of(term, 1), 0);
    }

    static Linear symbol(Value value) {
        return of(new LinearTerm.Symbol(value));
    }

    public RichIterable<LinearTerm> terms() {
        return coefficients.keysView();
    }

    public int coefficient(LinearTerm term) {
        return coefficients.get(term);
    }

    public OptionalInt asConstant() {
        return coefficients.isEmpty() ? OptionalInt.of(constant) : OptionalInt.empty();
    }

    /** The sum without its constant. Addresses that share it lie at constant distances. */
    public Linear symbolic() {
        return new Linear(coefficients, 0);
    }

    public Linear plus(int addend) {
        return new Linear(coefficients, constant + addend);
    }

    public Linear plus(Linear other) {
        if (other.coefficients.isEmpty() || coefficients.isEmpty()) {
            return coefficients.isEmpty() ? other.plus(constant) : plus(other.constant);
        }
        MutableObjectIntMap<LinearTerm> sum = ObjectIntMaps.mutable.withAll(coefficients);
        other.coefficients.forEachKeyValue(sum::addToValue);
        return withoutZeros(sum, constant + other.constant);
    }

    public Linear minus(Linear other) {
        return plus(other.times(-1));
    }

    public Linear times(int factor) {
        if (factor == 1 || coefficients.isEmpty()) {
            return new Linear(coefficients, constant * factor);
        }
        MutableObjectIntMap<LinearTerm> product = ObjectIntMaps.mutable.empty();
        coefficients.forEachKeyValue((term, coefficient) -> product.put(term, coefficient * factor));
        return withoutZeros(product, constant * factor);
    }

    /** What one iteration of the loop adds through its induction variables. */
    public Linear step(Loop<Block> loop) {
        Linear step = of(0);
        for (LinearTerm.Steps steps : terms().selectInstancesOf(LinearTerm.Steps.class)) {
            if (steps.loop().equals(loop)) {
                Linear stride = steps.stride() instanceof Constant.Int ? of(1) : symbol(steps.stride());
                step = step.plus(stride.times(coefficient(steps)));
            }
        }
        return step;
    }

    /** The sum in the loop's first iteration. */
    public Linear atStartOf(Loop<Block> loop) {
        return without(
                term -> term instanceof LinearTerm.Steps steps && steps.loop().equals(loop));
    }

    /** The product, if this counts iterations alone and the other is made of symbols alone. */
    Optional<Linear> timesStride(Linear stride) {
        boolean counts = terms().allSatisfy(term ->
                term instanceof LinearTerm.Steps steps && steps.equals(LinearTerm.Steps.counting(steps.loop())));
        if (!counts || !stride.terms().allSatisfy(LinearTerm.Symbol.class::isInstance)) {
            return Optional.empty();
        }
        Linear product = stride.times(constant);
        for (LinearTerm.Steps steps : terms().selectInstancesOf(LinearTerm.Steps.class)) {
            product = product.plus(stride.eachIterationOf(steps.loop()).times(coefficient(steps)));
        }
        return Optional.of(product);
    }

    /** This sum of symbols, added once for each finished iteration. */
    Linear eachIterationOf(Loop<Block> loop) {
        Linear total = of(LinearTerm.Steps.counting(loop)).times(constant);
        for (LinearTerm.Symbol symbol : terms().selectInstancesOf(LinearTerm.Symbol.class)) {
            total = total.plus(of(new LinearTerm.Steps(loop, symbol.value())).times(coefficient(symbol)));
        }
        return total;
    }

    private Linear without(Predicate<LinearTerm> unwanted) {
        return new Linear(coefficients.reject((term, coefficient) -> unwanted.accept(term)), constant);
    }

    private static Linear withoutZeros(MutableObjectIntMap<LinearTerm> coefficients, int constant) {
        return new Linear(
                coefficients.reject((term, coefficient) -> coefficient == 0).toImmutable(), constant);
    }
}
