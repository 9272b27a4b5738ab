package hvx.core.ir;

import hvx.core.api.Target;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Questions about the lanes of a type, where a scalar is one lane. */
public final class Shapes {
    private Shapes() {}

    /** The width of one lane. */
    public static int bits(Type type) {
        return (int) Layout.bits(Type.scalarOf(type));
    }

    public static int bits(Value value) {
        return bits(value.type());
    }

    public static int lanes(Type type) {
        return type instanceof Type.Vector vector ? vector.lanes() : 1;
    }

    public static int lanes(Value value) {
        return lanes(value.type());
    }

    public static boolean isVector(Value value) {
        return value.type() instanceof Type.Vector;
    }

    public static boolean isBoolean(Value value) {
        return Type.scalarOf(value.type()).equals(Type.I1);
    }

    public static boolean isInteger(Value value) {
        return Type.scalarOf(value.type()) instanceof Type.Int;
    }

    /** Whether it is a scalar that fills a register, or a pair of them. */
    public static boolean isWord(Value value) {
        return value.type().equals(Type.I32) || value.type().equals(Type.I64);
    }

    public static boolean isFloat(Value value) {
        return Type.scalarOf(value.type()) instanceof Type.Floating;
    }

    /** Whether the result or an operand has such a type. */
    public static boolean mentions(Instruction instruction, Predicate<Type> wanted) {
        for (int index = 0; index < instruction.operandCount(); index++) {
            if (wanted.test(instruction.operand(index).type())) {
                return true;
            }
        }
        return wanted.test(instruction.type());
    }

    /** As many lanes, of another element. */
    public static Type withElement(Type type, Type element) {
        return type instanceof Type.Vector vector ? new Type.Vector(vector.lanes(), element) : element;
    }

    /** As many lanes, of integers. */
    public static Type withBits(Type type, int bits) {
        return withElement(type, new Type.Int(bits));
    }

    public static Type.Vector withLanes(Type type, int lanes) {
        return new Type.Vector(lanes, Type.scalarOf(type));
    }

    /** The narrowest of 8, 16, 32 and 64 bits that is at least this wide. */
    public static int laneFor(int bits) {
        return Math.max(Byte.SIZE, ceilingPowerOfTwo(bits));
    }

    /** Whether the value is a vector that no pair of scalar registers holds. */
    public static boolean isLongVector(Value value) {
        return isVector(value) && Layout.bits(value.type()) > Long.SIZE;
    }

    public static boolean fitsRegister(Value vector, Target target) {
        return Layout.storeSize(vector.type()) <= target.vectorBytes();
    }

    public static int ceilingPowerOfTwo(int number) {
        return Integer.highestOneBit(2 * number - 1);
    }

    public static int ceilingQuotient(int dividend, int divisor) {
        return (dividend + divisor - 1) / divisor;
    }

    /** One item for each index below the count, made in order. */
    public static <T> MutableList<T> listOf(int count, IntFunction<? extends T> item) {
        MutableList<T> items = Lists.mutable.withInitialCapacity(count);
        for (int index = 0; index < count; index++) {
            items.add(item.apply(index));
        }
        return items;
    }

    /** The scalar that a shuffle takes from lane zero of an {@code insertelement} for all its lanes. */
    public static Optional<Value> splatted(Value value) {
        return value instanceof Instruction shuffle
                        && shuffle.is(Opcode.SHUFFLEVECTOR)
                        && shuffle.operand(0) instanceof Instruction insert
                        && insert.is(Opcode.INSERTELEMENT)
                        && insert.operand(2) instanceof Constant.Int index
                        && index.value() == 0
                        && shuffle.detail(Detail.Indices.class).values().allSatisfy(lane -> lane == 0)
                ? Optional.of(insert.operand(1))
                : Optional.empty();
    }

    /** Whether the value is extended from numbers, and not from a mask. */
    public static boolean isExtension(Value value) {
        return value instanceof Instruction cast
                && (cast.is(Opcode.ZEXT) || cast.is(Opcode.SEXT))
                && !isBoolean(cast.operand(0));
    }
}
