package hvx.core.emit;

import hvx.core.api.Cpu;
import hvx.core.api.Target;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.util.BitSet;
import java.util.function.IntToLongFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * Calls HVX intrinsics through a builder. A <i>register</i> is a vector of words that fills one HVX register; a
 * <i>predicate</i> has one bit for each of its bytes; a <i>block</i> is the aligned memory that one register holds.
 */
public record HvxOps(Builder ir, Target target) {
    /** The most bytes that {@code valignbi} and {@code vlalignbi} shift by. */
    public static final int LARGEST_IMMEDIATE_SHIFT = 7;

    private static final Constant EVERY_BIT = Constant.i32(-1);

    public static HvxOps before(Instruction position, Target target) {
        return new HvxOps(Builder.before(position), target);
    }

    /** How many registers hold this many bytes. */
    public static int registerCount(int bytes, int vectorBytes) {
        return Shapes.ceilingQuotient(bytes, vectorBytes);
    }

    public int vectorBytes() {
        return target.vectorBytes();
    }

    public Type.Vector registerType() {
        return new Type.Vector(vectorBytes() / Integer.BYTES, Type.I32);
    }

    public Type.Vector predicateType() {
        return new Type.Vector(vectorBytes(), Type.I1);
    }

    /** Whether the target has the vector instructions of this version. */
    public boolean isAtLeast(Cpu version) {
        return target.hvx().isAtLeast(version);
    }

    public Type.Vector pairType() {
        return new Type.Vector(2 * registerType().lanes(), Type.I32);
    }

