package hvx.codegen.types;

import static hvx.core.ir.Shapes.isVector;
import static hvx.core.ir.Shapes.listOf;
import static hvx.core.ir.Shapes.withBits;

import hvx.codegen.legal.Legalization;
import hvx.core.api.Cpu;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.math.BigInteger;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** Schoolbook arithmetic on lists of 32-bit limbs, the lowest first. */
record LimbArithmetic(Legalization job, Builder ir) {
    private static final int WORD = Integer.SIZE;
    private static final int HALF = Short.SIZE;

    ListIterable<Value> addOrSubtract(Opcode opcode, ListIterable<Value> left, ListIterable<Value> right) {
        MutableList<Value> result = Lists.mutable.empty();
        Value carry = zeroLike(left);
        for (int limb = 0; limb < left.size(); limb++) {
            Value partial = ir.binary(opcode, left.get(limb), right.get(limb));
            Value whole = ir.binary(opcode, partial, carry);
            result.add(whole);
            if (limb + 1 < left.size()) {
                carry = ir.zext(
                        ir.or(
                                wrapped(opcode, left.get(limb), right.get(limb), partial),
                                wrapped(opcode, partial, carry, whole)),
                        WORD);
            }
        }
        return result;
    }

    private Value wrapped(Opcode opcode, Value left, Value right, Value result) {
        if (Numbers.is(right, 0) || (opcode == Opcode.ADD && Numbers.is(left, 0))) {
            return Numbers.of(withBits(left.type(), 1), 0);
        }
        return ir.compare(Comparison.ULT, opcode == Opcode.ADD ? result : left, right);
    }

    ListIterable<Value> multiply(ListIterable<Value> left, ListIterable<Value> right) {
        int count = left.size();
        if (count == 2 && isSignExtended(left) && isSignExtended(right)) {
            return wholeProduct(left.getFirst(), right.getFirst(), true);
        }
        Value zero = zeroLike(left);
        ListIterable<Value> sum = listOf(count, limb -> zero);
        for (int i = 0; i < count; i++) {
            for (int j = 0; i + j < count; j++) {
                int place = i + j;
                ListIterable<Value> product =
                        place + 1 == count || Numbers.is(left.get(i), 0) || Numbers.is(right.get(j), 0)
                                ? Lists.fixedSize.of(ir.mul(left.get(i), right.get(j)), zero)
                                : wholeProduct(left.get(i), right.get(j), false);
                sum = addOrSubtract(
                        Opcode.ADD,
                        sum,
                        listOf(count, limb -> limb == place || limb == place + 1 ? product.get(limb - place) : zero));
            }
        }
        return sum;
    }

    private static boolean isSignExtended(ListIterable<Value> limbs) {
        Value low = limbs.getFirst();
        if (limbs.getLast() instanceof Instruction high) {
            return high.is(Opcode.ASHR) && high.operand(0).equals(low) && Numbers.is(high.operand(1), WORD - 1);
        }
        return Numbers.uniformSigned(low)
                .filter(number -> Numbers.is(limbs.getLast(), number >> WORD))
                .isPresent();
    }

    /** Both words of the product of two words. */
    private ListIterable<Value> wholeProduct(Value left, Value right, boolean signed) {
        if (!isVector(left)) {
            Value product = ir.mul(ir.resize(left, Long.SIZE, signed), ir.resize(right, Long.SIZE, signed));
            return Lists.fixedSize.of(ir.trunc(product, WORD), ir.trunc(ir.lshr(product, WORD), WORD));
        }
        boolean hasSignedProduct = job.isAtLeast(Cpu.V62);
        ListIterable<Value> product = hasSignedProduct ? signedProduct(left, right) : unsignedProduct(left, right);
        if (signed == hasSignedProduct) {
            return product;
        }
        // The two readings of a negative word are 2^32 apart.
        Value excess = ir.add(ir.and(ir.sign(left), right), ir.and(ir.sign(right), left));
        return Lists.fixedSize.of(
                product.getFirst(), ir.binary(signed ? Opcode.SUB : Opcode.ADD, product.getLast(), excess));
    }

    private ListIterable<Value> signedProduct(Value left, Value right) {
        HvxOps hvx = new HvxOps(ir, job.target());
        ListIterable<Value> others = hvx.split(right);
        ListIterable<Value> pairs = hvx.split(left)
                .collectWithIndex((one, index) -> hvx.op(
                        HexagonOp.V6_vmpyowh_64_acc,
                        hvx.op(HexagonOp.V6_vmpyewuh_64, one, others.get(index)),
                        one,
                        others.get(index)));
        return Lists.fixedSize.of(
                hvx.join(pairs.collect(hvx::low), left.type()), hvx.join(pairs.collect(hvx::high), left.type()));
    }

