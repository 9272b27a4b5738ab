package hvx.core.ir;

import java.util.Optional;

/** Integer operations whose result needs no instruction. */
public final class Folding {
    private Folding() {}

    public static Optional<Value> binary(Opcode opcode, Value left, Value right) {
        if (left instanceof Constant.Int first && right instanceof Constant.Int second) {
            return evaluate(opcode, first, second).map(result -> new Constant.Int(first.type(), result));
        } else if (right instanceof Constant.Int second && isIdentity(opcode, second)) {
            return Optional.of(left);
        }
        boolean commutes = opcode == Opcode.ADD || opcode == Opcode.MUL || opcode == Opcode.AND || opcode == Opcode.OR;
        return commutes && left instanceof Constant.Int first && isIdentity(opcode, first)
                ? Optional.of(right)
                : Optional.empty();
    }

    static Optional<Value> compare(Detail.Comparison comparison, Value left, Value right) {
        if (!(left instanceof Constant.Int first && right instanceof Constant.Int second)) {
            return Optional.empty();
        }
        int signed = Long.compare(first.value(), second.value());
        int unsigned = Long.compareUnsigned(first.unsigned(), second.unsigned());
        boolean holds =
                switch (comparison) {
                    case EQ -> signed == 0;
                    case NE -> signed != 0;
                    case SGT -> signed > 0;
                    case SGE -> signed >= 0;
                    case SLT -> signed < 0;
                    case SLE -> signed <= 0;
                    case UGT -> unsigned > 0;
                    case UGE -> unsigned >= 0;
                    case ULT -> unsigned < 0;
                    case ULE -> unsigned <= 0;
                    default -> throw new IllegalArgumentException(comparison + " does not compare integers");
                };
        return Optional.of(holds ? Constant.TRUE : Constant.FALSE);
    }

    private static Optional<Long> evaluate(Opcode opcode, Constant.Int left, Constant.Int right) {
        boolean shiftFits = Long.compareUnsigned(right.unsigned(), left.type().bits()) < 0;
        return Optional.ofNullable(
                switch (opcode) {
                    case ADD -> left.value() + right.value();
                    case SUB -> left.value() - right.value();
                    case MUL -> left.value() * right.value();
                    case AND -> left.value() & right.value();
                    case OR -> left.value() | right.value();
                    case XOR -> left.value() ^ right.value();
                    case SHL -> shiftFits ? left.value() << right.value() : null;
                    case LSHR -> shiftFits ? left.unsigned() >>> right.value() : null;
                    case UDIV -> right.value() == 0 ? null : Long.divideUnsigned(left.unsigned(), right.unsigned());
                    case ASHR -> shiftFits ? left.value() >> right.value() : null;
                    case UREM -> right.value() == 0 ? null : Long.remainderUnsigned(left.unsigned(), right.unsigned());
                    case SDIV -> right.value() == 0 ? null : left.value() / right.value();
                    case SREM -> right.value() == 0 ? null : left.value() % right.value();
                    default -> null;
                });
    }

    private static boolean isIdentity(Opcode opcode, Constant.Int operand) {
        return switch (opcode) {
            case ADD, SUB, OR, XOR, SHL, LSHR, ASHR -> operand.value() == 0;
            case MUL, UDIV -> operand.unsigned() == 1;
            case AND -> operand.value() == -1;
            default -> false;
        };
    }
}
