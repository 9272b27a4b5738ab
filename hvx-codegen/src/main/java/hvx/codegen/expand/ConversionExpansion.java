package hvx.codegen.expand;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isVector;
import static hvx.core.ir.Shapes.isWord;
import static hvx.core.ir.Shapes.withBits;

import hvx.codegen.emit.FloatFormat;
import hvx.codegen.legal.Legalization;
import hvx.codegen.legal.TypeTable;
import hvx.codegen.vector.FloatSteps;
import hvx.codegen.vector.VectorForms;
import hvx.core.analysis.GenericIntrinsics;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Conversions between integers and floats, and among floats, by integer arithmetic that rounds as IEEE 754 does. */
record ConversionExpansion(Legalization job) implements Expansion.Rules {
    @Override
    public @Nullable Value expand(Instruction cast, Builder ir) {
        Value source = cast.operand(0);
        return switch (cast.opcode()) {
            case SITOFP, UITOFP ->
                isNative(cast, source, cast) ? null : toFloat(source, cast.is(Opcode.SITOFP), cast.type(), ir);
            case FPTOSI, FPTOUI ->
                isNative(cast, cast, source) ? null : toInteger(source, cast.is(Opcode.FPTOSI), bits(cast), ir);
            case FPEXT ->
                bits(source) == Short.SIZE && lacksStep(cast)
                        ? ir.cast(Opcode.FPEXT, extended(source, ir), cast.type())
                        : null;
            case FPTRUNC -> bits(cast) == Short.SIZE && lacksStep(cast) ? rounded(source, cast.type(), ir) : null;
            case CALL -> GenericIntrinsics.family(cast).startsWith("fpto") ? saturated(cast, ir) : null;
            default -> null;
        };
    }

    /** Whether it is left to the rules here. They say so where an IEEE instruction would do it. */
    private boolean lacksStep(Instruction cast) {
        boolean lacks = !new FloatSteps(job).takes(cast);
        Type from = Type.scalarOf(cast.operand(0).type());
        boolean hasInstruction =
                Set.of(from, Type.scalarOf(cast.type())).equals(Set.of(Type.Floating.HALF, Type.Floating.FLOAT));
        if (lacks && hasInstruction && isVector(cast) && job.versionHasIeeeInstructions()) {
            job.remark(
                    cast,
                    cast.opcode() + " to " + cast.type()
                            + " is exact integer code; it would be faster with -mhvx-ieee-fp");
        }
        return lacks;
    }

    private boolean isNative(Instruction cast, Value integer, Value floating) {
        return isVector(cast) ? VectorForms.exists(cast, job) : isWord(integer) && bits(floating) > Short.SIZE;
    }

    private static Value toFloat(Value source, boolean signed, Type type, Builder ir) {
        FloatFormat format = FloatFormat.of(type);
        boolean isScalar = !isVector(source) && format.bits() > Short.SIZE && bits(source) < Long.SIZE;
        if (isScalar || bits(source) < format.bits()) {
            int wide = isScalar ? bits(TypeTable.container(source.type())) : format.bits();
            return ir.cast(Opcode.SITOFP, ir.resize(source, wide, signed), type);
        }
        int width = bits(source);
        Value sign = signed ? ir.sign(source) : Numbers.of(source.type(), 0);
        Value magnitude = ir.negateWhere(sign, source);
        Value zeros = ir.leadingZeros(ir.or(magnitude, Numbers.of(source.type(), 1)));
        Value normalized = ir.shl(magnitude, zeros);
        Value kept = ir.lshr(normalized, width - 1 - format.fractionBits());
        Value dropped = ir.or(ir.shl(normalized, format.fractionBits() + 1), ir.and(kept, 1));
        Value roundsUp = ir.compare(Comparison.UGT, dropped, Numbers.of(source.type(), Numbers.power(width - 1)));
        // The leading one of what is kept adds one to the exponent.
        Value exponent = ir.sub(format.bias() + width - 2, ir.trunc(zeros, format.bits()));
        Value packed = ir.add(ir.shl(exponent, format.fractionBits()), ir.trunc(kept, format.bits()));
        packed = ir.sub(packed, ir.sext(roundsUp, format.bits()));
        if (width > format.bias() + 1) {
            packed = ir.select(
                    ir.compare(Comparison.SGE, exponent, 2L * format.bias()),
                    Numbers.of(packed.type(), format.infinity()),
                    packed);
        }
        packed = ir.or(packed, ir.and(ir.trunc(sign, format.bits()), format.signBit()));
        return ir.bitcast(ir.select(ir.compare(Comparison.EQ, source, 0), Numbers.of(packed.type(), 0), packed), type);
    }

