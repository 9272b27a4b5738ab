package hvx.codegen.vector;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isVector;

import hvx.codegen.legal.Legalization;
import hvx.core.analysis.Interval;
import hvx.core.analysis.KnownBits;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a cast between bytes and words into two. A truncation of a clamped value saturates at each step, and leaves any
 * tighter bounds to the narrow lanes.
 */
public record CastSteps(KnownBits known) {
    public static void run(Legalization job) {
        CastSteps steps = new CastSteps(new KnownBits());
        job.instructionsInOrder().select(each -> isResize(each, job)).forEach(steps::split);
    }

    /** Whether it extends or truncates a vector of numbers, and is no boundary's. */
    public static boolean isResize(Instruction cast, Legalization job) {
        return (cast.is(Opcode.TRUNC) || Sum.isExtension(cast)) && isVector(cast) && !job.isPinned(cast);
    }

    private void split(Instruction cast) {
        Builder ir = Builder.before(cast);
        Value source = cast.operand(0);
        boolean signed = cast.is(Opcode.SEXT);
        Value result = cast.is(Opcode.TRUNC) ? saturated(source, bits(cast), ir) : null;
        if (result == null && bits(cast) != Short.SIZE && bits(source) != Short.SIZE) {
            result = ir.resize(ir.resize(source, Short.SIZE, signed), bits(cast), signed);
        }
        if (result != null) {
            cast.replaceUsesWith(result);
            cast.erase();
        }
    }

    private @Nullable Value saturated(Value value, int bits, Builder ir) {
        Clamp clamp = Clamp.of(value, known);
        boolean signed = clamp.min() < 0;
        Interval target = Clamp.range(bits, signed);
        boolean isOneStep = bits(value) == 2 * bits;
        if (clamp.source().equals(value)
                || !clamp.signed()
                || !((Instruction) value).hasOneUse()
                || clamp.min() > clamp.max()
                || !Interval.of(clamp.min(), clamp.max()).isWithin(target)
                || (isOneStep
                        && (clamp.saturatesTo(Interval.signed(bits)) || clamp.saturatesTo(Interval.unsigned(bits))))) {
            return null;
        }
        Value current = isOneStep ? clamp.source() : step(clamp.source(), Interval.signed(Short.SIZE), ir);
        current = step(current, target, ir);
        if (clamp.min() > Math.max(target.min().longValue(), clamp.range().min().longValue())) {
            current = ir.call(signed ? "smax" : "umax", current, Numbers.of(current.type(), clamp.min()));
        }
        return clamp.max()
                        < Math.min(target.max().longValue(), clamp.range().max().longValue())
                ? ir.call(signed ? "smin" : "umin", current, Numbers.of(current.type(), clamp.max()))
                : current;
    }

    private static Value step(Value value, Interval target, Builder ir) {
        return ir.trunc(
                ir.min(ir.max(value, target.min().longValue()), target.max().longValue()), bits(value) / 2);
    }
}