    public boolean has(HexagonOp op) {
        return isAtLeast(op.since());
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
            throw new IllegalArgumentException(target.hvx() + " has no " + op);
        }
        Type result =
                switch (op.form().results().get(0).kind()) {
                    case VECTOR -> registerType();
                    case VECTOR_PAIR -> pairType();
                    case VECTOR_PREDICATE -> predicateType();
                    default -> Type.I32;
                };
        Value[] cast = Lists.fixedSize.of(arguments).collect(this::asWords).toArray(new Value[0]);
        return call(op, result, cast);
    }

    /** Calls an intrinsic on exactly these arguments. */
    public Value call(HexagonOp op, Type result, Value... arguments) {
        return ir.call(op, vectorBytes(), result, arguments);
    }

    public Value low(Value pair) {
        return call(HexagonOp.V6_lo, registerType(), asWords(pair));
    }

    public Value high(Value pair) {
        return call(HexagonOp.V6_hi, registerType(), asWords(pair));
    }

    /** The pair of two registers, the high one first as in {@code vcombine}. */
    public Value combine(Value high, Value low) {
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
                ? ir.call(HexagonOp.S2_vsplatrb, Type.I32, scalar)
                : ir.call(HexagonOp.A2_combine_ll, Type.I32, scalar, scalar);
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

    public Value asRegister(Value value) {
        return ir.reinterpret(value, registerType());
    }

    /** The register that starts {@code amount} bytes into {@code low} and runs on into {@code high}. */
    public Value valign(Value high, Value low, Value amount) {
        if (amount instanceof Constant.Int constant) {
            int bytes = Math.floorMod(constant.value(), vectorBytes());
            if (bytes == 0) {
                return low;
            } else if (bytes <= LARGEST_IMMEDIATE_SHIFT) {
                return op(HexagonOp.V6_valignbi, high, low, Constant.i32(bytes));
            } else if (vectorBytes() - bytes <= LARGEST_IMMEDIATE_SHIFT) {
                return op(HexagonOp.V6_vlalignbi, high, low, Constant.i32(vectorBytes() - bytes));
            }
        }
        return op(HexagonOp.V6_valignb, high, low, amount);
    }

    /** The register that starts {@code amount} bytes before {@code high}, in {@code low}. */
    public Value vlalign(Value high, Value low, Value amount) {
        if (amount instanceof Constant.Int constant) {
            int bytes = Math.floorMod(constant.value(), vectorBytes());
            return bytes == 0 ? high : valign(high, low, Constant.i32(vectorBytes() - bytes));
        }
        return op(HexagonOp.V6_vlalignb, high, low, amount);
    }

    /** The predicate of the first {@code count} bytes, where the count wraps at a register's size. */
    public Value firstBytes(Value count) {
        return op(HexagonOp.V6_pred_scalar2, count);
    }

    public Value not(Value predicate) {
        return op(HexagonOp.V6_pred_not, predicate);
    }

    public Value and(Value predicate, Value other) {
        return op(HexagonOp.V6_pred_and, predicate, other);
    }

    public Value or(Value register, Value other) {
        return op(HexagonOp.V6_vor, register, other);
    }

    /** The predicate of a register's bytes that are not zero. */
    public Value toPredicate(Value register) {
        return op(HexagonOp.V6_vandvrt, asRegister(register), EVERY_BIT);
    }

    /** A register with this byte where the predicate is set, and zero elsewhere. */
    public Value toBytes(Value predicate, int fill) {
        return op(HexagonOp.V6_vandqrt, predicate, Constant.i32(fill * 0x01010101L));
    }

    /** A constant register whose listed bytes have every bit set. */
    public Value bytes(BitSet set) {
        return constant(Byte.SIZE, at -> set.get(at) ? -1 : 0);
    }

    public Value mux(Value predicate, Value ifSet, Value ifClear) {
        return op(HexagonOp.V6_vmux, predicate, ifSet, ifClear);
    }

    /** The start of the block that holds the byte. */
    public Value blockOf(Value pointer) {
        return ir.call(Intrinsic.PTRMASK, Type.PTR, flat(pointer), Constant.i32(-vectorBytes()));
    }

    public Value load(Value block) {
        return ir.load(registerType(), block, vectorBytes());
    }

    public boolean canPredicateLoads() {
        return isAtLeast(Cpu.V62);
    }

    /** Touches nothing, and gives any bytes, where the condition is false. */
    public Value loadIf(Value condition, Value block) {
        return call(HexagonOp.V6_vL32b_pred_ai, registerType(), condition, flat(block), Constant.i32(0));
    }

    public Value store(Value register, Value block) {
        return ir.store(asRegister(register), block, vectorBytes());
    }

    /** Writes the enabled bytes of the block that holds the pointer's byte, and touches it even if there are none. */
    public Value storeWhere(Value predicate, Value register, Value pointer) {
        return call(HexagonOp.V6_vS32b_qpred_ai, Type.Special.VOID, predicate, flat(pointer), asRegister(register));
    }

    /** As {@link #storeWhere}, for the other bytes. */
    public Value storeWhereNot(Value predicate, Value register, Value pointer) {
        return call(HexagonOp.V6_vS32b_nqpred_ai, Type.Special.VOID, predicate, flat(pointer), asRegister(register));
    }

    /** The intrinsics know one address space, and on Hexagon all of them are the same memory. */
    public Value flat(Value pointer) {
        return ir.cast(Opcode.ADDRSPACECAST, pointer, Type.PTR);
    }

    /** The registers that hold a vector of whole bytes, in order. Bytes past its end are poison. */
    public MutableList<Value> split(Value vector) {
        return Shapes.listOf(
                registerCount((int) Layout.storeSize(vector.type()), vectorBytes()), index -> part(vector, index));
    }

    /** One register of the value. Bytes past the value's end are poison. */
    public Value part(Value value, int index) {
        return part(asIntegers(value), index, false);
    }

    /** One register of a mask for values of the type, with each bit spread over its lane. Past its end it is zero. */
    public Value maskPart(Value mask, Type type, int index) {
        Type.Vector masked = (Type.Vector) type;
        Type lanes = new Type.Vector(masked.lanes(), new Type.Int((int) Layout.bits(masked.element())));
        return part(asIntegers(ir.cast(Opcode.SEXT, mask, lanes)), index, true);
    }

    /** The vector whose bytes are the first ones of these registers. */
    public Value join(ListIterable<Value> registers, Type type) {
        Type.Vector integers = integersLike(type);
        Type.Vector whole = new Type.Vector(lanesPerRegister(integers), integers.element());
        Value joined = ir.window(
                ir.concatenate(registers.collect(register -> ir.reinterpret(register, whole))), 0, integers.lanes());
        return holdsPointers(type) ? ir.cast(Opcode.INTTOPTR, joined, type) : ir.reinterpret(joined, type);
    }

    /** The same bytes, in lanes that {@link #part} takes with no further cast. */
    public Value asIntegers(Value value) {
        return ir.reinterpret(holdsPointers(value.type()) ? ir.integers(value) : value, integersLike(value.type()));
    }

    private Value asWords(Value value) {
        if (value.type() instanceof Type.Vector vector && !vector.element().equals(Type.I1)) {
            boolean isPair = Layout.storeSize(vector) == 2L * vectorBytes();
            return ir.reinterpret(value, isPair ? pairType() : registerType());
        }
        return value;
    }

    private Value part(Value integers, int index, boolean zeroFilled) {
        int lanes = lanesPerRegister((Type.Vector) integers.type());
        int present = Shapes.lanes(integers);
        return asRegister(
                zeroFilled
                        ? ir.shuffle(
                                integers,
                                new Constant.Zero(integers.type()),
                                lanes,
                                lane -> Math.min(index * lanes + lane, present))
                        : ir.window(integers, index * lanes, lanes));
    }

    private int lanesPerRegister(Type.Vector integers) {
        return vectorBytes() / (int) Layout.storeSize(integers.element());
    }

    /** The same bytes, in lanes that HVX has. */
    private static Type.Vector integersLike(Type type) {
        int bits = (int) Math.min(Integer.SIZE, Layout.bits(Type.scalarOf(type)));
        return new Type.Vector((int) (Layout.bits(type) / bits), new Type.Int(bits));
    }

    private static boolean holdsPointers(Type type) {
        return Type.scalarOf(type) instanceof Type.Pointer;
    }
}