    private ListIterable<Value> unsignedProduct(Value left, Value right) {
        Value leftLow = ir.lowBits(left, HALF);
        Value rightLow = ir.lowBits(right, HALF);
        Value leftHigh = ir.lshr(left, HALF);
        Value rightHigh = ir.lshr(right, HALF);
        Value first = ir.add(ir.mul(leftHigh, rightLow), ir.lshr(ir.mul(leftLow, rightLow), HALF));
        Value second = ir.add(ir.mul(leftLow, rightHigh), ir.lowBits(first, HALF));
        Value high = ir.add(ir.mul(leftHigh, rightHigh), ir.add(ir.lshr(first, HALF), ir.lshr(second, HALF)));
        return Lists.fixedSize.of(ir.mul(left, right), high);
    }

    Value compare(Comparison comparison, ListIterable<Value> left, ListIterable<Value> right) {
        if (comparison == Comparison.EQ || comparison == Comparison.NE) {
            Value difference = zeroLike(left);
            for (int limb = 0; limb < left.size(); limb++) {
                difference = ir.or(difference, ir.xor(left.get(limb), right.get(limb)));
            }
            return ir.compare(comparison, difference, 0);
        }
        boolean isLoose = Set.of(Comparison.SLE, Comparison.SGE, Comparison.ULE, Comparison.UGE)
                .contains(comparison);
        Comparison strict = isLoose ? comparison.negated() : comparison;
        boolean swaps = strict == Comparison.SLT || strict == Comparison.ULT;
        Value greater = Numbers.of(withBits(left.getFirst().type(), 1), 0);
        for (int limb = 0; limb < left.size(); limb++) {
            Value a = (swaps ? right : left).get(limb);
            Value b = (swaps ? left : right).get(limb);
            Comparison order = comparison.isSigned() && limb + 1 == left.size() ? Comparison.SGT : Comparison.UGT;
            greater = ir.or(ir.compare(order, a, b), ir.and(ir.compare(Comparison.EQ, a, b), greater));
        }
        return isLoose ? ir.not(greater) : greater;
    }

    /** Moves whole limbs first, and then the bits within them. */
    ListIterable<Value> shift(Opcode opcode, ListIterable<Value> value, Value amount) {
        Value fill = opcode == Opcode.ASHR ? ir.sign(value.getLast()) : zeroLike(value);
        int direction = opcode == Opcode.SHL ? -1 : 1;
        ListIterable<Value> limbs = moveLimbs(value, amount, direction, fill);
        Value within = ir.and(amount, WORD - 1);
        return limbs.collectWithIndex((limb, index) -> opcode == Opcode.ASHR && index + 1 == limbs.size()
                ? ir.binary(opcode, limb, within)
                : funnel(opcode == Opcode.SHL, limb, limbOr(limbs, index + direction, fill), within));
    }

    /** An amount that is not constant takes one choice for each of its bits. */
    private ListIterable<Value> moveLimbs(ListIterable<Value> value, Value amount, int direction, Value fill) {
        Optional<BigInteger> constant = Numbers.uniform(amount);
        if (constant.isPresent()) {
            int step = direction * (int) (constant.get().longValue() / WORD);
            return listOf(value.size(), limb -> limbOr(value, limb + step, fill));
        }
        ListIterable<Value> moved = value;
        for (int distance = 1; distance < value.size(); distance *= 2) {
            Value moves = ir.compare(Comparison.NE, ir.and(amount, (long) distance * WORD), 0);
            ListIterable<Value> before = moved;
            int step = direction * distance;
            moved = listOf(value.size(), limb -> ir.select(moves, limbOr(before, limb + step, fill), before.get(limb)));
        }
        return moved;
    }

    private Value funnel(boolean left, Value limb, Value neighbour, Value amount) {
        Opcode inward = left ? Opcode.LSHR : Opcode.SHL;
        if (Numbers.is(amount, 0)) {
            return limb;
        }
        Value shifted = ir.binary(left ? Opcode.SHL : Opcode.LSHR, limb, amount);
        if (Numbers.uniform(amount).isPresent()) {
            return ir.or(shifted, ir.binary(inward, neighbour, ir.sub(WORD, amount)));
        }
        // In two steps, since the amount may be zero.
        Value started = ir.binary(inward, neighbour, Numbers.of(limb.type(), 1));
        return ir.or(shifted, ir.binary(inward, started, ir.sub(WORD - 1, amount)));
    }

    private static Value limbOr(ListIterable<Value> limbs, int index, Value fill) {
        return index >= 0 && index < limbs.size() ? limbs.get(index) : fill;
    }

    private static Value zeroLike(ListIterable<Value> limbs) {
        return Numbers.of(limbs.getFirst().type(), 0);
    }
}
