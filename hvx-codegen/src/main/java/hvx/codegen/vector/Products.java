package hvx.codegen.vector;

import hvx.codegen.emit.Emitter;
import hvx.core.analysis.Bits;
import hvx.core.analysis.KnownBits;
import hvx.core.ir.Constant;
import hvx.core.ir.Numbers;
import hvx.core.ir.Value;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Adds terms to a sum in lanes of their own width, by the cheapest multiply that known bits allow. */
record Products(PlanEmitter site, KnownBits known, int bits) {
    RegisterGroup add(@Nullable RegisterGroup total, Sum.Term term) {
        RegisterGroup value = site.read(term.value());
        Value factor = term.factor();
        long coefficient = term.coefficient();
        if (coefficient == -1) {
            RegisterGroup taken = factor == null ? value : add(null, new Sum.Term(term.value(), 1, factor));
            return RegisterGroup.of(value.order(), index -> hvx().op(
                            "vsub" + lane(), total == null ? hvx().zero() : total.get(index), taken.get(index)));
        } else if (factor == null && coefficient == 1) {
            return RegisterGroup.of(value.order(), index -> plus(at(total, index), value.get(index)));
        } else if (factor == null && coefficient > 0 && Long.bitCount(coefficient) == 1) {
            return byScalar(total, "vasl" + lane(), value, Constant.i32(Long.numberOfTrailingZeros(coefficient)));
        }
        return multiply(
                total, term.value(), factor == null ? Numbers.of(term.value().type(), coefficient) : factor);
    }

    private RegisterGroup multiply(@Nullable RegisterGroup total, Value left, Value right) {
        RegisterGroup value = site.read(left);
        Bits factor = known.of(right);
        Optional<Value> scalar = SumEmitter.scalarOf(right);
        for (int width = Byte.SIZE; width < bits && scalar.isPresent(); width *= 2) {
            String name = "vmpyi" + lane() + VectorForms.lane(width, factor.fitsSigned(width));
            if ((factor.fitsSigned(width) || factor.fitsUnsigned(width)) && hvx().has(name)) {
                return byScalar(total, name, value, hvx().repeated(width, site.word(scalar.get())));
            }
        }
        RegisterGroup other = site.read(right);
        boolean swaps = !fitsHalf(factor) && fitsHalf(known.of(left));
        return RegisterGroup.of(
                value.order(),
                index -> swaps
                        ? byVector(at(total, index), other.get(index), value.get(index), known.of(left))
                        : byVector(at(total, index), value.get(index), other.get(index), factor));
    }

    private Value byVector(@Nullable Value total, Value left, Value right, Bits factor) {
        if (bits == Short.SIZE) {
            return accumulate(total, "vmpyih", left, right);
        } else if (factor.fitsUnsigned(Short.SIZE)) {
            return accumulate(total, "vmpyiewuh", left, right);
        } else if (factor.fitsSigned(Short.SIZE)) {
            return hvx().op("vmpyiewh_acc", total == null ? hvx().zero() : total, left, right);
        }
        return accumulate(plus(total, hvx().op("vmpyieoh", left, right)), "vmpyiewuh", left, right);
    }

    private RegisterGroup byScalar(@Nullable RegisterGroup total, String name, RegisterGroup value, Value scalar) {
        return RegisterGroup.of(value.order(), index -> accumulate(at(total, index), name, value.get(index), scalar));
    }

    private Value accumulate(@Nullable Value total, String name, Value left, Value right) {
        return total != null && hvx().has(name + "_acc")
                ? hvx().op(name + "_acc", total, left, right)
                : plus(total, hvx().op(name, left, right));
    }

    private Value plus(@Nullable Value total, Value register) {
        return total == null ? register : hvx().op("vadd" + lane(), total, register);
    }

    private static boolean fitsHalf(Bits bits) {
        return bits.fitsSigned(Short.SIZE) || bits.fitsUnsigned(Short.SIZE);
    }

    private static @Nullable Value at(@Nullable RegisterGroup total, int index) {
        return total == null ? null : total.get(index);
    }

    private String lane() {
        return VectorForms.lane(bits);
    }

    private Emitter hvx() {
        return site.hvx();
    }
}
