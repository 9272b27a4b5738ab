package hvx.codegen.emit;

import hvx.core.api.Cpu;
import hvx.core.api.Target;
import hvx.core.emit.Hvx;
import hvx.core.emit.Registers;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.InstructionTable;
import java.util.function.IntToLongFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * Emits HVX intrinsics for the lowerings.  Registers and pairs are vectors of words; operands of their size are cast as needed.
 */
public record Emitter(Hvx hvx) {
    public static Emitter before(Instruction position, Target target) {
        return of(Builder.before(position), target);
    }

    public static Emitter of(Builder ir, Target target) {
        return new Emitter(new Hvx(ir, target));
    }

    public Builder ir() {
        return hvx.ir();
    }

    public int vectorBytes() {
        return hvx.vectorBytes();
    }

    /** Whether the target has the vector instructions of this version. */
    public boolean isAtLeast(Cpu version) {
        return hvx.target().hvx().isAtLeast(version);
    }

    public Type.Vector registerType() {
        return hvx.registerType();
    }

    public Type.Vector pairType() {
        return new Type.Vector(2 * registerType().lanes(), Type.I32);
    }

    public boolean has(HexagonOp op) {
        return isAtLeast(op.since());
    }

    public boolean has(String name) {
        return InstructionTable.named("V6_" + name).filter(this::has).isPresent();
    }

    public Value op(String name, Value... arguments) {
        return op(HexagonOp.valueOf("V6_" + name), arguments);
    }

    public Value op(HexagonOp op, Value vector, int scalar) {
        return op(op, vector, Constant.i32(scalar));
    }

    public Value op(HexagonOp op, Value first, Value second, int scalar) {
        return op(op, first, second, Constant.i32(scalar));
    }

    /** Calls an intrinsic with one result, whose type the table gives. An accumulator is the first argument. */
    public Value op(HexagonOp op, Value... arguments) {
        if (!has(op)) {
            throw new IllegalArgumentException(hvx.target().hvx() + " has no " + op);
        }
        Type result =
                switch (op.form().results().get(0).kind()) {
                    case VECTOR -> registerType();
                    case VECTOR_PAIR -> pairType();
                    case VECTOR_PREDICATE -> hvx.predicateType();
                    default -> Type.I32;
                };
        Value[] cast = Lists.fixedSize.of(arguments).collect(this::asWords).toArray(new Value[0]);
        return hvx.call(op, result, cast);
    }

    public Value op(String name, Value vector, int scalar) {
        return op(name, vector, Constant.i32(scalar));
    }

    public Value op(String name, Value first, Value second, int scalar) {
        return op(name, first, second, Constant.i32(scalar));
    }

    public Value low(Value pair) {
        return half(HexagonOp.V6_lo, pair, 1);
    }

    public Value high(Value pair) {
        return half(HexagonOp.V6_hi, pair, 0);
    }

    /** The pair of two registers, the high one first as in {@code vcombine}. */
    public Value combine(Value high, Value low) {
        if (high instanceof Instruction upper
                && low instanceof Instruction lower
                && upper.calls(HexagonOp.V6_hi)
                && lower.calls(HexagonOp.V6_lo)
                && upper.operand(0).equals(lower.operand(0))) {
            return upper.operand(0);
        }
        return op(HexagonOp.V6_vcombine, high, low);
    }

    public Value zero() {
        return new Constant.Zero(registerType());
    }

    /** A register with the low 8, 16 or 32 bits of an {@code i32} in every lane of that width. */
    public Value splat(int bits, Value scalar) {
        if (scalar.equals(Constant.i32(0))) {
            return zero();
        } else if (bits < Integer.SIZE && isAtLeast(Cpu.V62) && !(scalar instanceof Constant.Int)) {
            return op(bits == Byte.SIZE ? HexagonOp.V6_lvsplatb : HexagonOp.V6_lvsplath, scalar);
        }
        return op(HexagonOp.V6_lvsplatw, repeated(bits, scalar));
    }

    public Value splat(int bits, long value) {
        return splat(bits, Constant.i32(value));
    }

    /** An {@code i32} filled with copies of the low 8, 16 or 32 bits of another, as multiplies by a scalar want. */
    public Value repeated(int bits, Value scalar) {
        if (bits == Integer.SIZE) {
            return scalar;
        } else if (scalar instanceof Constant.Int constant) {
            return Constant.i32((constant.value() & ((1 << bits) - 1)) * (bits == Byte.SIZE ? 0x01010101 : 0x00010001));
        }
        return bits == Byte.SIZE
                ? ir().call(HexagonOp.S2_vsplatrb, Type.I32, scalar)
                : ir().call(HexagonOp.A2_combine_ll, Type.I32, scalar, scalar);
    }

    /** A constant register, given lane by lane for lanes of 8, 16 or 32 bits. */
    public Value constant(int bits, IntToLongFunction lane) {
        int perWord = Integer.SIZE / bits;
        MutableList<Constant> words = Lists.mutable.empty();
        for (int word = 0; word < registerType().lanes(); word++) {
            long packed = 0;
            for (int index = 0; index < perWord; index++) {
                packed |= (lane.applyAsLong(word * perWord + index) & ((1L << bits) - 1)) << (index * bits);
            }
            words.add(Constant.i32(packed));
        }
        return words.allSatisfy(words.getFirst()::equals)
                ? splat(Integer.SIZE, words.getFirst())
                : new Constant.Aggregate(registerType(), words.toImmutable());
    }

    /** The registers that hold a vector of whole bytes, in order. Bytes past its end are poison. */
    public MutableList<Value> split(Value vector) {
        MutableList<Value> registers = Lists.mutable.empty();
        int count = Registers.count((int) Layout.storeSize(vector.type()), vectorBytes());
        for (int index = 0; index < count; index++) {
            registers.add(new Registers(hvx).part(vector, index));
        }
        return registers;
    }

    /** The vector whose bytes are the first ones of these registers. */
    public Value join(ListIterable<Value> registers, Type type) {
        return new Registers(hvx).join(registers, type);
    }

    /** Whether the instruction calls the intrinsic of this name. */
    public boolean calls(Instruction instruction, String name) {
        return instruction.calls(HexagonOp.valueOf("V6_" + name));
    }

    private Value half(HexagonOp op, Value pair, int operandOfCombine) {
        return pair instanceof Instruction made && made.calls(HexagonOp.V6_vcombine)
                ? made.operand(operandOfCombine)
                : hvx.call(op, registerType(), asWords(pair));
    }

    private Value asWords(Value value) {
        if (value.type() instanceof Type.Vector vector && !vector.element().equals(Type.I1)) {
            boolean isPair = Layout.storeSize(vector) == 2L * vectorBytes();
            return ir().reinterpret(value, isPair ? pairType() : registerType());
        }
        return value;
    }
}
