package hvx.sim.interpreter.compute;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import hvx.core.ir.Flag;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Opcode;
import hvx.core.ir.Operator;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.WordLayout;
import java.math.BigInteger;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** What each integer operation means at any width, in unbounded arithmetic. {@link NarrowIntegers} is the quick way. */
public final class ExactIntegers {
    /** Takes unsigned lanes, and zero for an operand that is not there. Null is poison; high bits are dropped. */
    interface LaneFunction {
        @Nullable
        BigInteger apply(BigInteger a, BigInteger b, BigInteger c);
    }

    private final CellOperation node;
    private final int width;

    private ExactIntegers(CellOperation node) {
        this.node = node;
        this.width = node.operand(0).width();
    }

    public static Optional<Runnable> decode(CellOperation node) {
        return Optional.ofNullable(new ExactIntegers(node).meaning()).map(lane -> () -> run(node, lane));
    }

    /** {@code llvm.sadd.with.overflow} and its like, whose result is the wrapped value and then a flag. */
    static Runnable withOverflow(CellOperation node) {
        ExactIntegers integers = new ExactIntegers(node);
        boolean isSigned = node.intrinsic().has(IntrinsicTrait.SIGNED);
        BinaryOperator<BigInteger> operation = ringOperation(node.intrinsic().base());
        Cell a = node.operand(0);
        Cell b = node.operand(1);
        Cell wrapped = new Cell(a.shape);
        return () -> {
            for (int lane = 0; lane < a.lanes(); lane++) {
                BigInteger exact = operation.apply(
                        integers.read(a.number(lane), isSigned), integers.read(b.number(lane), isSigned));
                boolean poison = a.isPoison(lane) || b.isPoison(lane);
                wrapped.setNumber(lane, exact, poison);
                node.result().set(a.shape.words + lane, integers.fits(exact, isSigned) ? 0 : 1, poison);
            }
            node.result().copy(0, wrapped, 0, a.shape.words);
        };
    }

    static BigInteger clamp(BigInteger value, int width, boolean isSigned) {
        BigInteger limit = ONE.shiftLeft(isSigned ? width - 1 : width);
        return value.min(limit.subtract(ONE)).max(isSigned ? limit.negate() : ZERO);
    }

    private static void run(CellOperation node, LaneFunction meaning) {
        for (int lane = 0; lane < node.result().lanes(); lane++) {
            BigInteger[] in = {ZERO, ZERO, ZERO};
            boolean poison = false;
            for (int index = 0; index < node.operands().size(); index++) {
                Cell operand = node.operand(index);
                int from = Math.min(lane, operand.lanes() - 1);
                in[index] = operand.number(from);
                poison |= operand.isPoison(from);
            }
            BigInteger value = meaning.apply(in[0], in[1], in[2]);
            node.result().setNumber(lane, value == null ? ZERO : value, poison || value == null);
        }
    }

    private @Nullable LaneFunction meaning() {
        Opcode opcode = node.opcode();
        return switch (opcode) {
            case ADD, SUB, MUL -> (a, b, c) -> wrapping(ringOperation(opcode), a, b);
            case UDIV, SDIV -> (a, b, c) -> divide(a, b, opcode == Opcode.SDIV, 0);
            case UREM, SREM -> (a, b, c) -> divide(a, b, opcode == Opcode.SREM, 1);
            case SHL -> (a, b, c) -> isShift(b) ? wrapping((x, y) -> x.shiftLeft(b.intValue()), a, b) : null;
            case LSHR, ASHR -> (a, b, c) -> shiftRight(read(a, opcode == Opcode.ASHR), b);
            default -> meaning(node.intrinsic());
        };
    }

