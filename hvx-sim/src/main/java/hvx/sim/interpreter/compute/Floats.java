package hvx.sim.interpreter.compute;

import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.sim.interpreter.bounds.FloatBounds;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.FloatBits;
import hvx.sim.interpreter.value.FloatFunctions;
import hvx.sim.interpreter.value.FloatFunctions.FloatFunction;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.runtime.MathFunctions;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongBinaryOperator;

/** Arithmetic, comparison and conversion of floats. */
public final class Floats {
    private Floats() {}

    public static Optional<Runnable> arithmetic(CellOperation node) {
        long sign = 1L << (node.result().floatType().bits() - 1);
        int arity = node.operands().size();
        if (arity == 1 && (node.opcode() == Opcode.FNEG || node.intrinsic() == Intrinsic.FABS)) {
            return Optional.of(
                    signOperation(node, node.opcode() == Opcode.FNEG ? (a, b) -> a ^ sign : (a, b) -> a & ~sign));
        } else if (arity == 2 && node.intrinsic() == Intrinsic.COPYSIGN) {
            return Optional.of(signOperation(node, (a, b) -> (a & ~sign) | (b & sign)));
        }
        return FloatFunctions.find(node.operator(), node.result().floatType())
                .or(() -> FloatFunctions.ofLibrary(node.name()))
                .filter(meaning -> meaning.arity() == arity)
                .map(meaning -> FloatBounds.lanewise(node, meaning, lanewise(node, meaning)));
    }

    static Runnable compare(CellOperation node) {
        Comparison comparison = (Comparison) node.detail();
        boolean unordered =
                switch (comparison) {
                    case UEQ, UNE, UGT, UGE, ULT, ULE, UNO, TRUE -> true;
                    default -> false;
                };
        boolean below = Integers.holds(comparison, -1);
        boolean same = Integers.holds(comparison, 0);
        boolean above = Integers.holds(comparison, 1);
        IntToDoubleFunction left = reader(node.operand(0));
        IntToDoubleFunction right = reader(node.operand(1));
        DoublePredicate excluded = excluded(node);
        return FloatBounds.compare(node, below == same && same == above, () -> {
            for (int lane = 0; lane < node.result().lanes(); lane++) {
                double a = left.applyAsDouble(lane);
                double b = right.applyAsDouble(lane);
                boolean holds = (Double.isNaN(a) || Double.isNaN(b))
                        ? unordered
                        : (a < b && below) || (a == b && same) || (a > b && above);
                boolean poison = Marks.anyPoison(marksAt(node, lane)) || excluded.test(a) || excluded.test(b);
                node.result().set(lane, holds ? 1 : 0, poison);
            }
        });
    }

    /** Rounds, then drops any fraction. What does not fit is poison, unless it {@code saturates}. */
    static Runnable toInteger(CellOperation node, DoubleUnaryOperator rounding, boolean isSigned, boolean saturates) {
        Cell from = node.operand(0);
        Cell to = node.result();
        IntToDoubleFunction reader = reader(from);
        DoubleUnaryOperator toWhole = value -> MathFunctions.truncate(rounding.applyAsDouble(value));
        return FloatBounds.toInteger(node, toWhole, () -> {
            for (int lane = 0; lane < to.lanes(); lane++) {
                double value = rounding.applyAsDouble(reader.applyAsDouble(lane));
                BigInteger whole = wholePart(value, to.width());
                BigInteger clamped = ExactIntegers.clamp(whole, to.width(), isSigned);
                boolean fits = clamped.equals(whole) && !Double.isNaN(value);
                to.setNumber(lane, clamped, from.isPoison(lane) || !(fits || saturates));
            }
        });
    }

    static Runnable fromInteger(CellOperation node, boolean isSigned) {
        Cell from = node.operand(0);
        Cell to = node.result();
        Type.Floating type = to.floatType();
        return FloatBounds.fromInteger(node, isSigned, () -> {
            for (int lane = 0; lane < to.lanes(); lane++) {
                BigInteger number = isSigned ? from.signedNumber(lane) : from.number(lane);
                boolean poison = from.isPoison(lane) || (node.has(Flag.NNEG) && number.testBit(from.width() - 1));
                to.words[lane] = FloatBits.encode(
                        type, type == Type.Floating.FLOAT ? number.floatValue() : number.doubleValue());
                to.marks[lane] = poison ? Marks.ALL_POISON : 0;
            }
        });
    }

