package hvx.prove.meaning;

import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Operator;
import hvx.prove.term.BitVector;
import hvx.prove.term.Formulas;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the integer operations of the IR do in one lane, as LLVM's reference manual has it. */
public final class IntegerMeanings {
    private IntegerMeanings() {}

    /**
     * An operation on rows of equal lanes. Empty for one that is not of this kind.
     *
     * @param bits the width of the result's lanes
     */
    public static Optional<LaneRow> apply(Operator operator, Predicate<Flag> flags, List<LaneRow> operands, int bits) {
        Formulas all = operands.get(0).all();
        List<BitVector> values = operands.stream().map(LaneRow::value).toList();
        BitVector value = operator instanceof Opcode opcode
                ? instruction(opcode, values, bits)
                : intrinsic((Intrinsic) operator, values, bits);
        return Optional.ofNullable(value)
                .map(found -> new LaneRow(
                        operands.get(0).lanes(),
                        found,
                        all.anyOf(operands.stream().map(LaneRow::poison).toList())
                                .or(makesPoison(operator, flags, values, found))));
    }

    public static BitVector compare(Comparison comparison, BitVector left, BitVector right) {
        return switch (comparison.unsigned()) {
            case EQ -> left.equalTo(right);
            case ULT -> left.less(right, comparison.isSigned());
            case UGT -> right.less(left, comparison.isSigned());
            default -> compare(comparison.negated(), left, right).not();
        };
    }

    /** Whether a division has undefined behaviour. */
    public static BitVector cannotDivide(boolean isSigned, LaneRow dividend, LaneRow divisor) {
        BitVector least = dividend.all().constant(dividend.width(), Numbers.power(dividend.width() - 1));
        BitVector overflows = dividend.value()
                .equalTo(least)
                .or(dividend.poison())
                .and(divisor.value().equalTo(-1));
        return divisor.poison()
                .or(divisor.value().equalTo(0))
                .or(overflows.and(dividend.all().truth(isSigned)));
    }

    /** Whether a sum, a difference or a product does not fit. */
    public static BitVector overflows(Opcode opcode, boolean isSigned, BitVector left, BitVector right) {
        int width = left.width();
        if (opcode == Opcode.MUL) {
            return left.resized(2 * width, isSigned)
                    .times(right.resized(2 * width, isSigned))
                    .equalTo(left.times(right).resized(2 * width, isSigned))
                    .not();
        }
        BitVector result = opcode == Opcode.ADD ? left.plus(right) : left.minus(right);
        BitVector falls = opcode == Opcode.ADD ? result.less(left, isSigned) : left.less(result, isSigned);
        return isSigned ? falls.xor(right.sign()) : falls;
    }

    private static @Nullable BitVector instruction(Opcode opcode, List<BitVector> values, int bits) {
        BitVector first = values.get(0);
        BitVector last = values.get(values.size() - 1);
        return switch (opcode) {
            case ADD -> first.plus(last);
            case SUB -> first.minus(last);
            case MUL -> first.times(last);
            case UDIV -> first.over(last);
            case UREM -> first.modulo(last);
            case SDIV ->
                negatedIf(first.sign().xor(last.sign()), magnitude(first).over(magnitude(last)));
            case SREM -> negatedIf(first.sign(), magnitude(first).modulo(magnitude(last)));
            case SHL -> first.shiftLeft(last);
            case LSHR, ASHR -> first.shiftRight(last, opcode == Opcode.ASHR);
            case AND -> first.and(last);
            case OR -> first.or(last);
            case XOR -> first.xor(last);
            case TRUNC, ZEXT, SEXT, PTRTOINT, PTRTOADDR, INTTOPTR, ADDRSPACECAST ->
                first.resized(bits, opcode == Opcode.SEXT);
            case FNEG -> first.xor(signBit(first));
            default -> null;
        };
    }

