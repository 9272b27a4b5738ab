package hvx.codegen.emit;

import static hvx.codegen.emit.Shapes.bits;
import static hvx.codegen.emit.Shapes.isVector;
import static hvx.codegen.emit.Shapes.lanes;
import static hvx.codegen.emit.Shapes.withBits;
import static hvx.codegen.emit.Shapes.withLanes;

import hvx.core.analysis.GenericIntrinsics;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.math.BigInteger;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.collections.api.list.ListIterable;
import org.jspecify.annotations.Nullable;

/**
 * Emits generic IR on scalars and vectors alike. A number stands for that number in every lane. Constants and
 * identities are folded, so an expansion may be written for the general case.
 */
public record Generic(Builder builder) {
    public static Generic before(Instruction position) {
        return new Generic(Builder.before(position));
    }

    public Value binary(Opcode opcode, Value left, Value right) {
        return Numbers.fold(opcode, left, right)
                .or(() -> Optional.ofNullable(simplified(opcode, left, right)))
                .orElseGet(() -> builder.emit(opcode, left.type(), Detail.NONE, left, right));
    }

    public Value add(Value left, Value right) {
        return binary(Opcode.ADD, left, right);
    }

    public Value add(Value left, long right) {
        return add(left, Numbers.of(left.type(), right));
    }

    public Value sub(Value left, Value right) {
        return binary(Opcode.SUB, left, right);
    }

    public Value sub(long left, Value right) {
        return sub(Numbers.of(right.type(), left), right);
    }

    public Value mul(Value left, Value right) {
        return binary(Opcode.MUL, left, right);
    }

    public Value mul(Value left, long right) {
        return mul(left, Numbers.of(left.type(), right));
    }

    public Value and(Value left, Value right) {
        return binary(Opcode.AND, left, right);
    }

    public Value and(Value left, long right) {
        return and(left, Numbers.of(left.type(), right));
    }

    public Value lowBits(Value value, int count) {
        return and(value, Numbers.of(value.type(), Numbers.ones(count)));
    }

    public Value or(Value left, Value right) {
        return binary(Opcode.OR, left, right);
    }

    public Value or(Value left, long right) {
        return or(left, Numbers.of(left.type(), right));
    }

    public Value xor(Value left, Value right) {
        return binary(Opcode.XOR, left, right);
    }

    public Value not(Value value) {
        return xor(value, Numbers.of(value.type(), -1));
    }

    public Value shl(Value value, Value amount) {
        return binary(Opcode.SHL, value, amount);
    }

    public Value shl(Value value, int amount) {
        return shl(value, Numbers.of(value.type(), amount));
    }

    public Value lshr(Value value, Value amount) {
        return binary(Opcode.LSHR, value, amount);
    }

    public Value lshr(Value value, int amount) {
        return lshr(value, Numbers.of(value.type(), amount));
    }

    public Value ashr(Value value, int amount) {
        return binary(Opcode.ASHR, value, Numbers.of(value.type(), amount));
    }

    public Value shiftRight(Value value, int amount, boolean signed) {
        return signed ? ashr(value, amount) : lshr(value, amount);
    }

    /** All ones in the lanes that are negative. */
    public Value sign(Value value) {
        return ashr(value, bits(value) - 1);
    }

    /** Negates the lanes in which {@code sign} is all ones. */
    public Value negateWhere(Value sign, Value value) {
        return sub(xor(value, sign), sign);
    }

    public Value compare(Comparison comparison, Value left, Value right) {
        return builder.compare(comparison, left, right);
    }

    public Value compare(Comparison comparison, Value left, long right) {
        return compare(comparison, left, Numbers.of(left.type(), right));
    }

    public Value select(Value condition, Value ifTrue, Value ifFalse) {
        if (ifTrue.equals(ifFalse) || Numbers.is(condition, 1)) {
            return ifTrue;
        }
        return Numbers.is(condition, 0) ? ifFalse : builder.select(condition, ifTrue, ifFalse);
    }

