package hvx.core.transform;

import hvx.core.analysis.Guards;
import hvx.core.api.Target;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Folding;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.meaning.Interval;
import hvx.core.rules.Match;
import hvx.core.rules.Operation;
import hvx.core.rules.Rewriter;
import hvx.core.rules.RuleContext;
import hvx.core.rules.RuleSet;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** Rewrites one operation as a simpler one, by the constant folder and then by {@code algebra.rules}. */
final class Algebra extends RuleContext {
    private static final RuleSet RULES = RuleSet.beside(Algebra.class, "algebra");

    private final Guards guards;

    /** None of the rules depends on the target. */
    Algebra(Guards guards) {
        super(Target.DEFAULT);
        this.guards = guards;
    }

    /** A value that can stand for the instruction, or null. Whatever it needs is added just before the instruction. */
    @Nullable
    Value simplify(Instruction root) {
        if (root.is(Opcode.PHI)) {
            return soleIncoming(root);
        } else if (root.is(Opcode.GETELEMENTPTR)) {
            return root.type() instanceof Type.Pointer ? Offsets.simplify(root) : null;
        } else if (root.is(Opcode.SELECT) && root.operands().drop(1).anySatisfy(Constant.Poison.class::isInstance)) {
            return root.operand(root.operand(2) instanceof Constant.Poison ? 1 : 2);
        }
        boolean isArithmetic = root.is(Opcode.ICMP) || root.opcode().kind() == Opcode.Kind.BINARY;
        if (isArithmetic && !(root.type() instanceof Type.Int)) {
            // Vector selection wants arithmetic as it was written.
            return null;
        } else if (root.type() instanceof Type.Int
                || root.is(Opcode.SELECT)
                || root.callsHexagon()
                || root.is(Opcode.CALL)
                || root.opcode().kind() == Opcode.Kind.CAST) {
            Value folded = Folding.fold(root);
            if (folded != null) {
                return folded;
            }
        }
        if (isArithmetic && root.operand(0) instanceof Constant.Int && !(root.operand(1) instanceof Constant.Int)) {
            if (root.detail() instanceof Comparison comparison) {
                return Builder.before(root).compare(comparison.swapped(), root.operand(1), root.operand(0));
            } else if (root.opcode().commutes()) {
                return Builder.before(root).copy(root, root.operands().reverseThis());
            }
        }
        Match match = RULES.match(root, this);
        return match == null ? null : Rewriter.emit(match);
    }

    /** The value that an instruction like this one would merely pass on, if it had another first operand. */
    static @Nullable Value passedOn(Instruction like, Value first) {
        Operation original = Operation.of(like);
        Operation other = original.with(
                original.mnemonic(),
                Lists.mutable.of(first).withAll(original.operands().drop(1)));
        Match match = RULES.match(other, like, new RuleContext(Target.DEFAULT), found -> true);
        return match == null ? null : match.find(match.rule().replacement());
    }

    static @Nullable Value soleIncoming(Instruction phi) {
        MutableList<Value> others = phi.operands().reject(phi::equals);
        return others.allSatisfy(each -> each.equals(others.getFirst())) ? others.getFirst() : null;
    }

    /** Whether the value is a loop's next counter. To reach past it would keep the old counter alive beside it. */
    static boolean isIncrement(Instruction value) {
        return value.operandCount() > 0
                && value.operand(0) instanceof Instruction phi
                && phi.is(Opcode.PHI)
                && phi.operands().contains(value);
    }

    @Override
    protected boolean absorbs(Instruction inner, Instruction root) {
        return inner.opcode().kind() != Opcode.Kind.BINARY
                || !isIncrement(inner)
                || root.operands().contains(inner.operand(0));
    }

    @Override
    protected Interval unsignedAt(Value value, Instruction user) {
        return known(value).unsigned().both(guards.unsignedBounds(value, user.block()));
    }
}
