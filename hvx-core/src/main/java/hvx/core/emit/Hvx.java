package hvx.core.emit;

import hvx.core.api.Cpu;
import hvx.core.api.Target;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTable;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.util.BitSet;
import org.eclipse.collections.impl.list.Interval;

/**
 * Emits HVX operations. A <i>register</i> is a vector of words that fills one HVX register; a
 * <i>predicate</i> has one bit for each of its bytes; a <i>block</i> is the aligned memory that one register holds.
 */
public record Hvx(Builder ir, Target target) {
    /** The most bytes that {@code valignbi} and {@code vlalignbi} shift by. */
    public static final int LARGEST_IMMEDIATE_SHIFT = 7;

    private static final Constant EVERY_BIT = Constant.i32(-1);

    public int vectorBytes() {
        return target.vectorBytes();
    }

    public Type.Vector registerType() {
        return new Type.Vector(vectorBytes() / Integer.BYTES, Type.I32);
    }

    public Type.Vector predicateType() {
        return new Type.Vector(vectorBytes(), Type.I1);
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
                return shift(HexagonOp.V6_valignbi, high, low, Constant.i32(bytes));
            } else if (vectorBytes() - bytes <= LARGEST_IMMEDIATE_SHIFT) {
                return shift(HexagonOp.V6_vlalignbi, high, low, Constant.i32(vectorBytes() - bytes));
            }
        }
        return shift(HexagonOp.V6_valignb, high, low, amount);
    }

    /** The register that starts {@code amount} bytes before {@code high}, in {@code low}. */
    public Value vlalign(Value high, Value low, Value amount) {
        if (amount instanceof Constant.Int constant) {
            int bytes = Math.floorMod(constant.value(), vectorBytes());
            return bytes == 0 ? high : valign(high, low, Constant.i32(vectorBytes() - bytes));
        }
        return shift(HexagonOp.V6_vlalignb, high, low, amount);
    }

    /** The predicate of the first {@code count} bytes, where the count wraps at a register's size. */
    public Value firstBytes(Value count) {
        return call(HexagonOp.V6_pred_scalar2, predicateType(), count);
    }

    public Value not(Value predicate) {
        return call(HexagonOp.V6_pred_not, predicateType(), predicate);
    }

    public Value and(Value predicate, Value other) {
        return call(HexagonOp.V6_pred_and, predicateType(), predicate, other);
    }

    public Value or(Value register, Value other) {
        return call(HexagonOp.V6_vor, registerType(), register, other);
    }

    /** The predicate of a register's bytes that are not zero. */
    public Value toPredicate(Value register) {
        return call(HexagonOp.V6_vandvrt, predicateType(), asRegister(register), EVERY_BIT);
    }

    /** A register with this byte where the predicate is set, and zero elsewhere. */
    public Value toBytes(Value predicate, int fill) {
        return call(HexagonOp.V6_vandqrt, registerType(), predicate, Constant.i32(fill * 0x01010101L));
    }

    /** A constant register whose listed bytes have every bit set. */
    public Value bytes(BitSet set) {
        if (set.isEmpty()) {
            return new Constant.Zero(registerType());
        }
        return new Constant.Aggregate(
                registerType(),
                Interval.zeroTo(registerType().lanes() - 1)
                        .<Constant>collect(word -> Constant.i32(set.get(4 * word, 4 * word + 4).stream()
                                .mapToLong(position -> 0xffL << (Byte.SIZE * position))
                                .sum()))
                        .toImmutableList());
    }

    public Value mux(Value predicate, Value ifSet, Value ifClear) {
        return call(HexagonOp.V6_vmux, registerType(), predicate, ifSet, ifClear);
    }

    /** The start of the block that holds the byte. */
    public Value blockOf(Value pointer) {
        return ir.call(Intrinsic.PTRMASK, Type.PTR, flat(pointer), Constant.i32(-vectorBytes()));
    }

    public Value load(Value block) {
        return ir.load(registerType(), block, vectorBytes());
    }

    public boolean canPredicateLoads() {
        return target.hvx().isAtLeast(Cpu.V62);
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

    private Value shift(HexagonOp op, Value high, Value low, Value amount) {
        return call(op, registerType(), asRegister(high), asRegister(low), amount);
    }

    /** Calls an intrinsic on exactly these arguments. */
    public Value call(HexagonOp op, Type result, Value... arguments) {
        return ir.call(IntrinsicTable.name(op, vectorBytes()), result, arguments);
    }
}
