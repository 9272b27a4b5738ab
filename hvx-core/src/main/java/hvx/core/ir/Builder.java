package hvx.core.ir;

import java.util.Arrays;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** Adds instructions at one place, on behalf of an instruction whose source position they take. Folds the trivial. */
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

    public static Builder atEndOf(Block block, Instruction cause) {
        return new Builder(block, null, cause);
    }

    public Builder onBehalfOf(Instruction other) {
        return new Builder(block, position, other);
    }

    public Block block() {
        return block;
    }

    public Value add(Value left, int right) {
        return binary(Opcode.ADD, left, Constant.i32(right));
    }

    public Value binary(Opcode opcode, Value left, int right) {
        return binary(opcode, left, Constant.i32(right));
    }

    public Value binary(Opcode opcode, Value left, Value right) {
        return Folding.binary(opcode, left, right).orElseGet(() -> emit(opcode, left.type(), Detail.NONE, left, right));
    }

    public Value compare(Detail.Comparison comparison, Value left, Value right) {
        Type type = left.type() instanceof Type.Vector vector ? new Type.Vector(vector.lanes(), Type.I1) : Type.I1;
        return Folding.compare(comparison, left, right)
                .orElseGet(() -> emit(Opcode.ICMP, type, comparison, left, right));
    }

    public Value select(Value condition, Value ifTrue, Value ifFalse) {
        if (condition instanceof Constant.Int) {
            return condition.equals(Constant.TRUE) ? ifTrue : ifFalse;
        }
        return emit(Opcode.SELECT, ifTrue.type(), Detail.NONE, condition, ifTrue, ifFalse);
    }

    public Value cast(Opcode opcode, Value value, Type type) {
        if (value.type().equals(type)) {
            return value;
        } else if (opcode == Opcode.BITCAST && value instanceof Instruction inner && inner.is(Opcode.BITCAST)) {
            return cast(opcode, inner.operand(0), type);
        }
        return emit(opcode, type, Detail.NONE, value);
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

    /** Lanes {@code from} onward of the two vectors laid end to end. */
    public Value slice(Value low, Value high, int from, int lanes) {
        int[] picked = new int[lanes];
        Arrays.setAll(picked, lane -> from + lane);
        return shuffle(low, high, picked);
    }

    public Value shuffle(Value low, Value high, int... picked) {
        Type type = new Type.Vector(picked.length, Type.scalarOf(low.type()));
        return emit(Opcode.SHUFFLEVECTOR, type, new Detail.Indices(IntLists.immutable.of(picked)), low, high);
    }

    public Instruction load(Type type, Value pointer, int alignment) {
        return emit(Opcode.LOAD, type, Detail.Memory.aligned(alignment), pointer);
    }

    public Instruction store(Value value, Value pointer, int alignment) {
        return emit(Opcode.STORE, Type.Special.VOID, Detail.Memory.aligned(alignment), value, pointer);
    }

    /** Calls a function, which is declared if the module lacks it. */
    public Instruction call(String name, Type result, Value... arguments) {
        MutableList<Value> operands = Lists.mutable.of(arguments);
        Type.Signature signature =
                new Type.Signature(result, operands.collect(Value::type).toImmutable(), false);
        operands.add(block.function().module().declare(name, signature));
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
