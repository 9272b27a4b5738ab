package hvx.core.transform;

import hvx.core.analysis.Guards;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.core.ir.Folding;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites one operation as a simpler one. Constants end up on the right, and are gathered at the root of a sum, where
 * an address or an immediate can take them.
 */
final class Algebra {

    private final Instruction root;
    private final Builder ir;

    private Algebra(Instruction root) {
        this.root = root;
        this.ir = Builder.before(root);
    }

    /** A value that can stand for the instruction. Whatever it needs is added just before the instruction. */
    static Optional<Value> simplify(Instruction instruction, Guards guards) {
        return instruction.is(Opcode.PHI)
                ? soleIncoming(instruction)
                : Optional.ofNullable(new Algebra(instruction).rewrite())
                        .or(() -> Optional.ofNullable(new RangeAlgebra(instruction, guards).rewrite()));
    }

    static Optional<Value> soleIncoming(Instruction phi) {
        Value sole = null;
        for (Value value : phi.operands()) {
            if (sole == null || sole.equals(phi)) {
                sole = value;
            } else if (!value.equals(sole) && !value.equals(phi)) {
                return Optional.empty();
            }
        }
        return Optional.ofNullable(phi.equals(sole) ? null : sole);
    }

    private @Nullable Value rewrite() {
        if (root.is(Opcode.CALL)) {
            return VectorAlgebra.simplify(root);
        } else if (root.is(Opcode.SELECT)) {
            return select(root.operand(0), root.operand(1), root.operand(2));
        } else if (root.opcode().kind() == Opcode.Kind.CAST) {
            return cast(root.operand(0));
        } else if (root.type() instanceof Type.Pointer && root.is(Opcode.GETELEMENTPTR)) {
            return Offsets.simplify(root);
        } else if (root.type() instanceof Type.Int type && type.bits() <= Long.SIZE) {
            if (root.is(Opcode.ICMP)) {
                return compare(root.detail(Comparison.class), root.operand(0), root.operand(1));
            } else if (root.opcode().kind() == Opcode.Kind.BINARY) {
                return binary(type, root.operand(0), root.operand(1));
            }
        }
        return null;
    }

    private @Nullable Value binary(Type.Int type, Value left, Value right) {
        Value folded = Folding.binary(root.opcode(), left, right);
        if (folded != null) {
            return folded;
        } else if (right instanceof Constant.Int constant) {
            Value direct = withConstant(left, constant);
            return direct == null && left instanceof Instruction inner ? chained(inner, constant) : direct;
        } else if (left instanceof Constant.Int && root.opcode().commutes()) {
            return ir.copy(root, Lists.fixedSize.of(right, left));
        } else if (left.equals(right) && (root.is(Opcode.AND) || root.is(Opcode.OR))) {
            return left;
        } else if (left.equals(right) && (root.is(Opcode.SUB) || root.is(Opcode.XOR))) {
            return new Constant.Int(type, 0);
        }
        return root.is(Opcode.SUB) ? difference(left, right) : root.is(Opcode.ADD) ? sum(left, right) : null;
    }

    private @Nullable Value withConstant(Value left, Constant.Int right) {
        Type.Int type = right.type();
        long value = right.unsigned();
        boolean isPower = Long.bitCount(value) == 1;
        Constant.Int exponent = new Constant.Int(type, Long.numberOfTrailingZeros(value));
        return switch (root.opcode()) {
            case SUB -> {
                Instruction sum = (Instruction) ir.binary(Opcode.ADD, left, new Constant.Int(type, -value));
                sum.setFlags(root.flags().select(flag -> flag == Flag.NSW && value != 1L << (type.bits() - 1)));
                yield sum;
            }
            case MUL -> value == 0 ? right : isPower ? ir.binary(Opcode.SHL, left, exponent) : null;
            case UDIV -> isPower ? ir.binary(Opcode.LSHR, left, exponent) : null;
            case UREM -> isPower ? ir.binary(Opcode.AND, left, new Constant.Int(type, value - 1)) : null;
            case AND -> {
                long possible = SetBits.of(left);
                yield (possible & value) == 0 ? new Constant.Int(type, 0) : (possible & ~value) == 0 ? left : null;
            }
            case OR -> right.value() == -1 ? right : null;
            case XOR ->
                left instanceof Instruction test && test.is(Opcode.ICMP)
                        ? ir.compare(test.detail(Comparison.class).negated(), test.operand(0), test.operand(1))
                        : null;
            default -> null;
        };
    }