    private static @Nullable BitVector intrinsic(Intrinsic intrinsic, List<BitVector> values, int bits) {
        BitVector first = values.get(0);
        BitVector second = values.get(Math.min(1, values.size() - 1));
        boolean isSigned = intrinsic.has(IntrinsicTrait.SIGNED);
        return switch (intrinsic) {
            case SMIN, UMIN -> first.less(second, isSigned).choose(first, second);
            case SMAX, UMAX -> first.less(second, isSigned).choose(second, first);
            case ABS -> magnitude(first);
            case SADD_SAT, UADD_SAT ->
                overflows(Opcode.ADD, isSigned, first, second).choose(limit(first, isSigned), first.plus(second));
            case SSUB_SAT, USUB_SAT ->
                overflows(Opcode.SUB, isSigned, first, second)
                        .choose(isSigned ? limit(first, true) : first.of(0), first.minus(second));
            case SSHL_SAT, USHL_SAT ->
                losesBits(first, second, isSigned).choose(limit(first, isSigned), first.shiftLeft(second));
            case SMUL_FIX, UMUL_FIX, SMUL_FIX_SAT, UMUL_FIX_SAT ->
                fixedProduct(
                        values, isSigned, intrinsic == Intrinsic.SMUL_FIX_SAT || intrinsic == Intrinsic.UMUL_FIX_SAT);
            case SCMP, UCMP ->
                second.less(first, isSigned)
                        .resized(bits)
                        .minus(first.less(second, isSigned).resized(bits));
            case CTPOP -> BitCounts.population(first);
            case CTLZ -> first.of(bits).minus(BitCounts.length(first));
            case CTTZ -> first.of(bits).minus(BitCounts.length(BitCounts.reversed(first, 1)));
            case BITREVERSE -> BitCounts.reversed(first, 1);
            case BSWAP -> BitCounts.reversed(first, Byte.SIZE);
            case FSHL -> first.above(second).shiftLeft(turn(values.get(2))).bits(bits, bits);
            case FSHR ->
                first.above(second).shiftRight(turn(values.get(2)), false).bits(0, bits);
            case PTRMASK -> first.and(second);
            case FABS -> first.and(signBit(first).not());
            case COPYSIGN -> second.sign().above(first.bits(0, bits - 1));
            default -> null;
        };
    }

    private static BitVector makesPoison(
            Operator operator, Predicate<Flag> flags, List<BitVector> values, BitVector result) {
        BitVector first = values.get(0);
        BitVector last = values.get(values.size() - 1);
        BitVector never = first.all().truth(false);
        BiFunction<Flag, Supplier<BitVector>, BitVector> promised =
                (flag, broken) -> flags.test(flag) ? broken.get() : never;
        if (operator instanceof Intrinsic intrinsic) {
            return switch (intrinsic) {
                case ABS -> values.size() == 1 ? never : last.and(first.equalTo(signBit(first)));
                case CTLZ, CTTZ -> values.size() == 1 ? never : last.and(first.equalTo(0));
                case SSHL_SAT, USHL_SAT -> last.below(last.width()).not();
                default -> never;
            };
        }
        Opcode opcode = (Opcode) operator;
        return switch (opcode) {
            case ADD, SUB, MUL ->
                promised.apply(Flag.NSW, () -> overflows(opcode, true, first, last))
                        .or(promised.apply(Flag.NUW, () -> overflows(opcode, false, first, last)));
            case SHL ->
                last.below(last.width())
                        .not()
                        .or(promised.apply(Flag.NSW, () -> losesBits(first, last, true)))
                        .or(promised.apply(Flag.NUW, () -> losesBits(first, last, false)));
            case LSHR, ASHR ->
                last.below(last.width()).not().or(promised.apply(Flag.EXACT, () -> result.shiftLeft(last)
                        .equalTo(first)
                        .not()));
            case UDIV, SDIV ->
                promised.apply(
                        Flag.EXACT, () -> result.times(last).equalTo(first).not());
            case OR ->
                promised.apply(Flag.DISJOINT, () -> first.and(last).equalTo(0).not());
            case ZEXT -> promised.apply(Flag.NNEG, first::sign);
            case TRUNC ->
                promised.apply(Flag.NSW, () -> result.resized(first.width(), true)
                                .equalTo(first)
                                .not())
                        .or(promised.apply(Flag.NUW, () -> result.resized(first.width())
                                .equalTo(first)
                                .not()));
            default -> never;
        };
    }

    private static BitVector losesBits(BitVector value, BitVector distance, boolean isSigned) {
        return value.shiftLeft(distance)
                .shiftRight(distance, isSigned)
                .equalTo(value)
                .not();
    }

    /** It rounds down, as LLVM's code does. */
    private static BitVector fixedProduct(List<BitVector> values, boolean isSigned, boolean saturates) {
        int width = values.get(0).width();
        BitVector exact = values.get(0)
                .resized(2 * width, isSigned)
                .times(values.get(1).resized(2 * width, isSigned))
                .shiftRight(values.get(2).resized(2 * width), isSigned);
        BitVector low = exact.bits(0, width);
        return saturates
                ? low.resized(2 * width, isSigned).equalTo(exact).choose(low, limit(exact.bits(width, width), isSigned))
                : low;
    }

    private static BitVector turn(BitVector distance) {
        return distance.modulo(distance.of(distance.width())).resized(2 * distance.width());
    }

    /** The end of the range on a value's side of zero. */
    private static BitVector limit(BitVector value, boolean isSigned) {
        return isSigned ? value.sign().choose(signBit(value), signBit(value).not()) : value.of(-1);
    }

    private static BitVector signBit(BitVector like) {
        return like.all().constant(like.width(), Numbers.power(like.width() - 1));
    }

    private static BitVector magnitude(BitVector value) {
        return negatedIf(value.sign(), value);
    }

    private static BitVector negatedIf(BitVector truth, BitVector value) {
        return truth.choose(value.negated(), value);
    }
}