    private @Nullable LaneFunction meaning(Intrinsic intrinsic) {
        boolean isSigned = intrinsic.has(IntrinsicTrait.SIGNED);
        return switch (intrinsic) {
            case UMIN, SMIN -> (a, b, c) -> read(a, isSigned).min(read(b, isSigned));
            case UMAX, SMAX -> (a, b, c) -> read(a, isSigned).max(read(b, isSigned));
            case UCMP, SCMP -> (a, b, c) -> BigInteger.valueOf(read(a, isSigned).compareTo(read(b, isSigned)));
            case ABS ->
                (a, b, c) ->
                        b.signum() != 0 && isLowest(a) ? null : read(a, true).abs();
            case UADD_SAT, SADD_SAT, USUB_SAT, SSUB_SAT ->
                (a, b, c) -> clamp(
                        ringOperation(intrinsic.base()).apply(read(a, isSigned), read(b, isSigned)), width, isSigned);
            case USHL_SAT, SSHL_SAT ->
                (a, b, c) -> isShift(b) ? clamp(read(a, isSigned).shiftLeft(b.intValue()), width, isSigned) : null;
            case UMUL_FIX, SMUL_FIX -> (a, b, c) -> fixedProduct(a, b, c, isSigned);
            case UMUL_FIX_SAT, SMUL_FIX_SAT -> (a, b, c) -> clamp(fixedProduct(a, b, c, isSigned), width, isSigned);

            case FSHL -> (a, b, c) -> a.shiftLeft(width).or(b).shiftRight(width - rotation(c));
            case FSHR -> (a, b, c) -> a.shiftLeft(width).or(b).shiftRight(rotation(c));
            case CTPOP -> (a, b, c) -> BigInteger.valueOf(a.bitCount());
            case CTLZ -> (a, b, c) -> zeroes(a, width - a.bitLength(), b);
            case CTTZ -> (a, b, c) -> zeroes(a, a.setBit(width).getLowestSetBit(), b);
            case BSWAP -> (a, b, c) -> reverse(a, 8);
            case BITREVERSE -> (a, b, c) -> reverse(a, 1);
            default -> null;
        };
    }

    private static BinaryOperator<BigInteger> ringOperation(Operator opcode) {
        return switch ((Opcode) opcode) {
            case ADD -> BigInteger::add;
            case SUB -> BigInteger::subtract;
            default -> BigInteger::multiply;
        };
    }

    private @Nullable BigInteger wrapping(BinaryOperator<BigInteger> operation, BigInteger a, BigInteger b) {
        BigInteger unsigned = operation.apply(a, b);
        boolean overflows = (node.has(Flag.NUW) && !fits(unsigned, false))
                || (node.has(Flag.NSW) && !fits(operation.apply(read(a, true), read(b, true)), true));
        return overflows ? null : unsigned;
    }

    private @Nullable BigInteger divide(BigInteger a, BigInteger b, boolean isSigned, int part) {
        if (b.signum() == 0) {
            throw Halt.undefined("a division by zero");
        }
        BigInteger[] parts = read(a, isSigned).divideAndRemainder(read(b, isSigned));
        if (!fits(parts[0], isSigned)) {
            throw Halt.undefined("a division overflows");
        }
        return node.has(Flag.EXACT) && parts[1].signum() != 0 ? null : parts[part];
    }

    private @Nullable BigInteger shiftRight(BigInteger value, BigInteger count) {
        if (!isShift(count)) {
            return null;
        }
        BigInteger shifted = value.shiftRight(count.intValue());
        return node.has(Flag.EXACT) && !shifted.shiftLeft(count.intValue()).equals(value) ? null : shifted;
    }

    private BigInteger fixedProduct(BigInteger a, BigInteger b, BigInteger scale, boolean isSigned) {
        return read(a, isSigned).multiply(read(b, isSigned)).shiftRight(scale.intValue());
    }

    private static @Nullable BigInteger zeroes(BigInteger value, int count, BigInteger zeroIsPoison) {
        return value.signum() == 0 && zeroIsPoison.signum() != 0 ? null : BigInteger.valueOf(count);
    }

    private BigInteger reverse(BigInteger value, int group) {
        BigInteger reversed = ZERO;
        for (int bit = 0; bit < width; bit += group) {
            long piece = value.shiftRight(bit).longValue() & WordLayout.lowBits(group);
            reversed = reversed.shiftLeft(group).or(BigInteger.valueOf(piece));
        }
        return reversed;
    }

    private int rotation(BigInteger count) {
        return count.mod(BigInteger.valueOf(width)).intValue();
    }

    private boolean isShift(BigInteger count) {
        return count.compareTo(BigInteger.valueOf(width)) < 0;
    }

    private boolean isLowest(BigInteger value) {
        return value.getLowestSetBit() == width - 1;
    }

    private BigInteger read(BigInteger value, boolean isSigned) {
        return isSigned ? Cell.signed(value, width) : value;
    }

    private boolean fits(BigInteger value, boolean isSigned) {
        return isSigned ? value.bitLength() < width : value.signum() >= 0 && value.bitLength() <= width;
    }
}
