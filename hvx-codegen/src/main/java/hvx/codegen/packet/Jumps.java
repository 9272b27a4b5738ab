package hvx.codegen.packet;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.core.isa.Form;
import hvx.core.isa.Guard;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.isa.Property;
import hvx.core.isa.Unit;
import hvx.core.isa.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The forms that do a jump and something else in one word. They are for ops with physical registers. */
public final class Jumps {
    private Jumps() {}

    /** {@code p0 = cmp.eq(r1,#2); if (p0.new) jump}, from the compare and a jump on its new result. */
    static Optional<Op> compound(Op compare, Op jump) {

        return fused(HexagonOp.compound, compare, jump, form -> {
            Form test = form.parts().get(0);
            return test.is(compare.form().op())
                    && isAlike(form.parts().get(1), jump.form())
                    && compare.arg(0)
                            .equals(Reg.physical(
                                    RegClass.PREDICATE,
                                    test.results().get(0).field().fixedValue()));
        });
    }

    /** {@code if (cmp.eq(r1.new,#2)) jump}, for a compare of a value that the jump's packet makes. */
    public static Optional<Op> onNewValue(Op compare, Op jump) {
        HexagonOp test =
                switch (compare.form().op()) {
                    case C2_cmpeqi -> HexagonOp.C2_cmpeq;
                    case C2_cmpgti -> HexagonOp.C2_cmpgt;
                    case C2_cmpgtui -> HexagonOp.C2_cmpgtu;
                    default -> compare.form().op();
                };
        return fused(
                HexagonOp.jump,
                compare,
                jump,
                form -> form.unit() == Unit.J_NEW
                        && isAlike(form, jump.form())
                        && form.guard().orElse(null) instanceof Guard.Comparison guard
                        && guard.operation() == test
                        && guard.left().isNew()
                        && guard.right().kind().isRegister() == compare.arg(2) instanceof Reg);
    }

    /** A return under the guard of a jump to it. */
    public static Optional<Op> returning(Op jump, Op plainReturn) {
        if (jump.is(Forms.JUMP)) {
            return Optional.of(plainReturn);
        }
        if (!jump.form().parts().isEmpty() || !(jump.form().guard().orElse(null) instanceof Guard.Predicate guard)) {
            return Optional.empty();
        }

        List<Arg> args = new ArrayList<>(List.of(jump.arg(guard.predicate())));
        plainReturn.form().operands().forEach(operand -> args.add(plainReturn.arg(operand)));
        boolean isNew = guard.predicate().isNew();
        // A return that drops a frame takes a hint only with a new predicate.
        boolean takesHint = isNew || plainReturn.form().is(HexagonOp.jump);
        return plainReturn
                .form()
                .key()
                .with(Variant.PREDICATED)
                .with(Variant.NEGATED, guard.negated())
                .with(Variant.NEW_PREDICATE, isNew)
                .with(Variant.TAKEN, takesHint && jump.form().is(Variant.TAKEN))
                .find()
                .map(form -> plainReturn.replacedBy(form, args.toArray(Arg[]::new)));
    }

    /** Whether the jump is to a label, on the new value of the compare's result. */
    public static boolean tests(Op jump, Op compare) {
        return jump.form().isBranch()
                && jump.form().operands().size() == 2
                && jump.form().operands().get(0).isNew()
                && jump.arg(1) instanceof Arg.Label
                && compare.defs().equals(List.of(jump.arg(0)));
    }

    private static boolean isAlike(Form jump, Form other) {
        return jump.is(Variant.NEGATED) == other.is(Variant.NEGATED)
                && jump.is(Variant.TAKEN) == other.is(Variant.TAKEN);
    }

    /** The forms with any second operand come before those with a fixed one. */
    private static Optional<Op> fused(HexagonOp operation, Op compare, Op jump, Predicate<Form> suits) {
        if (!compare.form().has(Property.COMPARES)
                || !jump.form().is(Variant.NEW_PREDICATE)
                || jump.form().is(Variant.INDIRECT)) {
            return Optional.empty();
        }
        return operation.forms().stream()
                .filter(suits)
                .findFirst()
                .map(form -> jump.replacedBy(form, compare.arg(1), compare.arg(2), jump.arg(1))
                        .from(compare.origin()))
                .filter(Jumps::operandsFit);
    }

    private static boolean operandsFit(Op op) {
        Form form = op.form();
        for (Operand operand : form.operands()) {
            Arg arg = op.arg(operand);
            boolean fits = arg instanceof Reg reg
                    ? !reg.isVirtual() && operand.accepts(reg.number())
                    : arg instanceof Arg.Imm imm ? operand.accepts(imm.value()) : arg instanceof Arg.Label;
            if (!fits) {
                return false;
            }
        }
        return true;
    }
}
