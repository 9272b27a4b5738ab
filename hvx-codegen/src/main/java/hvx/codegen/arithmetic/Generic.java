package hvx.codegen.arithmetic;

import hvx.core.api.Target;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;

/** Emits LLVM's own integer operations, on scalars or on vectors of any length. Scalar constants fold. */
record Generic(Builder ir) {
    private static final int SCALAR_REGISTER_BITS = 64;

    /** The width of a lane. */
    static int bits(Value value) {
        return (int) Layout.bits(Type.scalarOf(value.type()));
    }

    /** Whether the value is a vector that no pair of scalar registers holds. */
    static boolean isLongVector(Value value) {
        return value.type() instanceof Type.Vector && Layout.bits(value.type()) > SCALAR_REGISTER_BITS;
    }

    static boolean fitsRegister(Type type, Target target) {
        return Layout.storeSize(type) <= target.vectorBytes();
    }

    /** The narrowest of 8, 16, 32 and 64 bits that is at least this wide. */
    static int laneFor(int bits) {
        return Math.max(Byte.SIZE, Integer.highestOneBit(2 * bits - 1));
    }

    /** As many integers as the value has lanes. */
    static Type integersLike(Value value, int bits) {
        Type lane = new Type.Int(bits);
        return value.type() instanceof Type.Vector vector ? new Type.Vector(vector.lanes(), lane) : lane;
    }

    static Constant constantLike(Value value, long number) {
        Constant lane = new Constant.Int(new Type.Int(bits(value)), number);
        return value.type() instanceof Type.Vector vector ? new Constant.Splat(vector, lane) : lane;
    }

    /** The lanes of a constant vector that is written out, and not computed by an expression. */
    static Optional<ImmutableList<Constant>> lanesOf(Value value) {
        if (!(value.type() instanceof Type.Vector vector)) {
            return Optional.empty();
        } else if (value instanceof Constant.Aggregate aggregate) {
            return Optional.of(aggregate.elements()).filter(lanes -> lanes.allSatisfy(Generic::isNumber));
        }
        Constant zero = vector.element() instanceof Type.Floating floating
                ? new Constant.Floating(floating, 0)
                : new Constant.Int(new Type.Int(bits(value)), 0);
        Value lane =
                value instanceof Constant.Splat splat ? splat.element() : value instanceof Constant.Zero ? zero : value;
        return lane instanceof Constant number && isNumber(number) && bits(value) <= Long.SIZE
                ? Optional.of(
                        Lists.mutable.withNValues(vector.lanes(), () -> number).toImmutable())
                : Optional.empty();
    }

    static Constant vectorOf(ListIterable<Constant> lanes) {
        Type.Vector type = new Type.Vector(lanes.size(), lanes.getFirst().type());
        return lanes.allSatisfy(lanes.getFirst()::equals)
                ? new Constant.Splat(type, lanes.getFirst())
                : new Constant.Aggregate(type, lanes.toImmutableList());
    }

    private static boolean isNumber(Constant constant) {
        return constant instanceof Constant.Int || constant instanceof Constant.Floating;
    }

    Value add(Value a, Value b) {
        return ir.binary(Opcode.ADD, a, b);
    }

    Value add(Value a, long b) {
        return b == 0 ? a : add(a, constantLike(a, b));
    }

    Value sub(Value a, Value b) {
        return ir.binary(Opcode.SUB, a, b);
    }

    Value sub(long a, Value b) {
        return sub(constantLike(b, a), b);
    }

    Value mul(Value a, Value b) {
        return ir.binary(Opcode.MUL, a, b);
    }

    Value mul(Value a, long b) {
        return b == 1 ? a : mul(a, constantLike(a, b));
    }

    Value and(Value a, Value b) {
        return ir.binary(Opcode.AND, a, b);
    }

    Value and(Value a, long b) {
        return and(a, constantLike(a, b));
    }

    Value or(Value a, Value b) {
        return ir.binary(Opcode.OR, a, b);
    }

    Value or(Value a, long b) {
        return or(a, constantLike(a, b));
    }

    Value xor(Value a, Value b) {
        return ir.binary(Opcode.XOR, a, b);
    }

    Value not(Value a) {
        return xor(a, constantLike(a, -1));
    }

    Value shl(Value a, Value amount) {
        return ir.binary(Opcode.SHL, a, amount);
    }

    Value shl(Value a, int amount) {
        return shl(a, constantLike(a, amount));
    }

    Value lshr(Value a, Value amount) {
        return ir.binary(Opcode.LSHR, a, amount);
    }

    Value lshr(Value a, int amount) {
        return shiftRight(a, amount, false);
    }

    Value shiftRight(Value a, int amount, boolean signed) {
        return amount == 0 ? a : ir.binary(signed ? Opcode.ASHR : Opcode.LSHR, a, constantLike(a, amount));
    }

    /** All ones where the value is negative. */
    Value signs(Value a) {
        return shiftRight(a, bits(a) - 1, true);
    }

    Value is(Value a, Comparison comparison, long b) {
        return ir.compare(comparison, a, constantLike(a, b));
    }

    Value select(Value condition, Value ifTrue, Value ifFalse) {
        return ir.select(condition, ifTrue, ifFalse);
    }

    Value select(Value condition, long ifTrue, Value ifFalse) {
        return select(condition, constantLike(ifFalse, ifTrue), ifFalse);
    }

    Value min(Value a, long b) {
        return intrinsic("smin", a, constantLike(a, b));
    }

    Value max(Value a, long b) {
        return intrinsic("smax", a, constantLike(a, b));
    }

    /** The magnitude, to be read as unsigned. */
    Value abs(Value a) {
        return a instanceof Constant.Int number
                ? constantLike(a, Math.abs(number.value()))
                : intrinsic("abs", a, Constant.FALSE);
    }

    Value leadingZeros(Value a) {
        return a instanceof Constant.Int number
                ? constantLike(a, Long.numberOfLeadingZeros(number.unsigned()) - (Long.SIZE - bits(a)))
                : intrinsic("ctlz", a, Constant.FALSE);
    }

    /** Calls {@code llvm.NAME} for the type of its first argument. */
    Value intrinsic(String name, Value... arguments) {
        Type type = arguments[0].type();
        return ir.call("llvm." + name + "." + Type.mangled(type), type, arguments);
    }

    /** Truncates or extends. */
    Value cast(Value a, int bits, boolean signed) {
        if (a instanceof Constant.Int number) {
            return new Constant.Int(new Type.Int(bits), signed ? number.value() : number.unsigned());
        }
        Opcode opcode = bits < bits(a) ? Opcode.TRUNC : signed ? Opcode.SEXT : Opcode.ZEXT;
        return lanesOf(a)
                .<Value>map(lanes -> vectorOf(lanes.collect(lane -> (Constant) cast(lane, bits, signed))))
                .orElseGet(() -> ir.cast(opcode, a, integersLike(a, bits)));
    }
}