    /** Joins two operations on constants: {@code (x + 1) + 2} is {@code x + 3}. */
    private @Nullable Value chained(Instruction inner, Constant.Int second) {
        if (inner.opcode().kind() != Opcode.Kind.BINARY || isIncrement(inner)) {
            return null;
        } else if (root.is(Opcode.ADD) && inner.is(Opcode.SUB) && inner.operand(0) instanceof Constant.Int first) {
            return ir.binary(Opcode.SUB, ir.binary(Opcode.ADD, first, second), inner.operand(1));
        }
        if (!(inner.operand(1) instanceof Constant.Int first)) {
            return null;
        }
        Value base = inner.operand(0);
        Type.Int type = first.type();
        if (inner.is(root.opcode()) && root.opcode().commutes()) {
            return ir.binary(root.opcode(), base, ir.binary(root.opcode(), first, second));
        } else if (root.is(Opcode.AND) && inner.is(Opcode.ADD) && changesNoBitOf(first, second)) {
            return ir.binary(Opcode.AND, base, second);
        } else if (second.unsigned() >>> 6 != 0 || second.value() >= type.bits()) {
            return null;
        } else if (root.is(Opcode.LSHR) && inner.is(Opcode.AND)) {
            return ((SetBits.of(base) & ~first.value()) >>> second.value()) == 0
                    ? ir.binary(Opcode.LSHR, base, second)
                    : null;
        } else if (first.unsigned() >>> 6 != 0 || first.value() >= type.bits()) {
            return null;
        }
        return shifts(inner, first, second);
    }

    private @Nullable Value shifts(Instruction inner, Constant.Int first, Constant.Int second) {
        Type.Int type = first.type();
        Value base = inner.operand(0);
        long total = first.value() + second.value();
        if (inner.is(root.opcode()) && (root.is(Opcode.SHL) || root.is(Opcode.LSHR) || root.is(Opcode.ASHR))) {
            return total < type.bits() ? ir.binary(root.opcode(), base, new Constant.Int(type, total)) : null;
        } else if (first.equals(second)
                && ((root.is(Opcode.SHL) && inner.is(Opcode.LSHR)) || (root.is(Opcode.LSHR) && inner.is(Opcode.SHL)))) {
            return ir.binary(Opcode.AND, base, ir.binary(root.opcode(), new Constant.Int(type, -1), second));
        }
        return null;
    }

    private static boolean changesNoBitOf(Constant.Int addend, Constant.Int mask) {
        return Long.compareUnsigned(Long.lowestOneBit(addend.unsigned()), mask.unsigned()) > 0;
    }

    /** Whether the value is a loop's next counter. To reach past it would keep the old counter alive beside it. */
    static boolean isIncrement(Instruction value) {
        return value.operand(0) instanceof Instruction phi
                && phi.is(Opcode.PHI)
                && phi.operands().contains(value);
    }

    private @Nullable Value sum(Value left, Value right) {
        if (left instanceof Instruction inner
                && inner.is(Opcode.SUB)
                && inner.operand(1).equals(right)) {
            return inner.operand(0);
        } else if (right instanceof Instruction inner
                && inner.is(Opcode.SUB)
                && inner.operand(1).equals(left)) {
            return inner.operand(0);
        } else if (right instanceof Instruction inner && inner.is(Opcode.SUB) && isZero(inner.operand(0))) {
            return ir.binary(Opcode.SUB, left, inner.operand(1));
        }
        return null;
    }

    private @Nullable Value difference(Value left, Value right) {
        if (left instanceof Instruction inner
                && inner.is(Opcode.ADD)
                && inner.operands().contains(right)) {
            return inner.operand(inner.operand(0).equals(right) ? 1 : 0);
        } else if (right instanceof Instruction inner
                && inner.is(Opcode.SUB)
                && inner.operand(0).equals(left)) {
            return inner.operand(1);
        } else if (isZero(left) && right instanceof Instruction inner) {
            return negation(inner);
        } else if (right instanceof Instruction inner
                && inner.is(Opcode.AND)
                && inner.operand(0).equals(left)
                && inner.operand(1) instanceof Constant.Int mask) {
            return ir.binary(Opcode.AND, left, new Constant.Int(mask.type(), ~mask.value()));
        } else if (right instanceof Instruction inner
                && inner.is(Opcode.ADD)
                && left instanceof Constant.Int
                && inner.operand(1) instanceof Constant.Int addend
                && !isIncrement(inner)) {
            return ir.binary(Opcode.SUB, ir.binary(Opcode.SUB, left, addend), inner.operand(0));
        }
        return null;
    }

