package hvx.core.ir;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isFloat;
import static hvx.core.ir.Shapes.isInteger;
import static hvx.core.ir.Shapes.isVector;
import static hvx.core.ir.Shapes.lanes;
import static hvx.core.ir.Shapes.listOf;

import java.math.BigInteger;
import java.util.Optional;
import java.util.function.IntFunction;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** Constants as numbers, lane by lane. A float is its bits, and an undefined lane is zero. */
public final class Numbers {
    private Numbers() {}

    /** The number in every lane, wrapped to the lane's width. */
    public static Constant of(Type type, BigInteger number) {
        if (type instanceof Type.Vector vector) {
            return number.signum() == 0
                    ? new Constant.Zero(vector)
                    : new Constant.Splat(vector, of(vector.element(), number));
        } else if (type instanceof Type.Floating floating) {
            return new Constant.Floating(
                    floating, number.and(ones(floating.bits())).longValue());
        }
        Type.Int integer = (Type.Int) type;
        return integer.bits() <= Long.SIZE
                ? new Constant.Int(integer, number.longValue())
                : new Constant.WideInt(integer, signed(number, integer.bits()));
    }

    public static Constant of(Type type, long number) {
        return of(type, BigInteger.valueOf(number));
    }

    public static Constant tabulate(Type type, IntFunction<BigInteger> lane) {
        MutableList<BigInteger> numbers = listOf(lanes(type), lane);
        return numbers.allSatisfy(numbers.getFirst()::equals)
                ? of(type, numbers.getFirst())
                : new Constant.Aggregate(
                        type,
                        numbers.collect(number -> of(Type.scalarOf(type), number))
                                .toImmutable());
    }

    /** 0, 1, 2 and so on. */
    public static Constant counting(Type type) {
        return tabulate(type, BigInteger::valueOf);
    }

    /** Whether the value is a constant whose every lane is a number. */
    public static boolean isNumeric(Value value) {
        if (value instanceof Constant.Aggregate aggregate) {
            return isVector(value) && aggregate.elements().allSatisfy(Numbers::isNumeric);
        } else if (value instanceof Constant.Splat splat) {
            return isNumeric(splat.element());
        }
        return value instanceof Constant.Int
                || value instanceof Constant.WideInt
                || value instanceof Constant.Floating
                || ((value instanceof Constant.Zero || value.isUndefined()) && (isInteger(value) || isFloat(value)));
    }

    /** One lane of a numeric constant, unsigned. */
    public static BigInteger lane(Value constant, int index) {
        Value element = isVector(constant) ? element(constant, index, Type.scalarOf(constant.type())) : constant;
        if (element instanceof Constant.Int number) {
            return BigInteger.valueOf(number.value()).and(ones(bits(number)));
        } else if (element instanceof Constant.WideInt number) {
            return number.value().and(ones(bits(number)));
        }
        return element instanceof Constant.Floating number
                ? BigInteger.valueOf(number.bits()).and(ones(bits(number)))
                : BigInteger.ZERO;
    }

    /** The bits that a scalar or vector constant has in memory. Empty if it holds an address. */
    public static Optional<BigInteger> packed(Value constant) {
        if (constant instanceof Constant.Zero || constant.isUndefined()) {
            return Optional.of(BigInteger.ZERO);
        } else if (!isVector(constant)) {
            return isNumeric(constant) ? Optional.of(lane(constant, 0)) : Optional.empty();
        }
        return constant instanceof Constant.Aggregate || constant instanceof Constant.Splat
                ? packed(constant, 0, lanes(constant))
                : Optional.empty();
    }

    /** By halves, which keeps the work on a long vector nearly linear. */
    private static Optional<BigInteger> packed(Value vector, int from, int count) {
        int half = count / 2;
        return half == 0
                ? packed(element(vector, from, Type.scalarOf(vector.type())))
                : packed(vector, from, half).flatMap(low -> packed(vector, from + half, count - half)
                        .map(high -> high.shiftLeft(half * bits(vector)).or(low)));
    }

    /** An element, which has the given type, of a constant vector, array or struct. */
    public static Constant element(Value constant, int index, Type type) {
        if (constant instanceof Constant.Aggregate aggregate) {
            return aggregate.elements().get(index);
        } else if (constant instanceof Constant.Splat splat) {
            return splat.element();
        } else if (constant instanceof Constant.Bytes text) {
            return new Constant.Int(Type.I8, text.bytes().charAt(index));
        } else if (constant.isUndefined()) {
            return constant instanceof Constant.Undef ? new Constant.Undef(type) : new Constant.Poison(type);
        }
        boolean isNumber = type instanceof Type.Int || (type instanceof Type.Floating && bits(type) <= Long.SIZE);
        return isNumber ? of(type, 0) : new Constant.Zero(type);
    }

    /** The unsigned number in all lanes of a constant, undefined ones aside. */
    public static Optional<BigInteger> uniform(Value value) {
        if (!isNumeric(value)) {
            return Optional.empty();
        } else if (value instanceof Constant.Aggregate aggregate) {
            ListIterable<Constant> defined = aggregate.elements().reject(Value::isUndefined);
            return defined.notEmpty() && defined.allSatisfy(defined.getFirst()::equals)
                    ? Optional.of(lane(defined.getFirst(), 0))
                    : Optional.empty();
        }
        return Optional.of(lane(value, 0));
    }

    /** As {@link #uniform}, signed, for lanes of at most 64 bits. */
    public static Optional<Long> uniformSigned(Value value) {
        return uniform(value).map(number -> signed(number, bits(value)).longValue());
    }

    /** Whether every lane is the number, wrapped to the lane's width. */
    public static boolean is(Value value, long number) {
        if (value instanceof Constant.Int scalar) {
            return scalar.equals(new Constant.Int(scalar.type(), number));
        }
        return uniform(value)
                .filter(found -> found.equals(BigInteger.valueOf(number).and(ones(bits(value)))))
                .isPresent();
    }

    public static BigInteger ones(int bits) {
        return power(bits).subtract(BigInteger.ONE);
    }

    public static BigInteger power(int exponent) {
        return BigInteger.ONE.shiftLeft(exponent);
    }

    public static BigInteger signed(BigInteger number, int bits) {
        BigInteger wrapped = number.and(ones(bits));
        return wrapped.testBit(bits - 1) ? wrapped.subtract(power(bits)) : wrapped;
    }
}