    public Value select(Value condition, long ifTrue, Value ifFalse) {
        return select(condition, Numbers.of(ifFalse.type(), ifTrue), ifFalse);
    }

    public Value zext(Value value, int bits) {
        return resize(value, bits, false);
    }

    public Value sext(Value value, int bits) {
        return resize(value, bits, true);
    }

    public Value trunc(Value value, int bits) {
        return resize(value, bits, false);
    }

    /** Extends or truncates each lane. */
    public Value resize(Value value, int bits, boolean signed) {
        Type type = withBits(value.type(), bits);
        if (Numbers.isNumeric(value)) {
            return Numbers.tabulate(type, index -> {
                BigInteger number = Numbers.lane(value, index);
                return signed ? Numbers.signed(number, bits(value)) : number;
            });
        }
        return cast(bits < bits(value) ? Opcode.TRUNC : signed ? Opcode.SEXT : Opcode.ZEXT, value, type);
    }

    /**
     * A binary operation, comparison, select, extreme or {@code abs} anew, on its {@linkplain Vectors#dataOperands data}
     * in narrower lanes.
     *
     * @param asUnsigned whether those are to be read as unsigned, whatever the operation was
     */
    public Value narrowed(Instruction original, ListIterable<Value> data, boolean asUnsigned) {
        Value left = data.getFirst();
        Value right = data.getLast();
        return switch (original.opcode()) {
            case SELECT -> select(original.operand(0), left, right);
            case ICMP -> {
                Comparison comparison = original.detail(Comparison.class);
                yield compare(
                        asUnsigned ? Comparison.valueOf(comparison.name().replace('S', 'U')) : comparison, left, right);
            }
            case CALL -> {
                String family = GenericIntrinsics.family(original);
                yield family.equals("abs")
                        ? abs(left)
                        : call(asUnsigned ? "u" + family.substring(1) : family, left, right);
            }
            default -> binary(asUnsigned && original.is(Opcode.ASHR) ? Opcode.LSHR : original.opcode(), left, right);
        };
    }

    public Value cast(Opcode opcode, Value value, Type type) {
        return value.type().equals(type) ? value : builder.emit(opcode, type, Detail.NONE, value);
    }

    public Value bitcast(Value value, Type type) {
        boolean folds = Numbers.isNumeric(value) && isVector(value) == type instanceof Type.Vector;
        return folds && bits(value) == bits(type) && bits(type) <= Long.SIZE
                ? Numbers.tabulate(type, index -> Numbers.lane(value, index))
                : cast(Opcode.BITCAST, value, type);
    }

    /** The same bits, as integers. */
    public Value integers(Value value) {
        Opcode opcode = Type.scalarOf(value.type()) instanceof Type.Pointer ? Opcode.PTRTOINT : Opcode.BITCAST;
        Type type = withBits(value.type(), bits(value));
        return opcode == Opcode.BITCAST ? bitcast(value, type) : cast(opcode, value, type);
    }

    /** The inverse of {@link #integers}. */
    public Value fromIntegers(Value value, Type type) {
        return Type.scalarOf(type) instanceof Type.Pointer ? cast(Opcode.INTTOPTR, value, type) : bitcast(value, type);
    }

    /** Calls a generic intrinsic whose result has the type of its first argument. */
    public Instruction call(String family, Value... arguments) {
        Type type = arguments[0].type();
        return builder.call("llvm." + family + "." + Type.mangled(type), type, arguments);
    }

    public Value min(Value value, long bound) {
        return call("smin", value, Numbers.of(value.type(), bound));
    }

    public Value max(Value value, long bound) {
        return call("smax", value, Numbers.of(value.type(), bound));
    }

    /** The magnitude, to be read as unsigned. */
    public Value abs(Value value) {
        return value instanceof Constant.Int number
                ? Numbers.of(value.type(), Math.abs(number.value()))
                : call("abs", value, Constant.FALSE);
    }

    public Value leadingZeros(Value value) {
        return value instanceof Constant.Int number
                ? Numbers.of(value.type(), Long.numberOfLeadingZeros(number.unsigned()) - (Long.SIZE - bits(value)))
                : call("ctlz", value, Constant.FALSE);
    }

