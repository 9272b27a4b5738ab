package hvx.codegen.types;

import hvx.codegen.emit.Generic;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Type;
import hvx.core.ir.Value;

/** Where a float keeps its fields. */
record FloatFields(int width, int fraction) {
    static FloatFields of(Type type) {
        Type.Floating format = (Type.Floating) Type.scalarOf(type);
        return new FloatFields(format.bits(), format.fractionBits());
    }

    long bias() {
        return (1L << (width - fraction - 2)) - 1;
    }

    long infinity() {
        return (2 * bias() + 1) << fraction;
    }

    long signBit() {
        return 1L << (width - 1);
    }

    long quietBit() {
        return 1L << (fraction - 1);
    }

    /** The bits of a power of two that is not subnormal, or of infinity if it is too large. */
    long power(int exponent) {
        return exponent > bias() ? infinity() : (bias() + exponent) << fraction;
    }

    /** The float's bits without its sign. */
    Value magnitude(Value value, Generic ir) {
        return ir.lowBits(ir.integers(value), width - 1);
    }

    Value isNan(Value magnitude, Generic ir) {
        return ir.compare(Comparison.SGT, magnitude, infinity());
    }
}
