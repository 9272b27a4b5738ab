package hvx.codegen.select;

import hvx.codegen.mir.Reg;
import hvx.codegen.select.value.Selection;
import hvx.core.api.Target;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.rules.Match;
import hvx.core.rules.Mnemonic;
import hvx.core.rules.Operation;
import hvx.core.rules.RuleContext;
import hvx.core.rules.RuleSet;
import java.util.Optional;

/**
 * Selects the operations that compute a value from values, by the {@code .rules} files beside this class.
 *
 * <pre>
 * add.i32(a, shl(b, #n)) | S2_addasl_rrri(a, b, n)
 * </pre>
 *
 * The table has the last word: a rule applies only if the target has its instructions and its immediates fit them.
 */
final class ScalarRules extends RuleContext {
    private final Selection selection;
    private final RuleSet rules;

    ScalarRules(Selection selection, Target target, RuleSet rules) {
        super(target);
        this.selection = selection;
        this.rules = rules;
    }

    /** Emits code for the operation by the first rule that applies. */
    Optional<Reg> select(Operation operation) {
        Match match = rules.match(
                operation, selection.origin(), this, found -> new Replacement(selection, found).isPossible());
        return match == null ? Optional.empty() : Optional.of(new Replacement(selection, match).emit());
    }

    Optional<Reg> select(Instruction instruction) {
        return select(operation(instruction));
    }

    /** Pointers count as {@code i32}, and a vector is none of the types that these rules name. */
    @Override
    public Operation operation(Instruction instruction) {
        Operation plain = Operation.of(instruction);
        Mnemonic mnemonic = instruction.is(Opcode.GETELEMENTPTR) ? Mnemonic.of(Opcode.ADD) : plain.mnemonic();
        return new Operation(mnemonic, seen(plain.source()), seen(plain.result()), plain.flags(), plain.operands());
    }

    private static Type seen(Type type) {
        return type instanceof Type.Pointer ? Type.I32 : type instanceof Type.Vector ? Type.Special.VOID : type;
    }

    /** Absorbing must not repeat work, nor draw it into a loop. Extensions, negations and masks cost nothing to repeat. */
    @Override
    protected boolean absorbs(Instruction inner, Instruction user) {
        if (inner.is(Opcode.ZEXT)
                || inner.is(Opcode.SEXT)
                || (inner.is(Opcode.SUB) && inner.operand(0).equals(Constant.i32(0)))) {
            return true;
        }
        boolean isMaskOfOffset = user.is(Opcode.CALL) && user.type() instanceof Type.Vector && inner.is(Opcode.AND);
        return isMaskOfOffset || (inner.block().equals(user.block()) && inner.hasOneUse());
    }
}