    public Value extract(Value vector, int lane) {
        return vector instanceof Constant
                ? Numbers.element(vector, lane, Type.scalarOf(vector.type()))
                : extract(vector, Constant.i32(lane));
    }

    public Value extract(Value vector, Value lane) {
        return builder.emit(Opcode.EXTRACTELEMENT, Type.scalarOf(vector.type()), Detail.NONE, vector, lane);
    }

    private Value insert(Value vector, Value element, int lane) {
        return insert(vector, element, Constant.i32(lane));
    }

    public Value insert(Value vector, Value element, Value lane) {
        return builder.emit(Opcode.INSERTELEMENT, vector.type(), Detail.NONE, vector, element, lane);
    }

    public Value vectorOf(Type type, ListIterable<Value> elements) {
        if (elements.allSatisfy(Numbers::isNumeric) && bits(type) <= Long.SIZE) {
            return Numbers.tabulate(type, index -> Numbers.lane(elements.get(index), 0));
        } else if (elements.allSatisfy(elements.getFirst()::equals)) {
            return splat(elements.getFirst(), elements.size());
        }
        Value vector = new Constant.Poison(type);
        for (int lane = 0; lane < elements.size(); lane++) {
            vector = elements.get(lane).isUndefined() ? vector : insert(vector, elements.get(lane), lane);
        }
        return vector;
    }

    public Value splat(Value scalar, int lanes) {
        return Numbers.isNumeric(scalar)
                ? Numbers.of(withLanes(scalar.type(), lanes), Numbers.lane(scalar, 0))
                : Vectors.spread(builder, scalar, lanes);
    }

    /** Each lane is the picked one of the two vectors laid end to end, or poison for -1. */
    public Value shuffle(Value low, Value high, int lanes, IntUnaryOperator pick) {
        int[] picked = IntStream.range(0, lanes).map(pick).toArray();
        int present = lanes(low);
        if (lanes == present && IntStream.range(0, lanes).allMatch(lane -> picked[lane] == lane)) {
            return low;
        } else if (Numbers.isNumeric(low) && Numbers.isNumeric(high) && bits(low) <= Long.SIZE) {
            return Numbers.tabulate(
                    withLanes(low.type(), lanes),
                    lane -> Numbers.lane(picked[lane] < present ? low : high, Math.floorMod(picked[lane], present)));
        }
        return builder.shuffle(low, high, picked);
    }

    public Value shuffle(Value vector, int lanes, IntUnaryOperator pick) {
        return shuffle(vector, new Constant.Poison(vector.type()), lanes, pick);
    }

    /** Lanes {@code from} onward; those past the end are poison. */
    public Value window(Value vector, int from, int lanes) {
        return shuffle(vector, lanes, lane -> from + lane < lanes(vector) ? from + lane : -1);
    }

    /** A longer vector, with the filler's lanes after the vector's own. */
    public Value pad(Value vector, int lanes, Value filler) {
        return shuffle(vector, filler, lanes, lane -> Math.min(lane, lanes(vector)));
    }

    public Value concatenate(ListIterable<Value> vectors) {
        return Vectors.concatenate(builder, vectors);
    }

    private static @Nullable Value simplified(Opcode opcode, Value left, Value right) {
        boolean leftIsZero = Numbers.is(left, 0);
        boolean rightIsZero = Numbers.is(right, 0);
        return switch (opcode) {
            case ADD, OR, XOR -> leftIsZero ? right : rightIsZero ? left : null;
            case SUB -> rightIsZero ? left : null;
            case SHL, LSHR, ASHR -> leftIsZero || rightIsZero ? left : null;
            case AND, MUL -> {
                int identity = opcode == Opcode.AND ? -1 : 1;
                if (leftIsZero || rightIsZero) {
                    yield Numbers.of(left.type(), 0);
                }
                yield Numbers.is(right, identity) ? left : Numbers.is(left, identity) ? right : null;
            }
            default -> null;
        };
    }
}