    /** {@code llvm.is.fpclass}, whose test has two bits for NaNs, then one for each class from -inf up to +inf. */
    static Runnable classify(CellOperation node) {
        Cell from = node.operand(0);
        Type.Floating type = from.floatType();
        long sign = 1L << (type.bits() - 1);
        long infinity = FloatBits.encode(type, Double.POSITIVE_INFINITY);
        long smallestNormal = Long.lowestOneBit(infinity);
        return FloatBounds.classify(node, () -> {
            for (int lane = 0; lane < from.lanes(); lane++) {
                long magnitude = from.words[lane] & ~sign;
                int rank = (magnitude > 0 ? 1 : 0)
                        + (magnitude >= smallestNormal ? 1 : 0)
                        + (magnitude == infinity ? 1 : 0);
                int bit = (from.words[lane] & sign) == 0 ? 6 + rank : 5 - rank;
                if (magnitude > infinity) {
                    bit = (magnitude & smallestNormal >> 1) == 0 ? 0 : 1;
                }
                node.result().set(lane, node.immediate(1) >> bit & 1, from.isPoison(lane));
            }
        });
    }

    private static Runnable lanewise(CellOperation node, FloatFunction meaning) {
        Cell result = node.result();
        Type.Floating type = result.floatType();
        IntToDoubleFunction first = reader(node.operand(0));
        IntToDoubleFunction second = meaning.arity() > 1 ? reader(node.operand(1)) : lane -> 0;
        IntToDoubleFunction third = meaning.arity() > 2 ? reader(node.operand(2)) : lane -> 0;
        DoublePredicate excluded = excluded(node);
        return () -> {
            for (int lane = 0; lane < result.words.length; lane++) {
                double a = first.applyAsDouble(lane);
                double b = second.applyAsDouble(lane);
                double c = third.applyAsDouble(lane);
                long bits = FloatBits.encode(type, meaning.lane().apply(a, b, c));
                boolean poison = Marks.anyPoison(marksAt(node, lane))
                        || excluded.test(a)
                        || excluded.test(b)
                        || excluded.test(c)
                        || excluded.test(FloatBits.decode(type, bits));
                result.set(lane, bits, poison);
            }
        };
    }

    private static Runnable signOperation(CellOperation node, LongBinaryOperator operation) {
        Cell result = node.result();
        Cell a = node.operand(0);
        Cell b = node.operand(node.operands().size() - 1);
        return FloatBounds.signOperation(node, () -> {
            for (int lane = 0; lane < result.words.length; lane++) {
                result.words[lane] = operation.applyAsLong(a.words[lane], b.words[lane]);
                result.marks[lane] = Marks.spread(a.marks[lane] | b.marks[lane]);
            }
        });
    }

    /** The values that the node's flags turn into poison. */
    private static DoublePredicate excluded(CellOperation node) {
        boolean noNan = node.has(Flag.FAST) || node.has(Flag.NNAN);
        boolean noInfinity = node.has(Flag.FAST) || node.has(Flag.NINF);
        return value -> (noNan && Double.isNaN(value)) || (noInfinity && Double.isInfinite(value));
    }

    /** Reads lanes of floats, or of the signed integers that are exponents. A scalar serves every lane. */
    private static IntToDoubleFunction reader(Cell cell) {
        int last = cell.lanes() - 1;
        if (Type.scalarOf(cell.type()) instanceof Type.Int) {
            return lane -> cell.signedNumber(Math.min(lane, last)).doubleValue();
        }
        Type.Floating type = cell.floatType();
        return lane -> FloatBits.decode(type, cell.words[Math.min(lane, last)]);
    }

    private static long marksAt(CellOperation node, int lane) {
        long marks = 0;
        for (int index = 0; index < node.operands().size(); index++) {
            Cell operand = node.operand(index);
            marks |= operand.marks[Math.min(lane, operand.lanes() - 1)];
        }
        return marks;
    }

    /** Gives zero for NaN, and for an infinity a number too large for the width. */
    private static BigInteger wholePart(double value, int width) {
        if (Double.isInfinite(value)) {
            return BigInteger.valueOf(value < 0 ? -1 : 1).shiftLeft(width);
        }
        return Math.abs(value) >= 0x1p63 ? new BigDecimal(value).toBigInteger() : BigInteger.valueOf((long) value);
    }
}