    private static Value toInteger(Value source, boolean signed, int bits, Builder ir) {
        FloatFormat format = FloatFormat.of(source.type());
        boolean isScalar = !isVector(source) && format.bits() > Short.SIZE && bits < Long.SIZE;
        if (isScalar || bits < format.bits()) {
            Type wide = isScalar ? TypeTable.container(new Type.Int(bits)) : withBits(source.type(), format.bits());
            return ir.trunc(ir.cast(Opcode.FPTOSI, source, wide), bits);
        }
        Value exponent = ir.zext(ir.lshr(format.magnitude(source, ir), format.fractionBits()), bits);
        Value fraction = ir.shl(ir.zext(ir.integers(source), bits), bits - 1 - format.fractionBits());
        Value normalized = ir.or(fraction, Numbers.of(fraction.type(), Numbers.power(bits - 1)));
        Value whole = ir.lshr(normalized, ir.sub(format.bias() + bits - 1, exponent));
        Value magnitude =
                ir.select(ir.compare(Comparison.SLT, exponent, format.bias()), Numbers.of(whole.type(), 0), whole);
        return signed ? ir.negateWhere(ir.sext(ir.sign(ir.integers(source)), bits), magnitude) : magnitude;
    }

    private static Value saturated(Instruction call, Builder ir) {
        Value source = call.operand(0);
        FloatFormat format = FloatFormat.of(source.type());
        boolean signed = GenericIntrinsics.family(call).startsWith("fptosi");
        int digits = bits(call) - (signed ? 1 : 0);
        Value magnitude = format.magnitude(source, ir);
        Value isNegative = ir.compare(Comparison.SLT, ir.integers(source), 0);
        Value zero = Numbers.of(call.type(), 0);
        Value largest = Numbers.of(call.type(), Numbers.ones(digits));
        Value limit = signed ? ir.select(isNegative, ir.not(largest), largest) : largest;
        Value converted = ir.cast(signed ? Opcode.FPTOSI : Opcode.FPTOUI, source, call.type());
        Value clamped = ir.select(ir.compare(Comparison.SGE, magnitude, format.power(digits)), limit, converted);
        Value isNan = format.isNan(magnitude, ir);
        return ir.select(signed ? isNan : ir.or(isNan, isNegative), zero, clamped);
    }

    /** A 16-bit float as a {@code float}. */
    private static Value extended(Value source, Builder ir) {
        Type type = Shapes.withElement(source.type(), Type.Floating.FLOAT);
        FloatFormat from = FloatFormat.of(source.type());
        FloatFormat to = FloatFormat.of(type);
        Value raised = ir.shl(ir.zext(ir.integers(source), to.bits()), Short.SIZE);
        if (from.bias() == to.bias()) {
            return ir.bitcast(raised, type);
        }
        Value magnitude = ir.zext(from.magnitude(source, ir), to.bits());
        int usual = to.fractionBits() - from.fractionBits();
        // A subnormal number is shifted further, until its leading one is the hidden bit.
        Value shift = ir.max(ir.add(ir.leadingZeros(magnitude), to.fractionBits() + 1 - to.bits()), usual);
        Value moved = ir.shl(magnitude, shift);
        Value finite = ir.add(moved, ir.shl(ir.sub(to.bias() - from.bias() + usual, shift), to.fractionBits()));
        Value nonzero = ir.select(
                ir.compare(Comparison.SGE, magnitude, from.infinity()),
                ir.or(moved, Numbers.of(moved.type(), to.infinity())),
                finite);
        Value unsigned = ir.select(ir.compare(Comparison.EQ, magnitude, 0), magnitude, nonzero);
        return ir.bitcast(ir.or(unsigned, ir.and(raised, to.signBit())), type);
    }

    private static Value rounded(Value source, Type type, Builder ir) {
        FloatFormat from = FloatFormat.of(source.type());
        FloatFormat to = FloatFormat.of(type);
        int leastNormal = from.bias() - to.bias() + 1;
        Value magnitude = from.magnitude(source, ir);
        Value exponent = ir.min(ir.max(ir.lshr(magnitude, from.fractionBits()), 1), leastNormal);
        Value rebased = ir.sub(magnitude, ir.shl(ir.add(exponent, -1), from.fractionBits()));
        Value shift = ir.min(
                ir.sub(leastNormal + from.fractionBits() - to.fractionBits(), exponent), from.fractionBits() + 2);
        Value nearlyHalf = ir.add(ir.shl(Numbers.of(shift.type(), 1), ir.add(shift, -1)), -1);
        Value nearest = ir.lshr(ir.add(ir.add(rebased, nearlyHalf), ir.and(ir.lshr(rebased, shift), 1)), shift);
        Value quietNan = Numbers.of(nearest.type(), to.infinity() | to.quietBit());
        // A scalar keeps the top of its payload, as with the runtime's routine that clang calls.
        Value nan = isVector(source)
                ? quietNan
                : ir.or(
                        quietNan,
                        ir.lowBits(ir.lshr(magnitude, from.fractionBits() - to.fractionBits()), to.fractionBits()));
        Value unsigned = ir.select(from.isNan(magnitude, ir), nan, ir.min(nearest, to.infinity()));
        Value sign = ir.and(ir.lshr(ir.integers(source), from.bits() - to.bits()), to.signBit());
        return ir.bitcast(ir.trunc(ir.or(unsigned, sign), to.bits()), type);
    }
}
