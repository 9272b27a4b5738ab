package hvx.codegen.legal;

import hvx.core.analysis.GenericIntrinsics;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.ImmutableSet;

/** The generic intrinsics that legalization sees into. Calls of any other are boundaries. */
public final class Families {
    private static final ImmutableSet<String> MIXED =
            Sets.immutable.of("powi ldexp lrint llrint lround llround".split(" "));
    private static final ImmutableSet<String> MORE_LANE_WISE = Sets.immutable
            .of("sin cos tan asin acos atan atan2 sinh cosh tanh exp exp2 exp10 log log2 log10 pow".split(" "))
            .newWithAll(List.of("canonicalize", "is.fpclass", "expect", "arithmetic.fence", "ptrmask"))
            .newWithAll(MIXED);
    private static final Pattern CROSSES_LANES = Pattern.compile(
            "vector\\.(reduce\\..*|partial\\.reduce\\.add)|masked\\.(load|store|gather|scatter|expandload|compressstore)|matrix\\..*"
                    + "|get\\.active\\.lane\\.mask|stepvector");

    private Families() {}

    public static boolean isLaneWise(Instruction call) {
        String family = GenericIntrinsics.family(call);
        return !family.isEmpty()
                && (GenericIntrinsics.isLaneWise(call)
                        || MORE_LANE_WISE.contains(family)
                        || family.endsWith(".with.overflow"));
    }

    public static boolean mixesFloatsAndIntegers(Instruction call) {
        return MIXED.contains(GenericIntrinsics.family(call));
    }

    /** Whether it is expanded on every type, so that selection never sees it. */
    static boolean isAlwaysExpanded(String family) {
        return family.endsWith(".sat")
                || family.endsWith(".with.overflow")
                || family.equals("scmp")
                || family.equals("ucmp");
    }

    public static boolean isLowered(Instruction call) {
        return isLaneWise(call)
                || call.recastsPredicate()
                || CROSSES_LANES.matcher(GenericIntrinsics.family(call)).matches();
    }

    /** What remarks call an operation: {@code fadd}, or {@code llvm.fma}. */
    public static String name(Instruction operation) {
        return operation.is(Opcode.CALL)
                ? "llvm." + GenericIntrinsics.family(operation)
                : operation.opcode().toString();
    }

    /** The operands without the callee. */
    public static MutableList<Value> arguments(Instruction instruction) {
        MutableList<Value> operands = instruction.operands();
        return instruction.is(Opcode.CALL) ? operands.take(operands.size() - 1) : operands;
    }

    /** The same lane-wise operation on other types. An intrinsic's name has {@code from} replaced by {@code to}. */
    public static Instruction retyped(
            Instruction model, Type type, ListIterable<Value> operands, String from, String to, Builder ir) {
        Value[] values = operands.toArray(new Value[0]);
        Instruction copy = model.is(Opcode.CALL)
                ? ir.call(model.calleeName().replaceAll(from, to), type, values)
                : ir.emit(model.opcode(), type, model.detail(), values);
        copy.setFlags(model.flags());
        return copy;
    }
}
