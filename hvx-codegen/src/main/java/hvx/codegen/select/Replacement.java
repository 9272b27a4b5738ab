package hvx.codegen.select;

import static java.util.Objects.requireNonNull;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Reg;
import hvx.codegen.select.value.Selection;
import hvx.core.ir.Local;
import hvx.core.ir.Numbers;
import hvx.core.ir.Type;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.rules.Match;
import hvx.core.rules.Mnemonic;
import hvx.core.rules.Term;
import java.math.BigInteger;
import java.util.IdentityHashMap;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** The right side of a scalar rule, for one match. */
final class Replacement {
    private final Selection selection;
    private final Match match;
    /** An instruction or a call is emitted once, however often its results are named. */
    private final IdentityHashMap<Term, List<Reg>> emitted = new IdentityHashMap<>();

    Replacement(Selection selection, Match match) {
        this.selection = selection;
        this.match = match;
    }

    boolean isPossible() {
        return match.rule().instructions().allSatisfy(instruction -> {
            Form form = form(instruction);
            return selection.has(form)
                    && !needsCopyFirst(form, instruction.arguments())
                    && instruction.arguments().corresponds(Lists.mutable.withAll(form.arguments()), this::fits);
        });
    }

    Reg emit() {
        return reg(match.rule().replacement());
    }

    /** Whether the form would overwrite its only input, which is needed again. Two plain instructions are then no slower. */
    private boolean needsCopyFirst(Form form, ListIterable<Term> arguments) {
        List<Operand> registers = form.arguments().stream()
                .filter(operand -> operand.kind().isRegister())
                .toList();
        return registers.size() == 1
                && registers.get(0).role() == Operand.Role.READ_WRITE
                && match.find(arguments.get(form.arguments().indexOf(registers.get(0)))) instanceof Local input
                && !input.hasOneUse();
    }

    /** In a loop, a constant that is too wide is better kept in a register than extended each time round. */
    private boolean fits(Term term, Operand operand) {
        if (operand.kind().isRegister()) {
            return true;
        }
        BigInteger value = requireNonNull(match.evaluate(term));
        return value.bitLength() < Integer.SIZE
                && (operand.accepts(value.intValue()) || (operand.field().extendable() && !selection.isInLoop()));
    }

    private Arg argument(Term term, Operand operand) {
        if (!operand.kind().isRegister()) {
            return Arg.imm(requireNonNull(match.evaluate(term)).intValue());
        }
        return reg(term, operand.kind() == Operand.Kind.SCALAR_PAIR ? Type.I64 : Type.I32);
    }

    private Reg reg(Term term) {
        return reg(term, Type.I32);
    }

    private Reg reg(Term term, Type ofConstant) {
        if (term instanceof Term.Variable) {
            return selection.reg(requireNonNull(match.find(term)));
        } else if (term.isConstant()) {
            return selection.reg(Numbers.of(ofConstant, requireNonNull(match.evaluate(term))));
        } else if (term instanceof Term.Apply apply && apply.mnemonic().variant() instanceof Mnemonic.Helper helper) {
            Term whole = term.arguments().getOnly();
            return helper == Mnemonic.Helper.SECOND
                    ? results(whole).get(1)
                    : half(whole, helper == Mnemonic.Helper.LOW ? 0 : 1);
        }
        return results(term).get(0);
    }

    private Reg half(Term whole, int index) {
        BigInteger number = match.evaluate(whole);
        if (number != null) {
            return selection.reg(Numbers.of(Type.I32, number.shiftRight(Integer.SIZE * index)));
        }
        Reg pair = reg(whole);
        if (pair.units() != 2) {
            throw selection.refusal("its operand is not a pair");
        }
        return pair.part(index);
    }

    private List<Reg> results(Term term) {
        List<Reg> results = emitted.get(term);
        if (results == null) {
            MutableList<Term> arguments = term.arguments().toList();
            if (term instanceof Term.Routine routine) {
                results = List.of(new Calls(selection).library(routine.name(), arguments.collect(this::reg)));
            } else {
                Form form = form((Term.Apply) term);
                results = selection.apply(
                        form,
                        arguments.collectWithIndex(
                                (each, index) -> argument(each, form.arguments().get(index))));
            }
            emitted.put(term, results);
        }
        return results;
    }

    private static Form form(Term.Apply instruction) {
        return ((HexagonOp) instruction.mnemonic().variant()).form();
    }
}
