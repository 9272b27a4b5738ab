package hvx.sim.interpreter.compute;

import hvx.core.ir.Detail;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.WordLayout;
import hvx.sim.runtime.MathFunctions;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** LLVM's own intrinsics that touch no memory. */
public final class PureIntrinsics {

    private PureIntrinsics() {}

    public static Optional<Runnable> decode(CellOperation node) {

        return Optional.ofNullable(special(node))
                .or(() -> Optional.ofNullable(rounding(node)))
                .or(() -> VectorIntrinsics.decode(node))
                .or(() -> lanewise(node));
    }

    private static Optional<Runnable> lanewise(CellOperation node) {
        Type lane = Type.scalarOf(node.result().type());
        if (lane instanceof Type.Floating) {
            return Floats.arithmetic(node);
        }
        return lane instanceof Type.Int && !node.operands().isEmpty() ? Integers.arithmetic(node) : Optional.empty();
    }

    private static @Nullable Runnable special(CellOperation node) {
        Cell result = node.result();
        return switch (node.intrinsic()) {
            case LIFETIME_START, LIFETIME_END, INVARIANT_START, INVARIANT_END, PREFETCH, SIDEEFFECT, DONOTHING ->
                () -> {};
            case DBG_VALUE, DBG_DECLARE, DBG_LABEL, DBG_ASSIGN, VAR_ANNOTATION, FAKE_USE, PSEUDOPROBE -> () -> {};
            case SET_LOOP_ITERATIONS -> () -> {};
            case ASSUME -> assume(node);
            case EXPECT, EXPECT_WITH_PROBABILITY, SSA_COPY, ARITHMETIC_FENCE, THREADLOCAL_ADDRESS ->
                LaneMoves.copy(node);
            case LAUNDER_INVARIANT_GROUP, STRIP_INVARIANT_GROUP, PTR_ANNOTATION, ANNOTATION -> LaneMoves.copy(node);
            case PTRMASK ->
                Integers.arithmetic(node.derive(Opcode.AND, result, node.operand(0), node.operand(1)))
                        .orElseThrow();
            case IS_CONSTANT -> () -> result.set(0, 0, false);
            case OBJECTSIZE ->
                () -> result.set(0, node.immediate(1) == 0 ? WordLayout.lowBits(result.width()) : 0, false);
            case TRAP, DEBUGTRAP, UBSANTRAP ->
                () -> {
                    throw Halt.undefined("the program traps");
                };
            case CONVERT_FROM_FP16 -> throughHalf(node, Opcode.FPEXT);
            case CONVERT_TO_FP16 -> throughHalf(node, Opcode.FPTRUNC);
            case IS_FPCLASS -> Floats.classify(node);
            default -> node.intrinsic().has(IntrinsicTrait.OVERFLOW) ? ExactIntegers.withOverflow(node) : null;
        };
    }

    /** A conversion to or from {@code __fp16}, whose bits are an {@code i16} on the other side. */
    private static Runnable throughHalf(CellOperation node, Opcode conversion) {
        Cell half = new Cell(new WordLayout(Type.Floating.HALF));
        CellOperation first = node.derive(conversion, half, node.operand(0));
        CellOperation second = node.derive(conversion, node.result(), half);
        boolean extend = conversion == Opcode.FPEXT;
        Runnable before =
                extend ? LaneMoves.copy(first) : Floats.arithmetic(first).orElseThrow();
        Runnable after = extend ? Floats.arithmetic(second).orElseThrow() : LaneMoves.copy(second);
        return () -> {
            before.run();
            after.run();
        };
    }

    public static @Nullable Runnable rounding(CellOperation node) {
        return switch (node.intrinsic()) {
            case FPTOSI_SAT -> Floats.toInteger(node, value -> value, true, true);
            case FPTOUI_SAT -> Floats.toInteger(node, value -> value, false, true);
            case LRINT, LLRINT -> Floats.toInteger(node, Math::rint, true, false);
            case LROUND, LLROUND -> Floats.toInteger(node, MathFunctions::roundAway, true, false);
            default -> null;
        };
    }

    private static Runnable assume(CellOperation node) {
        List<Detail.Bundle> bundles = ((Detail.Call) node.detail()).bundles().castToList();
        return () -> {
            boolean holds = node.operand(0).decisive(0, "an assumption") != 0;
            int first = 1;
            for (Detail.Bundle bundle : bundles) {
                holds &= holds(bundle.tag(), node.operands().subList(first, first + bundle.operandCount()));
                first += bundle.operandCount();
            }
            if (!holds) {
                throw Halt.undefined("an assumption does not hold");
            }
        };
    }

    private static boolean holds(String tag, List<Cell> operands) {
        if (tag.equals("align") && operands.size() > 1) {
            long offset = operands.size() > 2 ? operands.get(2).words[0] : 0;
            return ((operands.get(0).address() - offset) & (operands.get(1).words[0] - 1)) == 0;
        }
        return !tag.equals("nonnull") || operands.get(0).address() != 0;
    }
}
