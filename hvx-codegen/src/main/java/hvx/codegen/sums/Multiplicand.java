package hvx.codegen.sums;

import hvx.codegen.narrow.Resizer;
import hvx.core.analysis.Bits;
import hvx.core.analysis.KnownBits;
import hvx.core.emit.Vectors;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.meaning.Interval;

/** Integer lanes, and the numbers that they stand for. They may be narrower than the sum that reads them. */
record Multiplicand(Value lanes, boolean isSigned, Interval range) {
    /** Looks through extensions. Other lanes are read in the way that leaves them the fewest bits. */
    static Multiplicand of(Value value, KnownBits known) {
        Value lanes = value;
        Bits bits = known.of(value);
        boolean isSigned = bits.signedBits() <= bits.unsignedBits();
        while (Shapes.isExtension(lanes)
                && lanes instanceof Instruction cast
                && (isSigned || lanes.equals(value) || cast.is(Opcode.ZEXT))) {
            isSigned = cast.is(Opcode.SEXT);
            lanes = cast.operand(0);
        }
        return new Multiplicand(
                lanes,
                isSigned,
                isSigned ? known.of(lanes).signed() : known.of(lanes).unsigned());
    }

    /** Whether lanes of this width hold it, with no instruction to narrow it. */
    boolean is(int bits, boolean signed) {
        return (Shapes.bits(lanes) == bits || Vectors.isAnyWidth(lanes)) && range.fits(bits, signed);
    }

    boolean isByte() {
        return is(Byte.SIZE, true) || is(Byte.SIZE, false);
    }

    Value in(int bits, Builder ir) {
        return new Resizer().resize(ir, lanes, bits, isSigned);
    }
}
