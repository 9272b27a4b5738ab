package hvx.prove.term;

import static hvx.prove.term.FormulaKind.*;

import hvx.core.ir.Numbers;
import hvx.core.meaning.Interval;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A bit vector that depends on unknowns. Formulas are simplified as they are made, and two that are alike are the same
 * object. Arithmetic wraps, and means what it does in SMT-LIB.
 */
public final class BitVector {
    final Formulas all;
    final FormulaShape shape;
    final int id;

    /** Bounds of its unsigned value. */
    final Interval range;

    /** A bit for each unknown within, which several share. */
    final long unknowns;

    /** The same for formulas that do the same to bytes from the same data, wherever those lie. */
    final int outline;

    private final boolean hasData;

    BitVector(Formulas all, FormulaShape shape, int id) {
        this.all = all;
        this.shape = shape;
        this.id = id;
        this.range = shape.range();
        long within = is(VARIABLE) ? bitOf(shape.name()) : 0;
        boolean data = is(BYTE) || is(FUNCTION);
        for (BitVector operand : shape.operands()) {
            within |= operand.unknowns;
            data |= operand.hasData;
        }
        this.unknowns = within;
        this.hasData = data;
        this.outline = shape.outline(data);
    }

    private static long bitOf(String name) {
        return name.startsWith(Formulas.INDEX)
                ? Formulas.INDEX_BIT
                : 2L << Math.floorMod(name.hashCode(), Long.SIZE - 1);
    }

    public Formulas all() {
        return all;
    }

    public FormulaKind kind() {
        return shape.kind();
    }

    public boolean is(FormulaKind wanted) {
        return shape.kind() == wanted;
    }

    public int width() {
        return shape.width();
    }

    public String name() {
        return shape.name();
    }

    public List<BitVector> operands() {
        return shape.operands();
    }

    public BitVector operand(int index) {
        return shape.operands().get(index);
    }

    /** That of a constant, unsigned. */
    public BigInteger value() {
        return shape.numbers().get(0);
    }

    public BigInteger signedValue() {
        return Numbers.signed(value(), width());
    }

    /** That of a sum. */
    public BigInteger constantTerm() {
        return LinearForm.of(this).constant();
    }

    /** The other terms of a sum, and their factors. */
    public Map<BitVector, BigInteger> terms() {
        return LinearForm.of(this).factors();
    }

    public boolean isConstant() {
        return is(CONSTANT);
    }

    /** Whether it is the variable of a scalar argument. */
    public boolean isArgument() {
        return is(VARIABLE) && name().startsWith(Formulas.ARGUMENT);
    }

    public boolean isZero() {
        return isConstant() && value().signum() == 0;
    }

    public boolean isAllOnes() {
        return isConstant() && value().bitCount() == width();
    }

    /** Whether it depends on bytes of data or on an unknown function, and not only on scalar arguments. */
    public boolean hasData() {
        return hasData;
    }

    /** Whether it depends on the number of a lane. */
    public boolean hasIndex() {
        return (unknowns & Formulas.INDEX_BIT) != 0;
    }

    /** A constant of the same width. */
    public BitVector of(long number) {
        return all.constant(width(), number);
    }

    public BitVector plus(BitVector other) {
        return LinearForm.of(this).add(other, BigInteger.ONE).formula();
    }

    public BitVector plus(long number) {
        return plus(of(number));
    }

    public BitVector minus(BitVector other) {
        return LinearForm.of(this).add(other, BigInteger.ONE.negate()).formula();
    }

    public BitVector times(BigInteger factor) {
        return LinearForm.of(of(0)).add(this, factor).formula();
    }

    public BitVector times(long factor) {
        return times(BigInteger.valueOf(factor));
    }

    public BitVector times(BitVector other) {
        return ArithmeticRules.product(this, other);
    }

    public BitVector negated() {
        return times(-1);
    }

    public BitVector not() {
        return of(-1).minus(this);
    }

    public BitVector and(BitVector other) {
        return ArithmeticRules.bitwise(AND, this, other);
    }

    public BitVector or(BitVector other) {
        return ArithmeticRules.bitwise(OR, this, other);
    }

    /** The same as {@link #or}, for tests of ranges that together are known to leave some number out. */
    public BitVector orRange(BitVector other) {
        return ArithmeticRules.joinedRanges(this, other, false).orElseGet(() -> or(other));
    }

    public BitVector xor(BitVector other) {
        return ArithmeticRules.bitwise(XOR, this, other);
    }

    public BitVector implies(BitVector other) {
        return not().or(other);
    }

    public BitVector shiftLeft(BitVector distance) {
        return ArithmeticRules.shift(SHIFT_LEFT, this, distance);
    }

    public BitVector shiftRight(BitVector distance, boolean isSigned) {
        return ArithmeticRules.shift(isSigned ? SHIFT_RIGHT_SIGNED : SHIFT_RIGHT, this, distance);
    }

    /** Unsigned. */
    public BitVector over(BitVector divisor) {
        return ArithmeticRules.divide(QUOTIENT, this, divisor);
    }

    public BitVector modulo(BitVector divisor) {
        return ArithmeticRules.divide(REMAINDER, this, divisor);
    }

    public BitVector bits(int from, int count) {
        return BitRules.extract(this, from, count);
    }

    public BitVector bit(int number) {
        return bits(number, 1);
    }

    public BitVector sign() {
        return bit(width() - 1);
    }

    /** Cuts it, or extends it. */
    public BitVector resized(int bits, boolean isSigned) {
        return bits <= width()
                ? bits(0, bits)
                : isSigned ? BitRules.signExtend(this, bits) : BitRules.zeroExtend(this, bits);
    }

    public BitVector resized(int bits) {
        return resized(bits, false);
    }

    /** This as the upper part. */
    public BitVector above(BitVector low) {
        return BitRules.concatenate(this, low);
    }

    /** For a truth value. */
    public BitVector choose(BitVector ifTrue, BitVector ifFalse) {
        return LogicRules.choice(this, ifTrue, ifFalse);
    }

    public BitVector equalTo(BitVector other) {
        return LogicRules.equal(this, other);
    }

    public BitVector equalTo(long number) {
        return equalTo(of(number));
    }

    public BitVector less(BitVector other, boolean isSigned) {
        return LogicRules.less(this, other, isSigned);
    }

    /** Unsigned. */
    public BitVector below(BitVector other) {
        return less(other, false);
    }

    public BitVector below(long number) {
        return below(of(number));
    }

    /** With something else in the place of a variable. */
    public BitVector with(BitVector variable, BitVector replacement) {
        return all.substitution(variable, replacement).apply(this);
    }

    /** Whether it has this variable in it. */
    public boolean mentions(BitVector variable) {
        return (unknowns & variable.unknowns) != 0 && parts().contains(variable);
    }

    /** It and all that is within it, each once. */
    public Set<BitVector> parts() {
        Set<BitVector> found = new LinkedHashSet<>();
        for (Deque<BitVector> pending = new ArrayDeque<>(List.of(this)); !pending.isEmpty(); ) {
            BitVector next = pending.pop();
            if (found.add(next)) {
                next.operands().forEach(pending::push);
            }
        }
        return found;
    }

    /** The same operation on other operands. */
    public BitVector rebuilt(List<BitVector> others) {
        return others.equals(operands()) ? this : shape.apply(all, others);
    }

    /** Operands that may change places come in this order. */
    static int compare(BitVector one, BitVector other) {
        return one.outline != other.outline
                ? Integer.compare(one.outline, other.outline)
                : Integer.compare(one.id, other.id);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return id;
    }

    @Override
    public String toString() {
        return shape.toString();
    }
}
