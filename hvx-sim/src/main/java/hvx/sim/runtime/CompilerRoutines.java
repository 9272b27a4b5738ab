package hvx.sim.runtime;

import hvx.sim.memory.Fault;
import org.jspecify.annotations.Nullable;

/** The arithmetic that compilers leave to their runtime, under GCC's names and under Hexagon's. */
final class CompilerRoutines {
    private CompilerRoutines() {}

    static @Nullable Routine find(String symbol) {
        if (!symbol.startsWith("__")) {
            return null;
        }
        String name = symbol.replaceFirst("^__(hexagon_(fast2?_)?)?", "");
        Routine integer = onIntegers(name);
        return integer != null ? integer : onFloats(name);
    }

    private static @Nullable Routine onIntegers(String name) {
        return switch (name) {
            case "divsi3" -> frame -> frame.word() / divisor(frame.word());
            case "modsi3" -> frame -> frame.word() % divisor(frame.word());
            case "udivsi3" -> frame -> unsigned(frame.word()) / divisor(unsigned(frame.word()));
            case "umodsi3" -> frame -> unsigned(frame.word()) % divisor(unsigned(frame.word()));
            case "divdi3" -> frame -> frame.pair() / divisor(frame.pair());
            case "moddi3" -> frame -> frame.pair() % divisor(frame.pair());
            case "udivdi3" -> frame -> Long.divideUnsigned(frame.pair(), divisor(frame.pair()));
            case "umoddi3" -> frame -> Long.remainderUnsigned(frame.pair(), divisor(frame.pair()));
            case "muldi3" -> frame -> frame.pair() * frame.pair();
            case "ashldi3" -> frame -> frame.pair() << frame.word();
            case "ashrdi3" -> frame -> frame.pair() >> frame.word();
            case "lshrdi3" -> frame -> frame.pair() >>> frame.word();
            default -> null;
        };
    }

    @SuppressWarnings("IdentityBinaryExpression") // Each call on the frame takes the next argument.
    private static @Nullable Routine onFloats(String name) {
        return switch (name) {
            case "addsf3" -> frame -> bits(frame.single() + frame.single());
            case "subsf3" -> frame -> bits(frame.single() - frame.single());
            case "mulsf3" -> frame -> bits(frame.single() * frame.single());
            case "divsf3" -> frame -> bits(frame.single() / frame.single());
            case "sqrtf" -> frame -> bits((float) Math.sqrt(frame.single()));
            case "adddf3" -> frame -> bits(frame.real() + frame.real());
            case "subdf3" -> frame -> bits(frame.real() - frame.real());
            case "muldf3" -> frame -> bits(frame.real() * frame.real());
            case "divdf3" -> frame -> bits(frame.real() / frame.real());
            case "sqrt", "sqrtdf2" -> frame -> bits(Math.sqrt(frame.real()));
            case "fmadf4", "fmadf5" -> frame -> bits(Math.fma(frame.real(), frame.real(), frame.real()));
            case "powisf2" -> frame -> bits((float) StrictMath.pow(frame.single(), frame.word()));
            case "powidf2" -> frame -> bits(StrictMath.pow(frame.real(), frame.word()));
            case "extendhfsf2", "gnu_h2f_ieee" -> frame -> Half.IEEE.widened(frame.word());
            case "extendhfdf2" -> frame -> bits(Half.IEEE.value(frame.word()));
            case "truncsfhf2", "gnu_f2h_ieee" -> frame -> Half.IEEE.truncated(frame.single());
            case "truncdfhf2" -> frame -> Half.IEEE.truncated(frame.real());
            case "truncsfbf2" -> frame -> Half.BRAIN.truncated(frame.single());
            case "truncdfbf2" -> frame -> Half.BRAIN.truncated(frame.real());
            default -> null;
        };
    }

    private static long divisor(long value) {
        if (value == 0) {
            throw new Fault(Fault.Kind.ABORT, "division by zero");
        }
        return value;
    }

    private static long unsigned(int value) {
        return Integer.toUnsignedLong(value);
    }

    /** A NaN is all ones, as the instructions make it, whatever the host gives. */
    private static long bits(float value) {
        return Float.isNaN(value) ? -1 : Float.floatToRawIntBits(value);
    }

    private static long bits(double value) {
        return Double.isNaN(value) ? -1 : Double.doubleToRawLongBits(value);
    }
}
