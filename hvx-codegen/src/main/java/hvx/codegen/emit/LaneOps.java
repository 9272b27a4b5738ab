package hvx.codegen.emit;

import hvx.core.api.Target;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Layout;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.list.MutableList;

/** Emits HVX instructions on one register's lanes of 8, 16 or 32 bits. */
public record LaneOps(HvxOps hvx, int bits) {
    /** Numbers of twice the width, with each half in a register of its own. */
    public record Wide(Value high, Value low) {}

    public static LaneOps of(Builder ir, Target target, int bits) {
        return new LaneOps(new HvxOps(ir, target), bits);
    }

    public LaneOps withLanesOf(int otherBits) {
        return new LaneOps(hvx, otherBits);
    }

    /** The registers of a vector. Instructions may mix the lanes of a word, so one that is part padding is frozen. */
    public MutableList<Value> split(Value vector) {
        boolean endsInsideWord = Layout.storeSize(vector.type()) % Integer.BYTES != 0;
        return hvx.split(vector).collect(register -> endsInsideWord ? hvx.ir().freeze(register) : register);
    }

    /** Applies a function to each register of a vector. */
    public Value map(Value vector, UnaryOperator<Value> function) {
        return hvx.join(split(vector).collect(function::apply), vector.type());
    }

    public Value splat(long value) {
        return hvx.splat(bits, value);
    }

    public Value add(Value a, Value b) {
        return hvx.op(sized(HexagonOp.V6_vaddh), a, b);
    }

    public Value add(Value a, long b) {
        return add(a, splat(b));
    }

    public Value sub(Value a, Value b) {
        return hvx.op(sized(HexagonOp.V6_vsubh), a, b);
    }

    public Value sub(long a, Value b) {
        return sub(splat(a), b);
    }

    public Value addWhere(Value predicate, Value a, Value b) {
        return hvx.op(sized(HexagonOp.V6_vaddhq), predicate, a, b);
    }

    public Value addUnless(Value predicate, Value a, Value b) {
        return hvx.op(sized(HexagonOp.V6_vaddhnq), predicate, a, b);
    }

    public Value subUnless(Value predicate, Value a, Value b) {
        return hvx.op(sized(HexagonOp.V6_vsubhnq), predicate, a, b);
    }

    public Value min(Value a, Value b) {
        return hvx.op(sized(HexagonOp.V6_vminh), a, b);
    }

    public Value min(Value a, long b) {
        return min(a, splat(b));
    }

    public Value max(Value a, Value b) {
        return hvx.op(sized(HexagonOp.V6_vmaxh), a, b);
    }

    public Value max(Value a, long b) {
        return max(a, splat(b));
    }

    public Value saturatedMagnitude(Value a) {
        return hvx.op(sized(HexagonOp.V6_vabsh_sat), a);
    }

    public Value halfRoundedUp(Value a) {
        return hvx.op(sized(HexagonOp.V6_vavghrnd), a, splat(0));
    }

    public Value and(Value a, long b) {
        return hvx.op(HexagonOp.V6_vand, a, splat(b));
    }

    public Value or(Value a, Value b) {
        return hvx.op(HexagonOp.V6_vor, a, b);
    }

    public Value xor(Value a, Value b) {
        return hvx.op(HexagonOp.V6_vxor, a, b);
    }

    public Value shl(Value a, int amount) {
        return hvx.op(sized(HexagonOp.V6_vaslh), a, amount);
    }

    public Value shl(Value a, Value amounts) {
        return hvx.op(sized(HexagonOp.V6_vaslhv), a, amounts);
    }

    public Value lshr(Value a, int amount) {
        return hvx.op(sized(HexagonOp.V6_vlsrh), a, amount);
    }

    /** A negative amount shifts left. */
    public Value lshr(Value a, Value amounts) {
        return hvx.op(sized(HexagonOp.V6_vlsrhv), a, amounts);
    }

    public Value ashr(Value a, int amount) {
        return hvx.op(sized(HexagonOp.V6_vasrh), a, amount);
    }

    public Value ashr(Value a, Value amounts) {
        return hvx.op(sized(HexagonOp.V6_vasrhv), a, amounts);
    }

    public Value leadingZeros(Value a) {
        return hvx.op(sized(HexagonOp.V6_vcl0h), a);
    }

    /** How far each lane can be shifted left and keep its sign. */
    public Value spareSignBits(Value a) {
        return hvx.op(sized(HexagonOp.V6_vnormamth), a);
    }

    public Value addShiftedLeft(Value sum, Value a, int amount) {
        return ifPresent(HexagonOp.V6_vaslh_acc)
                .map(op -> hvx.op(op, sum, a, amount))
                .orElseGet(() -> add(sum, shl(a, amount)));
    }

    public Value addShiftedRight(Value sum, Value a, int amount) {
        return ifPresent(HexagonOp.V6_vasrh_acc)
                .map(op -> hvx.op(op, sum, a, amount))
                .orElseGet(() -> add(sum, ashr(a, amount)));
    }

    /** The factor fits a signed byte. Unlike a shift, this leaves the one shifter free. */
    public Value multiple(Value a, int factor) {
        return hvx.op(sized(HexagonOp.V6_vmpyihb), a, hvx.repeated(Byte.SIZE, Constant.i32(factor)));
    }

