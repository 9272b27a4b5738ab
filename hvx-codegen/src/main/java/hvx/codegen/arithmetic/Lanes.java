package hvx.codegen.arithmetic;

import hvx.core.api.Target;
import hvx.core.ir.Constant;
import hvx.core.ir.Layout;
import hvx.core.ir.Numbers;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;

/** The widths that lanes may take, and the lanes of constants. */
final class Lanes {
    private static final int SCALAR_REGISTER_BITS = 64;

    private Lanes() {}

    /** Whether the value is a vector that no pair of scalar registers holds. */
    static boolean isLongVector(Value value) {
        return value.type() instanceof Type.Vector && Layout.bits(value.type()) > SCALAR_REGISTER_BITS;
    }

    static boolean fitsRegister(Type type, Target target) {
        return Layout.storeSize(type) <= target.vectorBytes();
    }

    /** The narrowest of 8, 16, 32 and 64 bits that is at least this wide. */
    static int laneFor(int bits) {
        return Math.max(Byte.SIZE, Shapes.ceilingPowerOfTwo(bits));
    }

    /** The lanes of a constant vector that is written out, and not computed by an expression. */
    static Optional<ImmutableList<Constant>> lanesOf(Value value) {
        if (!Shapes.isVector(value) || !Numbers.isNumeric(value)) {
            return Optional.empty();
        }
        Type element = Type.scalarOf(value.type());
        return Optional.of(Shapes.listOf(Shapes.lanes(value), lane -> Numbers.element(value, lane, element))
                        .toImmutable())
                .filter(lanes -> lanes.allSatisfy(Lanes::isNumber));
    }

    static Constant vectorOf(ListIterable<Constant> lanes) {
        Type.Vector type = new Type.Vector(lanes.size(), lanes.getFirst().type());
        return lanes.allSatisfy(lanes.getFirst()::equals)
                ? new Constant.Splat(type, lanes.getFirst())
                : new Constant.Aggregate(type, lanes.toImmutableList());
    }

    private static boolean isNumber(Constant constant) {
        return constant instanceof Constant.Int || constant instanceof Constant.Floating;
    }
}
