package hvx.codegen.sums;

import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.meaning.Interval;
import java.util.Optional;
import org.eclipse.collections.api.list.ListIterable;

/** {@code source * weight}, times the other factor if there is one. Of two factors, a splat is the other. */
record Summand(Multiplicand source, long weight, Optional<Multiplicand> other) {
    Summand(Multiplicand source, long weight) {
        this(source, weight, Optional.empty());
    }

    Summand withWeight(long changed) {
        return new Summand(source, changed, other);
    }

    /** All that the source is multiplied by. */
    Interval multiplier() {
        Interval constant = Interval.of(weight, weight);
        return other.map(factor -> constant.times(factor.range())).orElse(constant);
    }

    Interval range() {
        return source.range().times(multiplier());
    }

    /** Whether the multiplier is the same in all lanes, and fits so many bits. */
    boolean hasScalar(int bits, boolean signed) {
        return other.map(factor -> Shapes.splatted(factor.lanes()).isPresent()).orElse(true)
                && multiplier().fits(bits, signed);
    }

    /** That multiplier, as a word. */
    Value scalar(Builder ir) {
        Value constant = Constant.i32(weight);
        return other.map(factor -> ir.mul(
                        ir.resize(Shapes.splatted(factor.lanes()).orElseThrow(), Integer.SIZE, factor.isSigned()),
                        constant))
                .orElse(constant);
    }

    /** Scalars side by side in a word, again and again if they do not fill it. */
    static Value word(ListIterable<Value> scalars, int bits, Builder ir) {
        Value word = Constant.i32(0);
        for (int place = 0; place < scalars.size(); place++) {
            word = ir.or(word, ir.shl(ir.lowBits(scalars.get(place), bits), place * bits));
        }
        return scalars.size() * bits < Integer.SIZE ? ir.call(HexagonOp.A2_combine_ll, Type.I32, word, word) : word;
    }

    Value emit(int bits, Builder ir) {
        Value lanes = source.in(bits, ir);
        return ir.mul(other.map(factor -> ir.mul(lanes, factor.in(bits, ir))).orElse(lanes), weight);
    }
}
