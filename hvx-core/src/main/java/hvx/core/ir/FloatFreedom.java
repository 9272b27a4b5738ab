package hvx.core.ir;

import hvx.core.api.Cpu;
import hvx.core.api.Target;
import hvx.core.isa.QfloatForms;
import java.util.Arrays;
import java.util.stream.Stream;

/** Where the input lets float arithmetic be other than IEEE's. */
public final class FloatFreedom {
    private FloatFreedom() {}

    /** Whether the function was built with {@code -mhvx-qfloat}. */
    public static boolean allowsQfloat(Function function) {
        return hasFeature(function, "+hvx-qfloat");
    }

    /** Qfloat has no NaN, infinity or signed zero, and rounds in its own way, so flags must waive all four. */
    public static boolean allowsQfloat(Instruction operation) {
        Function function = operation.block().function();
        boolean isWaived = operation.has(Flag.FAST)
                || Stream.of(Flag.NNAN, Flag.NINF, Flag.NSZ, Flag.AFN).allMatch(operation::has);
        return (isWaived || allowsQfloat(function)) && !forbidsQfloat(function);
    }

    /** Whether the function was built with {@code -mno-hvx-qfloat}, which outweighs any fast-math flag. */
    public static boolean forbidsQfloat(Function function) {
        return hasFeature(function, "-hvx-qfloat");
    }

    /** Whether the function was built with {@code -mhvx-ieee-fp}. */
    public static boolean allowsIeeeInstructions(Function function) {
        return hasFeature(function, "+hvx-ieee-fp");
    }

    /** Only some chips have the IEEE instructions, so it takes a flag as well. */
    public static boolean usesIeeeInstructions(Instruction operation, Target target) {
        return mayHaveIeeeInstructions(target)
                && allowsIeeeInstructions(operation.block().function());
    }

    public static boolean mayHaveIeeeInstructions(Target target) {
        return target.hvx().isAtLeast(Cpu.V68) && !target.cpu().isAtLeast(Cpu.V79);
    }

    /** The IEEE instructions come first, since they are exact and also need no conversion. */
    public static boolean usesQfloat(Instruction operation, Target target) {
        return target.hvx().isAtLeast(Cpu.V68) && allowsQfloat(operation) && !usesIeeeInstructions(operation, target);
    }

    /** From v79 on, qfloat can give the IEEE sums and products of {@code float} and {@code half}. */
    public static boolean hasExactQfloat(Instruction operation, Target target) {
        return QfloatForms.hasHiddenBits(target.cpu())
                && target.hvx().isAtLeast(Cpu.V79)
                && Type.scalarOf(operation.type()) != Type.Floating.BFLOAT
                && !forbidsQfloat(operation.block().function());
    }

    /** Whether a sum or a product of vectors may be other than integer code. */
    public static boolean usesInstructions(Instruction operation, Target target) {
        return usesIeeeInstructions(operation, target) || usesQfloat(operation, target);
    }

    /** The comparisons and extremes of floats are exact, but {@code llc} has them only along with qfloat. */
    public static boolean ranksFloats(Instruction operation, Target target) {
        return target.hvx().isAtLeast(Cpu.V68)
                && !forbidsQfloat(operation.block().function());
    }

    private static boolean hasFeature(Function function, String feature) {
        String features = function.attributes().value("target-features").orElse("");
        return Arrays.asList(features.split(",", -1)).contains(feature);
    }
}
