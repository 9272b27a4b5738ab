package hvx.codegen.softfloat;

import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a float operation's flags and {@code !fpmath} let go.
 *
 * @param mayApproximate whether an error of one unit in the last place is allowed
 */
record FastMath(boolean mayApproximate, boolean noNans, boolean noInfinities) {
    private static final Pattern ACCURACY =
            Pattern.compile("float\\s+(?:0x(\\p{XDigit}{16})|(\\d+\\.\\d*(?:[eE][-+]?\\d+)?))");

    static FastMath of(Instruction instruction) {
        boolean fast = instruction.has(Flag.FAST);
        // A product with a rounded reciprocal, which arcp allows, is further off than the approximation.
        boolean reciprocates = instruction.is(Opcode.FDIV) && instruction.has(Flag.ARCP);
        return new FastMath(
                fast || reciprocates || instruction.has(Flag.AFN) || statedError(instruction) >= 1,
                fast || instruction.has(Flag.NNAN),
                fast || instruction.has(Flag.NINF));
    }

    /** In units in the last place. */
    private static double statedError(Instruction instruction) {
        Matcher accuracy = ACCURACY.matcher(instruction
                .attachment("fpmath")
                .map(node -> instruction
                        .block()
                        .function()
                        .module()
                        .metadata()
                        .text(node)
                        .orElse(node))
                .orElse(""));
        if (!accuracy.find()) {
            return 0;
        }
        return accuracy.group(1) == null
                ? Double.parseDouble(accuracy.group(2))
                : Double.longBitsToDouble(Long.parseUnsignedLong(accuracy.group(1), 16));
    }

    /** What may be let go of two operations that become one. */
    FastMath both(FastMath other) {
        return new FastMath(
                mayApproximate && other.mayApproximate, noNans && other.noNans, noInfinities && other.noInfinities);
    }

    String describe() {
        return mayApproximate ? "within 1 ulp" : "correctly rounded; it would be faster with -ffast-math (inexact)";
    }
}
