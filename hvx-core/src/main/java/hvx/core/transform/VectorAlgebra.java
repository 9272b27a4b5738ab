package hvx.core.transform;

import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cancels the HVX intrinsics that only move a value between a pair and its halves, or a predicate and a vector. */
final class VectorAlgebra {

    private static final Set<String> BINARY = Set.of("vcombine", "vandvrt");

    private VectorAlgebra() {}

    static @Nullable Value simplify(Instruction call) {
        String name = call.hvxName();
        if (call.operandCount() != (BINARY.contains(name) ? 3 : 2)) {
            return null;
        }
        Value simpler =
                switch (name) {
                    case "lo" -> operandOf(call.operand(0), "vcombine", 1);
                    case "hi" -> operandOf(call.operand(0), "vcombine", 0);
                    case "vcombine" -> {
                        Value pair = operandOf(call.operand(0), "hi", 0);
                        yield Objects.equals(pair, operandOf(call.operand(1), "lo", 0)) ? pair : null;
                    }
                    case "vassign", "vassignp" -> call.operand(0);
                    case "pred.not" -> operandOf(call.operand(0), "pred.not", 0);
                    case "vandvrt" -> predicateIn(call.operand(0), call.operand(1));
                    default -> null;
                };
        return simpler != null && simpler.type().equals(call.type()) ? simpler : null;
    }

    /** The predicate that {@code vandvrt} with this mask would find in a vector, if the vector was made from one. */
    static @Nullable Value predicateIn(Value vector, Value mask) {
        return meetInEachByte(mask, operandOf(vector, "vandqrt", 1)) ? operandOf(vector, "vandqrt", 0) : null;
    }

    private static boolean meetInEachByte(Value first, @Nullable Value second) {
        return first instanceof Constant.Int one
                && second instanceof Constant.Int other
                && IntStream.of(0, 8, 16, 24).allMatch(shift -> ((one.value() & other.value()) >> shift & 0xff) != 0);
    }

    private static @Nullable Value operandOf(Value value, String name, int index) {
        return value instanceof Instruction call && call.hvxName().equals(name) && index < call.operandCount() - 1
                ? call.operand(index)
                : null;
    }
}
