package hvx.codegen.arithmetic;

import hvx.codegen.emit.Emitter;
import hvx.core.api.Target;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Layout;
import hvx.core.ir.Value;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.list.MutableList;

/** Emits HVX instructions on one register's lanes of 8, 16 or 32 bits. */
record LaneOps(Emitter hvx, int bits) {
    /** Numbers of twice the width, with each half in a register of its own. */
    record Wide(Value high, Value low) {}

    static LaneOps of(Builder ir, Target target, int bits) {
        return new LaneOps(Emitter.of(ir, target), bits);
    }

    LaneOps withLanesOf(int otherBits) {
        return new LaneOps(hvx, otherBits);
    }

    /** The registers of a vector. Instructions may mix the lanes of a word, so one that is part padding is frozen. */
    MutableList<Value> split(Value vector) {
        boolean endsInsideWord = Layout.storeSize(vector.type()) % Integer.BYTES != 0;
        return hvx.split(vector).collect(register -> endsInsideWord ? hvx.ir().freeze(register) : register);
    }

    /** Applies a function to each register of a vector. */
    Value map(Value vector, UnaryOperator<Value> function) {
        return hvx.join(split(vector).collect(function::apply), vector.type());
    }

    Value splat(long value) {
        return hvx.splat(bits, value);
    }

    Value add(Value a, Value b) {
        return hvx.op(sized("vadd"), a, b);
    }

    Value add(Value a, long b) {
        return add(a, splat(b));
    }

    Value sub(Value a, Value b) {
        return hvx.op(sized("vsub"), a, b);
    }

    Value sub(long a, Value b) {
        return sub(splat(a), b);
    }

    Value addWhere(Value predicate, Value a, Value b) {
        return hvx.op(sized("vadd") + "q", predicate, a, b);
    }

    Value addUnless(Value predicate, Value a, Value b) {
        return hvx.op(sized("vadd") + "nq", predicate, a, b);
    }

    Value subUnless(Value predicate, Value a, Value b) {
        return hvx.op(sized("vsub") + "nq", predicate, a, b);
    }

    Value min(Value a, Value b) {
        return hvx.op(sized("vmin"), a, b);
    }

    Value min(Value a, long b) {
        return min(a, splat(b));
    }

    Value max(Value a, Value b) {
        return hvx.op(sized("vmax"), a, b);
    }

    Value max(Value a, long b) {
        return max(a, splat(b));
    }

    Value saturatedMagnitude(Value a) {
        return hvx.op(sized("vabs") + "_sat", a);
    }

    Value halfRoundedUp(Value a) {
        return hvx.op(sized("vavg") + "rnd", a, splat(0));
    }

    Value and(Value a, long b) {
        return hvx.op("vand", a, splat(b));
    }

    Value or(Value a, Value b) {
        return hvx.op("vor", a, b);
    }

    Value xor(Value a, Value b) {
        return hvx.op("vxor", a, b);
    }

    Value shl(Value a, int amount) {
        return hvx.op(sized("vasl"), a, amount);
    }

    Value shl(Value a, Value amounts) {
        return hvx.op(sized("vasl") + "v", a, amounts);
    }

    Value lshr(Value a, int amount) {
        return hvx.op(sized("vlsr"), a, amount);
    }

    /** A negative amount shifts left. */
    Value lshr(Value a, Value amounts) {
        return hvx.op(sized("vlsr") + "v", a, amounts);
    }

    Value ashr(Value a, int amount) {
        return hvx.op(sized("vasr"), a, amount);
    }

    Value ashr(Value a, Value amounts) {
        return hvx.op(sized("vasr") + "v", a, amounts);
    }

    Value leadingZeros(Value a) {
        return hvx.op(sized("vcl0"), a);
    }

    /** How far each lane can be shifted left and keep its sign. */
    Value spareSignBits(Value a) {
        return hvx.op(sized("vnormamt"), a);
    }

    Value addShiftedLeft(Value sum, Value a, int amount) {
        String name = sized("vasl") + "_acc";
        return hvx.has(name) ? hvx.op(name, sum, a, amount) : add(sum, shl(a, amount));
    }

    Value addShiftedRight(Value sum, Value a, int amount) {
        String name = sized("vasr") + "_acc";
        return hvx.has(name) ? hvx.op(name, sum, a, amount) : add(sum, ashr(a, amount));
    }

