package hvx.core.ir;

import java.util.Arrays;
import java.util.stream.Stream;

/** Where the input lets float arithmetic be other than IEEE's. */
public final class FloatFreedom {
    private FloatFreedom() {}

    /** Whether the function was built with {@code -mhvx-qfloat}. */
    public static boolean allowsQfloat(Function function) {
        String features = function.attributes().value("target-features").orElse("");
        return Arrays.asList(features.split(",", -1)).contains("+hvx-qfloat");
    }

    /** Qfloat has no NaN, infinity or signed zero, and rounds in its own way, so flags must waive all four. */
    public static boolean allowsQfloat(Instruction operation) {
        return operation.has(Flag.FAST)
                || Stream.of(Flag.NNAN, Flag.NINF, Flag.NSZ, Flag.AFN).allMatch(operation::has)
                || allowsQfloat(operation.block().function());
    }
}