    public Value addMultiple(Value sum, Value a, int factor) {
        return hvx.op(sized(HexagonOp.V6_vmpyihb_acc), sum, a, hvx.repeated(Byte.SIZE, Constant.i32(factor)));
    }

    public Value isNegative(Value a) {
        return isGreater(splat(0), a);
    }

    public Value isEqual(Value a, long b) {
        return hvx.op(sized(HexagonOp.V6_veqh), a, splat(b));
    }

    public Value orIsEqual(Value predicate, Value a, long b) {
        return hvx.op(sized(HexagonOp.V6_veqh_or), predicate, a, splat(b));
    }

    public Value andIsEqual(Value predicate, Value a, long b) {
        return hvx.op(sized(HexagonOp.V6_veqh_and), predicate, a, splat(b));
    }

    public Value orIsGreater(Value predicate, Value a, long b) {
        return hvx.op(sized(HexagonOp.V6_vgth_or), predicate, a, splat(b));
    }

    public Value isGreater(Value a, Value b) {
        return hvx.op(sized(HexagonOp.V6_vgth), a, b);
    }

    /** Compares as unsigned. */
    public Value isAbove(Value a, Value b) {
        return hvx.op(sized(HexagonOp.V6_vgtuh), a, b);
    }

    public Value mux(Value predicate, Value ifSet, Value ifClear) {
        return hvx.op(HexagonOp.V6_vmux, predicate, ifSet, ifClear);
    }

    /** The unsigned mean, rounded up. */
    public Value meanRoundedUp(Value a, Value b) {
        return ifPresent(HexagonOp.V6_vavguhrnd)
                .map(op -> hvx.op(op, a, b))
                .orElseGet(() -> sub(hvx.op(HexagonOp.V6_vor, a, b), lshr(xor(a, b), 1)));
    }

    /** The low half of each unsigned product. */
    public Value mulLow(Value a, Value b) {
        return switch (bits) {
            case Byte.SIZE -> lowHalves(hvx.op(HexagonOp.V6_vmpyubv, a, b));
            case Short.SIZE -> hvx.op(HexagonOp.V6_vmpyih, a, b);
            default -> hvx.op(HexagonOp.V6_vmpyiewuh_acc, hvx.op(HexagonOp.V6_vmpyieoh, a, b), a, b);
        };
    }

    /** The high half of each signed product of halves or words. Two words must not both be the least there is. */
    public Value mulHighSigned(Value a, Value b) {
        return mulWide(a, b).high();
    }

    /** Both halves of {@link #mulHighSigned}'s product. */
    public Wide mulWide(Value a, Value b) {
        if (bits == Short.SIZE) {
            Value products = hvx.op(HexagonOp.V6_vmpyhv, a, b);
            return new Wide(highHalves(products), lowHalves(products));
        } else if (hvx.has(HexagonOp.V6_vmpyewuh_64)) {
            Value halves = hvx.op(HexagonOp.V6_vmpyowh_64_acc, hvx.op(HexagonOp.V6_vmpyewuh_64, a, b), a, b);
            return new Wide(hvx.high(halves), hvx.low(halves));
        }
        return new Wide(ashr(mulFractions(a, b), 1), mulLow(a, b));
    }

    /** The high half of each unsigned product of bytes or halves. */
    public Value mulHighUnsigned(Value a, Value b) {
        return bits == Short.SIZE && hvx.has(HexagonOp.V6_vmpyuhvs)
                ? hvx.op(HexagonOp.V6_vmpyuhvs, a, b)
                : highHalves(hvx.op(sized(HexagonOp.V6_vmpyuhv), a, b));
    }

    /** The signed product without its low {@code bits - 1} bits: rounded for halves, and floored for words. */
    public Value mulFractions(Value a, Value b) {
        return bits == Short.SIZE
                ? hvx.op(HexagonOp.V6_vmpyhvsrs, a, b)
                : hvx.op(HexagonOp.V6_vmpyowh_sacc, hvx.op(HexagonOp.V6_vmpyewuh, a, b), a, b);
    }

    /** Each word times the high half of another, without the low 15 bits. */
    public Value mulByHighHalf(Value words, Value halves) {
        return hvx.op(HexagonOp.V6_vmpyowh, words, halves);
    }

    /** The low halves of the wide lanes that hold the even and the odd lanes, back in their order. */
    public Value lowHalves(Value pair) {
        return hvx.op(bits == Byte.SIZE ? HexagonOp.V6_vshuffeb : HexagonOp.V6_vshufeh, hvx.high(pair), hvx.low(pair));
    }

    public Value highHalves(Value pair) {
        return hvx.op(bits == Byte.SIZE ? HexagonOp.V6_vshuffob : HexagonOp.V6_vshufoh, hvx.high(pair), hvx.low(pair));
    }

    private Optional<HexagonOp> ifPresent(HexagonOp model) {
        return model.findForLanes(bits).filter(hvx::has);
    }

    private HexagonOp sized(HexagonOp model) {
        return model.forLanes(bits);
    }
}
