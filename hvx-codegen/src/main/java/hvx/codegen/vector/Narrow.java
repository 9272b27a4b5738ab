package hvx.codegen.vector;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.withBits;

import hvx.core.analysis.Bits;
import hvx.core.analysis.KnownBits;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Value;
import java.util.Optional;

/**
 * An operand that half its width holds, read as signed, as unsigned or as either.
 *
 * @param vector the narrow vector; or, where all lanes are equal, the wide one
 */
record Narrow(Value vector, boolean isUniform, boolean signed, boolean unsigned) {
    static Optional<Narrow> of(Value wide, KnownBits known) {
        int half = bits(wide) / 2;
        Bits bits = known.of(wide);
        boolean signed = bits.fitsSigned(half);
        boolean unsigned = bits.fitsUnsigned(half);
        if (!signed && !unsigned) {
            return Optional.empty();
        } else if (Sum.isExtension(wide)) {
            return Optional.of(new Narrow(((Instruction) wide).operand(0), false, signed, unsigned));
        } else if (SumEmitter.scalarOf(wide).isPresent()) {
            return Optional.of(new Narrow(wide, true, signed, unsigned));
        }
        return Numbers.isNumeric(wide)
                ? Optional.of(new Narrow(
                        Numbers.tabulate(withBits(wide.type(), half), lane -> Numbers.lane(wide, lane)),
                        false,
                        signed,
                        unsigned))
                : Optional.empty();
    }

    boolean readsAs(boolean asSigned) {
        return asSigned ? signed : unsigned;
    }

    /** For a uniform operand: copies of it that fill a word. */
    Value repeated(PlanEmitter site) {
        return site.hvx()
                .repeated(
                        bits(vector) / 2, site.word(SumEmitter.scalarOf(vector).orElseThrow()));
    }

    RegisterGroup read(PlanEmitter site) {
        if (!isUniform) {
            return site.read(vector);
        }
        Value register = site.hvx().op("lvsplatw", repeated(site));
        return RegisterGroup.of(site.orderOf(vector, bits(vector) / Short.SIZE), index -> register);
    }
}