    /** {@code -(a - b)} is {@code b - a}, where {@code a} may be a pointer. */
    private @Nullable Value negation(Instruction value) {
        if (value.is(Opcode.SUB)) {
            return ir.binary(Opcode.SUB, value.operand(1), value.operand(0));
        }
        return value.is(Opcode.PTRTOINT)
                        && value.type().equals(Type.I32)
                        && value.operand(0) instanceof Instruction pointer
                        && Offsets.isInBytes(pointer)
                        && pointer.operand(1) instanceof Instruction back
                        && back.is(Opcode.SUB)
                        && isZero(back.operand(0))
                ? ir.binary(Opcode.SUB, back.operand(1), ir.address(pointer.operand(0)))
                : null;
    }

    private @Nullable Value compare(Comparison comparison, Value left, Value right) {
        if (left instanceof Constant.Int || left.equals(right)) {
            return left.equals(right)
                    ? ir.compare(comparison, Constant.i32(0), Constant.i32(0))
                    : right instanceof Constant.Int
                            ? ir.compare(comparison, left, right)
                            : ir.compare(comparison.swapped(), right, left);
        }
        boolean isEquality = comparison == Comparison.EQ || comparison == Comparison.NE;
        return isEquality && left instanceof Instruction inner && right instanceof Constant.Int constant
                ? equality(comparison, inner, constant)
                : null;
    }

    private @Nullable Value equality(Comparison comparison, Instruction inner, Constant.Int constant) {
        if (inner.is(Opcode.ADD) && inner.operand(1) instanceof Constant.Int addend && !isIncrement(inner)) {
            return ir.compare(comparison, inner.operand(0), ir.binary(Opcode.SUB, constant, addend));
        } else if (isZero(constant)
                && inner.is(Opcode.ZEXT)
                && inner.operand(0).type().equals(Type.I1)) {
            return ir.binary(
                    Opcode.XOR, inner.operand(0), comparison == Comparison.EQ ? Constant.TRUE : Constant.FALSE);
        }
        return isZero(constant) && (inner.is(Opcode.SUB) || inner.is(Opcode.XOR))
                ? ir.compare(comparison, inner.operand(0), inner.operand(1))
                : null;
    }

    private @Nullable Value select(Value condition, Value ifTrue, Value ifFalse) {
        if (condition instanceof Constant.Int) {
            return ir.select(condition, ifTrue, ifFalse);
        } else if (ifTrue.equals(ifFalse) || ifFalse instanceof Constant.Poison) {
            return ifTrue;
        } else if (ifTrue instanceof Constant.Poison) {
            return ifFalse;
        } else if (condition instanceof Instruction not
                && not.is(Opcode.XOR)
                && not.operand(1).equals(Constant.TRUE)) {
            return ir.select(not.operand(0), ifFalse, ifTrue);
        }
        return null;
    }

    private @Nullable Value cast(Value value) {
        if (value instanceof Constant.Int number && root.type() instanceof Type.Int type && type.bits() <= Long.SIZE) {
            return new Constant.Int(type, root.is(Opcode.SEXT) ? number.value() : number.unsigned());
        } else if (value.type().equals(root.type())) {
            return value;
        } else if (root.is(Opcode.INTTOPTR)
                && value instanceof Instruction sum
                && sum.is(Opcode.ADD)
                && sum.type().equals(Type.I32)
                && sum.operand(1) instanceof Constant.Int bytes
                && !isIncrement(sum)) {
            return ir.offset(ir.cast(Opcode.INTTOPTR, sum.operand(0), root.type()), bytes);
        } else if (value instanceof Instruction inner
                && inner.opcode().kind() == Opcode.Kind.CAST
                && inner.operand(0).type().equals(root.type())) {
            boolean undoes =
                    switch (root.opcode()) {
                        case BITCAST -> inner.is(Opcode.BITCAST);
                        case TRUNC -> inner.is(Opcode.ZEXT) || inner.is(Opcode.SEXT);
                        case PTRTOINT ->
                            inner.is(Opcode.INTTOPTR) && root.type().equals(Type.I32);
                        case INTTOPTR ->
                            inner.is(Opcode.PTRTOINT) && inner.type().equals(Type.I32);
                        default -> false;
                    };
            return undoes ? inner.operand(0) : null;
        }
        return null;
    }

    private static boolean isZero(Value value) {
        return value instanceof Constant.Int number && number.value() == 0;
    }
}
