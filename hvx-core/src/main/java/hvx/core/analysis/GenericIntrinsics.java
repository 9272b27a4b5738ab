package hvx.core.analysis;

import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.set.ImmutableSet;

/** What the analyses know of LLVM's own intrinsics, whose declarations need not carry attributes. */
public final class GenericIntrinsics {
    private static final String PREFIX = "llvm.";

    /** How a type starts within a name: {@code v64i8}, {@code bf16}, {@code p0}, or a struct's {@code sl_}. */
    private static final Pattern TYPE = Pattern.compile("(?!fp16)[a-z]{1,2}[\\d_]");

    private static final ImmutableSet<String> LANE_WISE = Sets.immutable.of(("abs smin smax umin umax sadd.sat uadd.sat"
                    + " ssub.sat usub.sat sshl.sat ushl.sat fshl fshr ctlz cttz ctpop bswap bitreverse scmp ucmp fabs"
                    + " copysign minnum maxnum minimum maximum minimumnum maximumnum fma fmuladd sqrt floor ceil trunc"
                    + " rint nearbyint round roundeven fptosi.sat fptoui.sat")
            .split(" "));

    private GenericIntrinsics() {}

    /** The name without {@code llvm.} and the types, such as {@code masked.load}; empty for any other instruction. */
    public static String family(Instruction call) {
        String name = call.calleeName();
        if (!name.startsWith(PREFIX) || call.callsHexagon()) {
            return "";
        }
        int end = name.length();
        for (int dot = name.lastIndexOf('.'); dot >= PREFIX.length(); dot = name.lastIndexOf('.', end - 1)) {
            if (!TYPE.matcher(name).region(dot + 1, end).lookingAt()) {
                break;
            }
            end = dot;
        }
        return name.substring(PREFIX.length(), end);
    }

    /** Whether each lane of the result depends on the same lane of the operands alone. */
    public static boolean isLaneWise(Instruction call) {
        return LANE_WISE.contains(family(call));
    }

    static Optional<Effect> effect(Instruction call) {
        String family = family(call);
        return Optional.ofNullable(
                switch (family) {
                    case "assume",
                            "experimental.noalias.scope.decl",
                            "dbg.value",
                            "dbg.declare",
                            "dbg.label",
                            "set.loop.iterations" -> Effect.ANNOTATION;
                    case "prefetch" -> Effect.PREFETCH;
                    case "masked.load" -> Effect.READ;
                    case "masked.store", "lifetime.start", "lifetime.end" -> Effect.WRITE;
                    case "memcpy", "memmove", "memset" ->
                        call.operand(call.operandCount() - 2).equals(Constant.FALSE) ? Effect.WRITE : Effect.BARRIER;
                    case "matrix.column.major.load" ->
                        call.operand(2).equals(Constant.FALSE) ? Effect.READ : Effect.BARRIER;
                    case "matrix.column.major.store" ->
                        call.operand(3).equals(Constant.FALSE) ? Effect.WRITE : Effect.BARRIER;
                    case "ptrmask", "get.active.lane.mask", "matrix.multiply", "matrix.transpose" -> Effect.NONE;
                    default -> LANE_WISE.contains(family) || family.startsWith("vector.reduce.") ? Effect.NONE : null;
                });
    }
}
