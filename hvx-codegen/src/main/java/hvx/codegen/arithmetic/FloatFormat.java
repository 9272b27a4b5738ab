package hvx.codegen.arithmetic;

import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;

/** The layout of the floats that HVX registers hold. */
enum FloatFormat {
    HALF(Type.Floating.HALF),
    BFLOAT(Type.Floating.BFLOAT),
    FLOAT(Type.Floating.FLOAT);

    final int bits;
    final int fractionBits;

    FloatFormat(Type.Floating type) {
        this.bits = type.bits();
        this.fractionBits = type.fractionBits();
    }

    static Optional<FloatFormat> of(Value value) {
        return Type.scalarOf(value.type()) instanceof Type.Floating type && type.bits() <= Integer.SIZE
                ? Optional.of(valueOf(type.name()))
                : Optional.empty();
    }

    long signBit() {
        return 1L << (bits - 1);
    }

    long magnitudeMask() {
        return signBit() - 1;
    }

    /** The significand's leading one, and the exponent's lowest bit. */
    long hiddenBit() {
        return 1L << fractionBits;
    }

    long infinity() {
        return signBit() - hiddenBit();
    }

    /** The one that HVX makes. It also saves a constant. */
    long nan() {
        return magnitudeMask();
    }

    int bias() {
        return (int) (infinity() >> (fractionBits + 1));
    }

    long one() {
        return bias() * hiddenBit();
    }

    long half() {
        return one() - hiddenBit();
    }
}