    /** The factor fits a signed byte. Unlike a shift, this leaves the one shifter free. */
    Value multiple(Value a, int factor) {
        return hvx.op(sized("vmpyi") + "b", a, hvx.repeated(Byte.SIZE, Constant.i32(factor)));
    }

    Value addMultiple(Value sum, Value a, int factor) {
        return hvx.op(sized("vmpyi") + "b_acc", sum, a, hvx.repeated(Byte.SIZE, Constant.i32(factor)));
    }

    Value isNegative(Value a) {
        return isGreater(splat(0), a);
    }

    Value isEqual(Value a, long b) {
        return hvx.op(sized("veq"), a, splat(b));
    }

    Value orIsEqual(Value predicate, Value a, long b) {
        return hvx.op(sized("veq") + "_or", predicate, a, splat(b));
    }

    Value andIsEqual(Value predicate, Value a, long b) {
        return hvx.op(sized("veq") + "_and", predicate, a, splat(b));
    }

    Value orIsGreater(Value predicate, Value a, long b) {
        return hvx.op(sized("vgt") + "_or", predicate, a, splat(b));
    }

    Value isGreater(Value a, Value b) {
        return hvx.op(sized("vgt"), a, b);
    }

    /** Compares as unsigned. */
    Value isAbove(Value a, Value b) {
        return hvx.op(sized("vgtu"), a, b);
    }

    Value mux(Value predicate, Value ifSet, Value ifClear) {
        return hvx.op("vmux", predicate, ifSet, ifClear);
    }

    /** The unsigned mean, rounded up. */
    Value meanRoundedUp(Value a, Value b) {
        String name = sized("vavgu") + "rnd";
        return hvx.has(name) ? hvx.op(name, a, b) : sub(hvx.op("vor", a, b), lshr(xor(a, b), 1));
    }

    /** The low half of each unsigned product. */
    Value mulLow(Value a, Value b) {
        return switch (bits) {
            case Byte.SIZE -> lowHalves(hvx.op("vmpyubv", a, b));
            case Short.SIZE -> hvx.op("vmpyih", a, b);
            default -> hvx.op("vmpyiewuh_acc", hvx.op("vmpyieoh", a, b), a, b);
        };
    }

    /** The high half of each signed product of halves or words. Two words must not both be the least there is. */
    Value mulHighSigned(Value a, Value b) {
        return mulWide(a, b).high();
    }

    /** Both halves of {@link #mulHighSigned}'s product. */
    Wide mulWide(Value a, Value b) {
        if (bits == Short.SIZE) {
            Value products = hvx.op("vmpyhv", a, b);
            return new Wide(highHalves(products), lowHalves(products));
        } else if (hvx.has("vmpyewuh_64")) {
            Value halves = hvx.op("vmpyowh_64_acc", hvx.op("vmpyewuh_64", a, b), a, b);
            return new Wide(hvx.high(halves), hvx.low(halves));
        }
        return new Wide(ashr(mulFractions(a, b), 1), mulLow(a, b));
    }

    /** The high half of each unsigned product of bytes or halves. */
    Value mulHighUnsigned(Value a, Value b) {
        return bits == Short.SIZE && hvx.has("vmpyuhvs")
                ? hvx.op("vmpyuhvs", a, b)
                : highHalves(hvx.op(sized("vmpyu") + "v", a, b));
    }

    /** The signed product without its low {@code bits - 1} bits: rounded for halves, and floored for words. */
    Value mulFractions(Value a, Value b) {
        return bits == Short.SIZE ? hvx.op("vmpyhvsrs", a, b) : hvx.op("vmpyowh_sacc", hvx.op("vmpyewuh", a, b), a, b);
    }

    /** Each word times the high half of another, without the low 15 bits. */
    Value mulByHighHalf(Value words, Value halves) {
        return hvx.op("vmpyowh", words, halves);
    }

    /** The low halves of the wide lanes that hold the even and the odd lanes, back in their order. */
    Value lowHalves(Value pair) {
        return hvx.op(bits == Byte.SIZE ? "vshuffeb" : "vshufeh", hvx.high(pair), hvx.low(pair));
    }

    Value highHalves(Value pair) {
        return hvx.op(bits == Byte.SIZE ? "vshuffob" : "vshufoh", hvx.high(pair), hvx.low(pair));
    }

    private String sized(String stem) {
        return stem + (bits == Byte.SIZE ? "b" : bits == Short.SIZE ? "h" : "w");
    }
}
