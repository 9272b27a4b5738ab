package hvx.core.ir;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.lanes;

import hvx.core.ir.Detail.Comparison;
import java.math.BigInteger;
import java.util.stream.IntStream;
import org.eclipse.collections.api.list.primitive.IntList;
import org.jspecify.annotations.Nullable;

/**
 * The constant folder: finds the operations whose result is a constant or one of their operands. It takes scalars and
 * vectors of any width, reads an undefined lane as zero, and leaves division by zero alone, and all float arithmetic but that of
 * singles.
 */
public final class Folding {
    /** Gives null where the lane is not to be folded. */
    interface LaneOperator {
        @Nullable
        BigInteger apply(BigInteger left, BigInteger right);
    }

    private Folding() {}

    /** The value that can stand for the instruction, or null. */
    public static @Nullable Value fold(Instruction instruction) {
        return fold(
                instruction.opcode(),
                instruction.type(),
                instruction.detail(),
                instruction.operands().toArray(new Value[0]));
    }

    /** The value that can stand for such an instruction, or null. */
    public static @Nullable Value fold(Opcode opcode, Type type, Detail detail, Value... operands) {
        return switch (opcode) {
            case ICMP -> compare((Comparison) detail, type, operands[0], operands[1]);
            case CALL -> IntrinsicFolding.fold(type, operands);
            case SELECT -> select(operands[0], operands[1], operands[2]);
            case EXTRACTELEMENT -> extract(type, operands[0], operands[1]);
            case SHUFFLEVECTOR -> shuffle(type, operands[0], operands[1], ((Detail.Indices) detail).values());
            default ->
                switch (opcode.kind()) {
                    case BINARY -> binary(opcode, operands[0], operands[1]);
                    case CAST -> cast(opcode, operands[0], type);
                    default -> null;
                };
        };
    }

    public static @Nullable Value binary(Opcode opcode, Value left, Value right) {
        if (Numbers.isNumeric(left) && Numbers.isNumeric(right)) {
            return laneWise(
                    left.type(),
                    left,
                    right,
                    (a, b) -> Shapes.isFloat(left)
                            ? floats(opcode, left.type(), a, b)
                            : integers(opcode, bits(left), a, b));
        }
        Value simpler = identity(opcode, left, right);
        if (simpler == null && opcode.commutes()) {
            return identity(opcode, right, left);
        }
        return opcode.shifts() && Numbers.is(left, 0) && simpler == null ? left : simpler;
    }

    private static @Nullable Value identity(Opcode opcode, Value left, Value right) {
        if ((opcode == Opcode.AND || opcode == Opcode.MUL) && Numbers.is(right, 0)) {
            return Numbers.of(left.type(), 0);
        }
        boolean isNeutral =
                switch (opcode) {
                    case ADD, SUB, OR, XOR, SHL, LSHR, ASHR -> Numbers.is(right, 0);
                    case MUL, UDIV -> Numbers.is(right, 1);
                    case AND -> Numbers.is(right, -1);
                    default -> false;
                };
        return isNeutral ? left : null;
    }

    /** On unsigned numbers of this width. The result is yet to be wrapped. */
    private static @Nullable BigInteger integers(Opcode opcode, int bits, BigInteger a, BigInteger b) {
        if (opcode.divides() && b.signum() == 0) {
            return null;
        }
        BigInteger longestShift = BigInteger.valueOf(bits);
        return switch (opcode) {
            case ADD -> a.add(b);
            case SUB -> a.subtract(b);
            case MUL -> a.multiply(b);
            case UDIV -> a.divide(b);
            case UREM -> a.remainder(b);
            case SDIV -> Numbers.signed(a, bits).divide(Numbers.signed(b, bits));
            case SREM -> Numbers.signed(a, bits).remainder(Numbers.signed(b, bits));
            case AND -> a.and(b);
            case OR -> a.or(b);
            case XOR -> a.xor(b);
            case SHL -> a.shiftLeft(b.min(longestShift).intValue());
            case LSHR -> a.shiftRight(b.min(longestShift).intValue());
            case ASHR -> Numbers.signed(a, bits).shiftRight(b.min(longestShift).intValue());
            default -> throw new IllegalArgumentException(opcode + " does not take integers");
        };
    }

