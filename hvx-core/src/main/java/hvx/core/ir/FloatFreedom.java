package hvx.core.ir;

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

    private static boolean hasFeature(Function function, String feature) {
        String features = function.attributes().value("target-features").orElse("");
        return Arrays.asList(features.split(",", -1)).contains(feature);
    }
}
