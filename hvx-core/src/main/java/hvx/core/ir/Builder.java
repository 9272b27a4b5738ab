package hvx.core.ir;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.lanes;
import static hvx.core.ir.Shapes.withBits;
import static hvx.core.ir.Shapes.withLanes;
import static java.util.Objects.requireNonNull;

import hvx.core.ir.Detail.Comparison;
import hvx.core.isa.HexagonOp;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/**
 * Adds instructions at one place, on behalf of an instruction whose source position they take. Scalars and vectors are
 * alike to it, and a number stands for that number in every lane. A method that gives a {@link Value} asks
 * {@link Folding} first, so an expansion may be written for the general case.
 */
public final class Builder {
    private final Block block;
    private final @Nullable Instruction position;
    private final Instruction cause;

    private Builder(Block block, @Nullable Instruction position, Instruction cause) {
        this.block = block;
        this.position = position;
        this.cause = cause;
    }

    public static Builder before(Instruction position) {
        return new Builder(position.block(), position, position);
    }

    /** At the first place where the result exists. A terminator's has none in its block. */
    public static Builder after(Instruction definition) {
        Instruction next = definition.next();
        while (next != null && (next.is(Opcode.PHI) || next.is(Opcode.LANDINGPAD))) {
            next = next.next();
        }
        return new Builder(definition.block(), next, definition);
    }

    public static Builder atEndOf(Block block, Instruction cause) {
        return new Builder(block, null, cause);
    }

    public Builder onBehalfOf(Instruction other) {
        return new Builder(block, position, other);
    }

    public Block block() {
        return block;
    }

    public Value binary(Opcode opcode, Value left, Value right) {
        return folded(opcode, left.type(), Detail.NONE, left, right);
    }

    public Value binary(Opcode opcode, Value left, long right) {
        return binary(opcode, left, Numbers.of(left.type(), right));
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
        return folded(Opcode.ICMP, withBits(left.type(), 1), comparison, left, right);
    }

    public Value compare(Comparison comparison, Value left, long right) {
        return compare(comparison, left, Numbers.of(left.type(), right));
    }

    public Value select(Value condition, Value ifTrue, Value ifFalse) {
        return folded(Opcode.SELECT, ifTrue.type(), Detail.NONE, condition, ifTrue, ifFalse);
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
        Opcode opcode = bits < bits(value) ? Opcode.TRUNC : signed ? Opcode.SEXT : Opcode.ZEXT;
        return cast(opcode, value, withBits(value.type(), bits));
    }

    public Value cast(Opcode opcode, Value value, Type type) {
        return folded(opcode, type, Detail.NONE, value);
    }

    public Value bitcast(Value value, Type type) {
        return cast(Opcode.BITCAST, value, type);
    }

    /** As {@link #bitcast}, but from the value's source if it is a bitcast itself. */
    public Value reinterpret(Value value, Type type) {
        return !value.type().equals(type) && value instanceof Instruction inner && inner.is(Opcode.BITCAST)
                ? reinterpret(inner.operand(0), type)
                : bitcast(value, type);
    }

    /** The same bits, as integers. */
    public Value integers(Value value) {
        Opcode opcode = Type.scalarOf(value.type()) instanceof Type.Pointer ? Opcode.PTRTOINT : Opcode.BITCAST;
        return cast(opcode, value, withBits(value.type(), bits(value)));
    }

    /** The inverse of {@link #integers}. */
    public Value fromIntegers(Value value, Type type) {
        return Type.scalarOf(type) instanceof Type.Pointer ? cast(Opcode.INTTOPTR, value, type) : bitcast(value, type);
    }

    /** Calls an intrinsic whose result has the type of its first argument. */
    public Value call(Intrinsic intrinsic, Value... arguments) {
        Value known = IntrinsicFolding.fold(intrinsic, List.of(arguments));
        return known != null ? known : call(intrinsic, arguments[0].type(), arguments);
    }

    public Value min(Value value, long bound) {
        return call(Intrinsic.SMIN, value, Numbers.of(value.type(), bound));
    }