    /** Which NaN comes out is the hardware's to say. */
    private static @Nullable BigInteger floats(Opcode opcode, Type type, BigInteger left, BigInteger right) {
        float a = Float.intBitsToFloat(left.intValue());
        float b = Float.intBitsToFloat(right.intValue());
        float result =
                switch (opcode) {
                    case FADD -> a + b;
                    case FSUB -> a - b;
                    case FMUL -> a * b;
                    case FDIV -> a / b;
                    default -> Float.NaN;
                };
        return Type.scalarOf(type) != Type.Floating.FLOAT || Float.isNaN(result)
                ? null
                : BigInteger.valueOf(Float.floatToIntBits(result));
    }

    private static @Nullable Value compare(Comparison comparison, Type type, Value left, Value right) {
        if (!Numbers.isNumeric(left) || !Numbers.isNumeric(right)) {
            return null;
        }
        int bits = bits(left);
        return laneWise(type, left, right, (a, b) -> {
            int order =
                    comparison.isSigned() ? Numbers.signed(a, bits).compareTo(Numbers.signed(b, bits)) : a.compareTo(b);
            boolean holds =
                    switch (comparison) {
                        case EQ -> order == 0;
                        case NE -> order != 0;
                        case SGT, UGT -> order > 0;
                        case SGE, UGE -> order >= 0;
                        case SLT, ULT -> order < 0;
                        case SLE, ULE -> order <= 0;
                        default -> throw new IllegalArgumentException(comparison + " does not compare integers");
                    };
            return holds ? BigInteger.ONE : BigInteger.ZERO;
        });
    }

    private static @Nullable Value select(Value condition, Value ifTrue, Value ifFalse) {
        if (ifTrue.equals(ifFalse) || Numbers.is(condition, 1)) {
            return ifTrue;
        }
        return Numbers.is(condition, 0) ? ifFalse : null;
    }

    private static @Nullable Value cast(Opcode opcode, Value value, Type type) {
        if (value.type().equals(type)) {
            return value;
        } else if (!Numbers.isNumeric(value)) {
            return null;
        }
        return switch (opcode) {
            case TRUNC, ZEXT -> laneWise(type, value, value, (number, same) -> number);
            case SEXT -> laneWise(type, value, value, (number, same) -> Numbers.signed(number, bits(value)));
            case BITCAST ->
                Shapes.isVector(value) == type instanceof Type.Vector
                                && bits(value) == bits(type)
                                && bits(type) <= Long.SIZE
                        ? laneWise(type, value, value, (number, same) -> number)
                        : null;
            default -> null;
        };
    }

    private static @Nullable Value extract(Type type, Value vector, Value lane) {
        boolean hasElements = vector instanceof Constant
                && !(vector instanceof Constant.Expression || vector instanceof Constant.Opaque);
        return hasElements
                        && lane instanceof Constant.Int index
                        && Long.compareUnsigned(index.unsigned(), lanes(vector)) < 0
                ? Numbers.element(vector, (int) index.unsigned(), type)
                : null;
    }

    private static @Nullable Value shuffle(Type type, Value low, Value high, IntList picked) {
        int present = lanes(low);
        if (picked.size() == present && IntStream.range(0, present).allMatch(lane -> picked.get(lane) == lane)) {
            return low;
        }
        return Numbers.isNumeric(low) && Numbers.isNumeric(high) && bits(low) <= Long.SIZE
                ? Numbers.tabulate(
                        type,
                        lane -> Numbers.lane(
                                picked.get(lane) < present ? low : high, Math.floorMod(picked.get(lane), present)))
                : null;
    }

    static @Nullable Constant laneWise(Type type, Value left, Value right, LaneOperator operator) {
        boolean varies = left instanceof Constant.Aggregate || right instanceof Constant.Aggregate;
        BigInteger[] results = new BigInteger[varies ? lanes(type) : 1];
        for (int lane = 0; lane < results.length; lane++) {
            BigInteger result = operator.apply(Numbers.lane(left, lane), Numbers.lane(right, lane));
            if (result == null) {
                return null;
            }
            results[lane] = result;
        }
        return varies ? Numbers.tabulate(type, lane -> results[lane]) : Numbers.of(type, results[0]);
    }
}
