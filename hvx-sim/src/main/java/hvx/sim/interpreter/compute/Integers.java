package hvx.sim.interpreter.compute;

import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.sim.interpreter.bounds.IntegerBounds;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.interpreter.value.WordLayout;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.LongBinaryOperator;

/** Arithmetic, logic, comparison and resizing of integers and pointers. */
public final class Integers {
    private Integers() {}

    public static Optional<Runnable> arithmetic(CellOperation node) {
        return unbounded(node).map(step -> IntegerBounds.after(node, step));
    }

    private static Optional<Runnable> unbounded(CellOperation node) {
        return switch (node.opcode()) {
            case AND -> Optional.of(bitwise(node, (a, b) -> a & b));
            case OR -> Optional.of(node.has(Flag.DISJOINT) ? disjointOr(node) : bitwise(node, (a, b) -> a | b));
            case XOR -> Optional.of(bitwise(node, (a, b) -> a ^ b));
            case UDIV, SDIV, UREM, SREM ->
                ExactIntegers.decode(node).map(divide -> checkingDivisor(node.operand(1), divide));
            default -> NarrowIntegers.decode(node).or(() -> ExactIntegers.decode(node));
        };
    }

    static Runnable compare(CellOperation node) {
        Comparison comparison = (Comparison) node.detail();
        IntUnaryOperator order = order(node, comparison.isSigned());
        IntUnaryOperator unsignedOrder = order(node, false);
        IntUnaryOperator signedOrder = order(node, true);
        boolean sameSign = node.has(Flag.SAMESIGN);
        Cell a = node.operand(0);
        Cell b = node.operand(1);
        Cell result = node.result();
        return () -> {
            for (int lane = 0; lane < result.words.length; lane++) {
                boolean poison = a.isPoison(lane)
                        || b.isPoison(lane)
                        || (sameSign && unsignedOrder.applyAsInt(lane) != signedOrder.applyAsInt(lane));
                result.set(lane, holds(comparison, order.applyAsInt(lane)) ? 1 : 0, poison);
            }
        };
    }

    /** Whether a comparison holds of two numbers, given the sign of their difference. */
    public static boolean holds(Comparison comparison, int order) {
        return switch (comparison) {
            case EQ, OEQ, UEQ -> order == 0;
            case NE, ONE, UNE -> order != 0;
            case SGT, UGT, OGT -> order > 0;
            case SGE, UGE, OGE -> order >= 0;
            case SLT, ULT, OLT -> order < 0;
            case SLE, ULE, OLE -> order <= 0;
            case ORD, TRUE -> true;
            case UNO, FALSE -> false;
        };
    }

    /** Truncates or extends. Bytes that are only kept keep their marks. */
    static Runnable resize(CellOperation node, boolean isSigned) {
        Cell from = node.operand(0);
        Cell to = node.result();
        boolean keepsUnsigned = node.has(Flag.NUW);
        boolean keepsSigned = node.has(Flag.NSW);
        boolean notNegative = node.has(Flag.NNEG);
        if (Math.max(from.width(), to.width()) > Long.SIZE) {
            return resizeWide(node, isSigned);
        }
        long mask = WordLayout.lowBits(to.width());
        long keptMarks = WordLayout.lowBits((to.width() + 7) & -8);
        boolean extendsLane = to.width() > from.width();
        return () -> {
            for (int lane = 0; lane < to.words.length; lane++) {
                long unsigned = from.words[lane];
                long signed = WordLayout.signExtend(unsigned, from.width());
                boolean broken = (keepsUnsigned && (unsigned & mask) != unsigned)
                        || (keepsSigned && WordLayout.signExtend(signed, to.width()) != signed)
                        || (notNegative && signed < 0);
                long marks = broken ? Marks.ALL_POISON : from.marks[lane];
                to.words[lane] = (isSigned ? signed : unsigned) & mask;
                to.marks[lane] = extendsLane ? Marks.spread(marks) : marks & keptMarks;
            }
            to.copyBounds(0, from, 0, to.words.length);
        };
    }

    private static Runnable resizeWide(CellOperation node, boolean isSigned) {
        Cell from = node.operand(0);
        Cell to = node.result();
        return () -> {
            for (int lane = 0; lane < to.lanes(); lane++) {
                to.setNumber(lane, isSigned ? from.signedNumber(lane) : from.number(lane), from.isPoison(lane));
                if ((node.has(Flag.NUW) && !to.number(lane).equals(from.number(lane)))
                        || (node.has(Flag.NSW) && !to.signedNumber(lane).equals(from.signedNumber(lane)))
                        || (node.has(Flag.NNEG) && from.signedNumber(lane).signum() < 0)) {
                    to.poisonLane(lane);
                }
            }
        };
    }

    private static Runnable bitwise(CellOperation node, LongBinaryOperator operation) {
        Cell result = node.result();
        Cell a = node.operand(0);
        Cell b = node.operand(1);
        return () -> {
            for (int word = 0; word < result.words.length; word++) {
                result.words[word] = operation.applyAsLong(a.words[word], b.words[word]);
                result.marks[word] = (a.marks[word] | b.marks[word]) & Marks.ALL_POISON;
            }
        };
    }

    private static Runnable disjointOr(CellOperation node) {
        Runnable or = bitwise(node, (a, b) -> a | b);
        Cell result = node.result();
        Cell a = node.operand(0);
        Cell b = node.operand(1);
        return () -> {
            or.run();
            for (int word = 0; word < result.words.length; word++) {
                if ((a.words[word] & b.words[word]) != 0) {
                    result.poisonLane(word / result.shape.wordsPerLane);
                }
            }
        };
    }

    private static Runnable checkingDivisor(Cell divisor, Runnable divide) {
        return () -> {
            if (divisor.hasPoison()) {
                throw Halt.undefined("a divisor is poison");
            }
            divide.run();
        };
    }

    /** For each lane, -1, 0 or 1 as the first operand is below, at or above the second. */
    private static IntUnaryOperator order(CellOperation node, boolean isSigned) {
        Cell a = node.operand(0);
        Cell b = node.operand(1);
        int width = a.width();
        if (width > Long.SIZE) {
            return isSigned
                    ? lane -> a.signedNumber(lane).compareTo(b.signedNumber(lane))
                    : lane -> a.number(lane).compareTo(b.number(lane));
        }
        return isSigned
                ? lane -> Long.compare(a.words[lane] << -width, b.words[lane] << -width)
                : lane -> Long.compareUnsigned(a.words[lane], b.words[lane]);
    }
}
