package hvx.codegen.select.value;

import hvx.core.ir.Constant;
import hvx.core.ir.Layout;
import java.math.BigInteger;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/** The bits that a scalar or vector constant has in memory, as a number. Undefined parts are zero. */
public final class ConstantBits {
    private ConstantBits() {}

    /** Empty if the constant holds an address. */
    public static Optional<BigInteger> of(Constant constant) {
        int width = (int) Layout.bits(constant.type());
        if (constant instanceof Constant.Aggregate vector) {
            return lanes(vector.elements(), width);
        } else if (constant instanceof Constant.Splat splat) {
            return lanes(Lists.mutable.withNValues(splat.type().lanes(), splat::element), width);
        } else if (constant instanceof Constant.Zero || constant.isUndefined()) {
            return Optional.of(BigInteger.ZERO);
        }
        BigInteger mask = BigInteger.ONE.shiftLeft(width).subtract(BigInteger.ONE);
        return constant instanceof Constant.WideInt wide
                ? Optional.of(wide.value().and(mask))
                : ConstantSelector.bits(constant).stream()
                        .mapToObj(BigInteger::valueOf)
                        .map(mask::and)
                        .findFirst();
    }

    private static Optional<BigInteger> lanes(ListIterable<Constant> lanes, int width) {
        if (lanes.size() == 1) {
            return of(lanes.getOnly());
        }
        int half = lanes.size() / 2;
        int lowWidth = width / lanes.size() * half;
        return lanes(lanes.take(half), lowWidth).flatMap(low -> lanes(lanes.drop(half), width - lowWidth)
                .map(high -> high.shiftLeft(lowWidth).or(low)));
    }
}
