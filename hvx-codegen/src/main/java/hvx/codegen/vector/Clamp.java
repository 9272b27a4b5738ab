package hvx.codegen.vector;

import hvx.core.analysis.GenericIntrinsics;
import hvx.core.analysis.Interval;
import hvx.core.analysis.KnownBits;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Value;

/**
 * A value seen as {@code source} held between two constants. A side that nothing limits has the source's own bound.
 *
 * @param signed how the source is read
 */
record Clamp(Value source, boolean signed, long min, long max, Interval range) {
    static Clamp of(Value value, KnownBits known) {
        Value source = value;
        boolean signed = true;
        Long min = null;
        Long max = null;
        while (signed && source instanceof Instruction call && VectorForms.isExtreme(GenericIntrinsics.family(call))) {
            Long bound = Numbers.uniformSigned(call.operand(1)).orElse(null);
            String family = GenericIntrinsics.family(call);
            if (bound != null && family.equals("smax") && min == null && (max == null || bound <= max)) {
                min = bound;
            } else if (bound != null
                    && family.endsWith("min")
                    && max == null
                    && (min == null || bound >= min)
                    && (family.equals("smin") || bound >= 0)) {
                max = bound;
                signed = family.equals("smin") || known.of(call.operand(0)).isNonNegative();
            } else {
                break;
            }
            source = call.operand(0);
        }
        Interval range = signed ? known.of(source).signed() : known.of(source).unsigned();
        return new Clamp(
                source,
                signed,
                min == null ? range.min().longValue() : min,
                max == null ? range.max().longValue() : max,
                range);
    }

    /** Whether the value is just what saturating the source to this range gives. */
    boolean saturatesTo(Interval target) {
        long low = target.min().longValue();
        long high = target.max().longValue();
        long least = range.min().longValue();
        long most = range.max().longValue();
        return (min == low || (min <= least && least >= low))
                && (max == high || (max >= most && most <= high))
                && min <= max;
    }

    static Interval range(int bits, boolean signed) {
        return signed ? Interval.signed(bits) : Interval.unsigned(bits);
    }
}