    public Value max(Value value, long bound) {
        return call(Intrinsic.SMAX, value, Numbers.of(value.type(), bound));
    }

    /** The magnitude, to be read as unsigned. */
    public Value abs(Value value) {
        return call(Intrinsic.ABS, value, Constant.FALSE);
    }

    public Value leadingZeros(Value value) {
        return call(Intrinsic.CTLZ, value, Constant.FALSE);
    }

    /** A pointer's address as an {@code i32}. An integer stays as it is. */
    public Value address(Value value) {
        return value.type() instanceof Type.Pointer ? cast(Opcode.PTRTOINT, value, Type.I32) : value;
    }

    /** The pointer moved by some bytes, with no promise that it stays in its object. */
    public Value offset(Value pointer, int bytes) {
        return offset(pointer, Constant.i32(bytes));
    }

    public Value offset(Value pointer, Value bytes) {
        return bytes.equals(Constant.i32(0))
                ? pointer
                : emit(Opcode.GETELEMENTPTR, pointer.type(), new Detail.Indexing(Type.I8, ""), pointer, bytes);
    }

    public Value freeze(Value value) {
        return emit(Opcode.FREEZE, value.type(), Detail.NONE, value);
    }

    public Value extract(Value vector, int lane) {
        return extract(vector, Constant.i32(lane));
    }

    public Value extract(Value vector, Value lane) {
        return folded(Opcode.EXTRACTELEMENT, Type.scalarOf(vector.type()), Detail.NONE, vector, lane);
    }

    public Value insert(Value vector, Value element, Value lane) {
        return folded(Opcode.INSERTELEMENT, vector.type(), Detail.NONE, vector, element, lane);
    }

    public Value vectorOf(Type type, ListIterable<Value> elements) {
        if (elements.allSatisfy(Numbers::isNumeric) && bits(type) <= Long.SIZE) {
            return Numbers.tabulate(type, index -> Numbers.lane(elements.get(index), 0));
        } else if (elements.allSatisfy(elements.getFirst()::equals)) {
            return splat(elements.getFirst(), elements.size());
        }
        Value vector = new Constant.Poison(type);
        for (int lane = 0; lane < elements.size(); lane++) {
            vector = elements.get(lane).isUndefined() ? vector : insert(vector, elements.get(lane), Constant.i32(lane));
        }
        return vector;
    }

    public Value splat(Value scalar, int lanes) {
        Type type = withLanes(scalar.type(), lanes);
        return Numbers.isNumeric(scalar)
                ? Numbers.of(type, Numbers.lane(scalar, 0))
                : shuffle(insert(new Constant.Poison(type), scalar, Constant.i32(0)), lanes, lane -> 0);
    }

    /** Each lane is the picked one of the two vectors laid end to end, or poison for -1. */
    public Value shuffle(Value low, Value high, int... picked) {
        Detail mask = new Detail.Indices(IntLists.immutable.of(picked));
        return folded(Opcode.SHUFFLEVECTOR, withLanes(low.type(), picked.length), mask, low, high);
    }

