package hvx.codegen.packet;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.core.isa.Form;
import hvx.core.isa.Guard;
import hvx.core.isa.Operand;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The forms that do a jump and something else in one word. They are for ops with physical registers. */
public final class Jumps {
    private Jumps() {}

    /** {@code p0 = cmp.eq(r1,#2); if (p0.new) jump}, from the compare and a jump on its new result. */
    static Optional<Op> compound(Op compare, Op jump) {
        String predicate = compare.defs().get(0).toString();
        return test(compare, "Rs")
                .flatMap(test -> build(
                        predicate + " = " + test + "; " + shortened(jump).replace("Pu", predicate), compare, jump));
    }

    /** {@code if (cmp.eq(r1.new,#2)) jump}, for a compare of a value that the jump's packet makes. */
    public static Optional<Op> onNewValue(Op compare, Op jump) {
        return test(compare, "Ns.new").flatMap(test -> build(shortened(jump).replace("Pu.new", test), compare, jump));
    }

    /** A return under the guard of a jump to it. */
    public static Optional<Op> returning(Op jump, Op plainReturn) {
        if (jump.is(Forms.JUMP)) {
            return Optional.of(plainReturn);
        }
        if (!jump.form().parts().isEmpty() || !(jump.form().guard().orElse(null) instanceof Guard.Predicate guard)) {
            return Optional.empty();
        }
        String condition = "if (" + (guard.negated() ? "!" : "") + "%s"
                + (guard.predicate().isNew() ? ".new) " : ") ");
        String hint = jump.form().syntax().contains(":t ") ? ":t" : ":nt";
        List<Arg> args = new ArrayList<>(List.of(jump.arg(guard.predicate())));
        plainReturn.form().operands().forEach(operand -> args.add(plainReturn.arg(operand)));
        String syntax = plainReturn.form().operation().equals("jump")
                ? condition.formatted("Pu") + "jumpr" + hint + " Rs"
                : condition.formatted("Pv") + "Rdd = dealloc_return(Rs)"
                        + (guard.predicate().isNew() ? hint : "") + ":raw";
        return Forms.find(syntax).map(form -> plainReturn.replacedBy(form, args.toArray(Arg[]::new)));
    }

    /** Whether the jump is to a label, on the new value of the compare's result. */
    public static boolean tests(Op jump, Op compare) {
        return jump.form().isBranch()
                && jump.form().operands().size() == 2
                && jump.form().operands().get(0).isNew()
                && jump.arg(1) instanceof Arg.Label
                && compare.defs().equals(List.of(jump.arg(0)));
    }

    private static String shortened(Op jump) {
        return jump.form().syntax().replace("r15:2", "r9:2");
    }

    private static Optional<String> test(Op compare, String left) {
        String name =
                switch (compare.form().operation()) {
                    case "C2_cmpeq", "C2_cmpeqi" -> "cmp.eq";
                    case "C2_cmpgt", "C2_cmpgti" -> "cmp.gt";
                    case "C2_cmpgtu", "C2_cmpgtui" -> "cmp.gtu";
                    default -> "";
                };
        return name.isEmpty()
                ? Optional.empty()
                : Optional.of(name + "(" + left + (compare.arg(2) instanceof Reg ? ",Rt)" : ",#U5)"));
    }

    private static Optional<Op> build(String syntax, Op compare, Op jump) {
        return Forms.find(syntax)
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
