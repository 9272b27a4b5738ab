package hvx.codegen.emit;

import hvx.core.ir.Builder;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Numbers;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;

/** Where a float of at most 64 bits keeps its fields, and the tests on them that take only integer instructions. */
public record FloatFields(Type.Floating type) {
    private static final int NAN_CLASSES = 2;
    private static final int FIRST_POSITIVE_CLASS = 6;
    private static final int CLASSES = 10;

    /** That of a float, or of each lane of a vector. */
    public static FloatFields of(Type type) {
        return new FloatFields((Type.Floating) Type.scalarOf(type));
    }

    public int bits() {
        return type.bits();
    }

    public int fractionBits() {
        return type.fractionBits();
    }

    public long signBit() {
        return 1L << (bits() - 1);
    }

    public long magnitudeMask() {
        return signBit() - 1;
    }

    /** The significand's leading one, and the exponent's lowest bit. */
    public long hiddenBit() {
        return 1L << fractionBits();
    }

    public long quietBit() {
        return hiddenBit() / 2;
    }

    public long infinity() {
        return signBit() - hiddenBit();
    }

    /** The one that HVX makes. It also saves a constant. */
    public long nan() {
        return magnitudeMask();
    }

    public int bias() {
        return (1 << (bits() - fractionBits() - 2)) - 1;
    }

    /** The bits of a power of two that is not subnormal, or of infinity if it is too large. */
    public long power(int exponent) {
        return exponent > bias() ? infinity() : (bias() + exponent) * hiddenBit();
    }

    public long one() {
        return power(0);
    }

    public long half() {
        return power(-1);
    }

    /** The float's bits without its sign. */
    public Value magnitude(Value value, Builder ir) {
        return ir.lowBits(ir.integers(value), bits() - 1);
    }

    public Value isNan(Value magnitude, Builder ir) {
        return ir.compare(Comparison.SGT, magnitude, infinity());
    }

    /** {@code llvm.is.fpclass}, with a bit for signalling and one for quiet NaNs, then one for each class from -inf up. */
    public Value isOfClass(Value value, long classes, Builder ir) {
        // The least magnitude of zeros, subnormals, normals, infinities and the two NaNs, and then the end.
        long[] starts = {0, 1, hiddenBit(), infinity(), infinity() + 1, infinity() + quietBit(), signBit()};
        Value found = Numbers.of(Shapes.withBits(value.type(), 1), 0);
        for (int bit = 0; bit < CLASSES; bit++) {
            if ((classes >> bit & 1) != 0) {
                boolean isNan = bit < NAN_CLASSES;
                boolean isNegative = !isNan && bit < FIRST_POSITIVE_CLASS;
                int rank = isNan ? 4 + bit : isNegative ? FIRST_POSITIVE_CLASS - 1 - bit : bit - FIRST_POSITIVE_CLASS;
                Value tested = isNan ? magnitude(value, ir) : ir.integers(value);
                Value fromStart = ir.add(tested, -starts[rank] - (isNegative ? signBit() : 0));
                found = ir.or(found, ir.compare(Comparison.ULT, fromStart, starts[rank + 1] - starts[rank]));
            }
        }
        return found;
    }
}
