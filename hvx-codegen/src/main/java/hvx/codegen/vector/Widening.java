package hvx.codegen.vector;

import static hvx.core.ir.Shapes.bits;

import hvx.core.analysis.Interval;
import hvx.core.ir.Constant;
import hvx.core.ir.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;

/** One instruction that gives a part of a sum, from lanes of half its width, as a pair. */
record Widening(String name, ImmutableList<Narrow> operands, Arguments arguments) {
    interface Arguments {
        /** Reads the operands, and gives the arguments for each of their registers. */
        IntFunction<List<Value>> read(PlanEmitter site);
    }

    /** One operand by itself. */
    static Widening extension(Narrow operand) {
        return onVectors((operand.unsigned() ? "vz" : "vs") + VectorForms.lane(bits(operand.vector())), operand);
    }

    /** The narrowest multiply: by a scalar where HVX has one, which needs no register. */
    static Widening product(Narrow left, Narrow right) {
        int bits = bits(left.vector());
        boolean isUnsigned = left.unsigned() && right.unsigned();
        boolean isSigned = !isUnsigned && left.signed() && right.signed();
        boolean hasScalarForm = isUnsigned || (bits == Byte.SIZE ? left.unsigned() && right.signed() : isSigned);
        String mixed = bits == Byte.SIZE ? "bus" : "hus";
        if (right.isUniform() && hasScalarForm) {
            String name = "vmpy" + (isUnsigned ? VectorForms.lane(bits, false) : bits == Byte.SIZE ? mixed : "h");
            return new Widening(name, Lists.immutable.of(left), site -> {
                RegisterGroup bank = left.read(site);
                Value scalar = right.repeated(site);
                return index -> List.of(bank.get(index), scalar);
            });
        } else if (isUnsigned || isSigned) {
            return onVectors("vmpy" + VectorForms.lane(bits, isSigned) + "v", left, right);
        }
        // Of bytes the unsigned operand comes first, and of halfwords the signed one.
        boolean inOrder = bits == Byte.SIZE ? left.unsigned() && right.signed() : left.signed() && right.unsigned();
        return onVectors(
                "vmpy" + mixed + (bits == Byte.SIZE ? "v" : ""), inOrder ? left : right, inOrder ? right : left);
    }

    /** The sum or the difference of two operands. */
    static Optional<Widening> pair(Narrow left, Narrow right, boolean subtracts) {
        boolean isUnsigned = left.unsigned() && right.unsigned();
        boolean ofBytes = bits(left.vector()) == Byte.SIZE;
        String lanes = ofBytes ? "ubh" : isUnsigned ? "uhw" : "hw";
        return isUnsigned || (!ofBytes && left.signed() && right.signed())
                ? Optional.of(onVectors((subtracts ? "vsub" : "vadd") + lanes, left, right))
                : Optional.empty();
    }

    /** Two operands, each times a constant that a byte holds. */
    static Optional<Widening> weighted(Narrow left, long leftWeight, Narrow right, long rightWeight) {
        Interval weights = Interval.of(Math.min(leftWeight, rightWeight), Math.max(leftWeight, rightWeight));
        boolean areSigned = weights.isWithin(Interval.signed(Byte.SIZE));
        boolean isUnsigned = left.unsigned() && right.unsigned();
        String name;
        if (bits(left.vector()) == Byte.SIZE) {
            name = !isUnsigned
                    ? null
                    : areSigned ? "vmpabus" : weights.isWithin(Interval.unsigned(Byte.SIZE)) ? "vmpabuu" : null;
        } else {
            name = !areSigned ? null : left.signed() && right.signed() ? "vmpahb" : isUnsigned ? "vmpauhb" : null;
        }
        Constant both = Constant.i32(((leftWeight & 0xff) | (rightWeight & 0xff) << Byte.SIZE) * 0x00010001);
        return Optional.ofNullable(name)
                .map(found -> new Widening(found, Lists.immutable.of(left, right), site -> {
                    RegisterGroup low = left.read(site);
                    RegisterGroup high = right.read(site);
                    return index -> List.of(site.hvx().combine(high.get(index), low.get(index)), both);
                }));
    }

    private static Widening onVectors(String name, Narrow... operands) {
        ImmutableList<Narrow> all = Lists.immutable.of(operands);
        return new Widening(name, all, site -> {
            ImmutableList<RegisterGroup> banks = all.collect(operand -> operand.read(site));
            return index -> banks.collect(bank -> bank.get(index)).castToList();
        });
    }
}
