package hvx.sim.interpreter.compute;

import hvx.core.ir.Detail;
import hvx.core.ir.Type;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.WordLayout;
import hvx.sim.runtime.MathFunctions;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** LLVM's own intrinsics that touch no memory. */
public final class PureIntrinsics {
    private static final Pattern DECORATION = Pattern.compile("^llvm\\.|(\\.(v\\d+)?(i|f|bf|p)\\d+)+$");
    private static final Pattern WITHOUT_EFFECT = Pattern.compile(
            "(lifetime|invariant|dbg)\\..*|prefetch|sideeffect|donothing|var\\.annotation.*|fake\\.use|pseudoprobe|set\\.loop\\.iterations");

    private PureIntrinsics() {}

    /** {@code llvm.uadd.sat.v64i16} is of the family {@code uadd.sat}. */
    public static String family(String intrinsic) {
        return DECORATION.matcher(intrinsic).replaceAll("");
    }

    public static Optional<Runnable> decode(CellOperation node) {
        if (WITHOUT_EFFECT.matcher(node.name()).matches()) {
            return Optional.of(() -> {});
        }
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
        return switch (node.name()) {
            case "assume" -> assume(node);
            case "expect", "expect.with.probability", "ssa.copy", "arithmetic.fence", "threadlocal.address" ->
                LaneMoves.copy(node);
            case "launder.invariant.group", "strip.invariant.group", "ptr.annotation", "annotation" ->
                LaneMoves.copy(node);
            case "ptrmask" ->
                Integers.arithmetic(node.derive("and", result, node.operand(0), node.operand(1)))
                        .orElseThrow();
            case "is.constant" -> () -> result.set(0, 0, false);
            case "objectsize" ->
                () -> result.set(0, node.immediate(1) == 0 ? WordLayout.lowBits(result.width()) : 0, false);
            case "trap", "debugtrap", "ubsantrap" ->
                () -> {
                    throw Halt.undefined("the program traps");
                };
            case "convert.from.fp16" -> throughHalf(node, "fpext");
            case "convert.to.fp16" -> throughHalf(node, "fptrunc");
            case "is.fpclass" -> Floats.classify(node);
            default -> node.name().endsWith(".with.overflow") ? ExactIntegers.withOverflow(node) : null;
        };
    }

    /** A conversion to or from {@code __fp16}, whose bits are an {@code i16} on the other side. */
    private static Runnable throughHalf(CellOperation node, String conversion) {
        Cell half = new Cell(new WordLayout(Type.Floating.HALF));
        CellOperation first = node.derive(conversion, half, node.operand(0));
        CellOperation second = node.derive(conversion, node.result(), half);
        boolean extend = conversion.equals("fpext");
        Runnable before =
                extend ? LaneMoves.copy(first) : Floats.arithmetic(first).orElseThrow();
        Runnable after = extend ? Floats.arithmetic(second).orElseThrow() : LaneMoves.copy(second);
        return () -> {
            before.run();
            after.run();
        };
    }

    public static @Nullable Runnable rounding(CellOperation node) {
        return switch (node.name()) {
            case "fptosi.sat" -> Floats.toInteger(node, value -> value, true, true);
            case "fptoui.sat" -> Floats.toInteger(node, value -> value, false, true);
            case "lrint", "llrint" -> Floats.toInteger(node, Math::rint, true, false);
            case "lround", "llround" -> Floats.toInteger(node, MathFunctions::roundAway, true, false);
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