    public Value shuffle(Value low, Value high, int lanes, IntUnaryOperator pick) {
        return shuffle(low, high, IntStream.range(0, lanes).map(pick).toArray());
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

    /** Vectors with one element type, end to end. */
    public Value concatenate(ListIterable<Value> parts) {
        if (parts.size() == 1) {
            return parts.getOnly();
        }
        int half = Integer.highestOneBit(parts.size() - 1);
        Value low = concatenate(parts.take(half));
        Value high = concatenate(parts.drop(half));
        int width = Math.max(lanes(low), lanes(high));
        return shuffle(
                window(low, 0, width),
                window(high, 0, width),
                lanes(low) + lanes(high),
                lane -> lane < lanes(low) ? lane : width + lane - lanes(low));
    }

    /** A slot in the function's frame. */
    public Instruction allocate(Type type, int alignment) {
        Block entry = block.function().entry();
        return before(requireNonNull(entry.first()))
                .emit(Opcode.ALLOCA, Type.PTR, new Detail.Allocation(type, alignment));
    }

    public Instruction load(Type type, Value pointer, int alignment) {
        return emit(Opcode.LOAD, type, Detail.Memory.aligned(alignment), pointer);
    }

    public Instruction store(Value value, Value pointer, int alignment) {
        return emit(Opcode.STORE, Type.Special.VOID, Detail.Memory.aligned(alignment), value, pointer);
    }

    /** Calls a function, which is declared if the module lacks it. */
    public Instruction call(String name, Type result, Value... arguments) {
        return call(signature -> name, result, arguments);
    }

    public Instruction call(Intrinsic intrinsic, Type result, Value... arguments) {
        return call(signature -> IntrinsicTable.name(intrinsic, signature), result, arguments);
    }

    /** Calls a scalar intrinsic of Hexagon's. */
    public Value call(HexagonOp op, Type result, Value... arguments) {
        return call(op, 0, result, arguments);
    }

    /** Calls an intrinsic of Hexagon's for vectors of this length. */
    public Value call(HexagonOp op, int vectorBytes, Type result, Value... arguments) {
        Value known = IntrinsicFolding.fold(op, vectorBytes, result, List.of(arguments));
        return known != null ? known : call(IntrinsicTable.name(op, vectorBytes), result, arguments);
    }

    private Instruction call(
            java.util.function.Function<Type.Signature, String> name, Type result, Value... arguments) {
        MutableList<Value> operands = Lists.mutable.of(arguments);
        Type.Signature signature =
                new Type.Signature(result, operands.collect(Value::type).toImmutable(), false);
        operands.add(block.function().module().declare(name.apply(signature), signature));
        return emit(Opcode.CALL, result, Detail.Call.plain(signature), operands);
    }

    /** Adds a phi, as yet with no entries, at the top of the block. */
    public Instruction phi(Type type) {
        return new Builder(block, block.first(), cause).emit(Opcode.PHI, type, Detail.NONE);
    }

    public Instruction jump(Block target) {
        Instruction jump = emit(Opcode.BR, Type.Special.VOID, Detail.NONE);
        jump.setBlocks(Lists.immutable.of(target));
        return jump;
    }

    public Instruction branch(Value condition, Block ifTrue, Block ifFalse) {
        Instruction branch = emit(Opcode.BR, Type.Special.VOID, Detail.NONE, condition);
        branch.setBlocks(Lists.immutable.of(ifTrue, ifFalse));
        return branch;
    }

    /** The same operation on other operands, with its flags and position but no other metadata. */
    public Instruction copy(Instruction original, ListIterable<Value> operands) {
        Instruction copy =
                onBehalfOf(original).emit(original.opcode(), original.type(), original.detail(), operands.toList());
        copy.setFlags(original.flags());
        return copy;
    }

    /** The same lane-wise operation on arguments of other types. */
    public Instruction retyped(Instruction model, Type type, ListIterable<Value> arguments) {
        Value[] values = arguments.toArray(new Value[0]);
        Instruction copy = model.is(Opcode.CALL)
                ? call(model.intrinsic(), type, values)
                : emit(model.opcode(), type, model.detail(), values);
        copy.setFlags(model.flags());
        return copy;
    }

    /** Any operation, or what it folds to. */
    public Value folded(Opcode opcode, Type type, Detail detail, Value... operands) {
        Value known = Folding.fold(opcode, type, detail, operands);
        return known != null ? known : emit(opcode, type, detail, operands);
    }

    /** Any operation, exactly as it is given. */
    public Instruction emit(Opcode opcode, Type type, Detail detail, Value... operands) {
        return emit(opcode, type, detail, List.of(operands));
    }

    private Instruction emit(Opcode opcode, Type type, Detail detail, List<Value> operands) {
        Instruction instruction = new Instruction(block.function(), opcode, type, detail, operands);
        instruction.setPosition(cause.line(), cause.column());
        instruction.setAttachments(
                cause.attachments().select(attachment -> attachment.kind().equals("dbg")));
        block.insert(instruction, position);
        return instruction;
    }
}
