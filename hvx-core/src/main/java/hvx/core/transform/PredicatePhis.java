package hvx.core.transform;

import static java.util.Objects.requireNonNull;

import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Type;
import hvx.core.isa.HexagonOp;
import org.eclipse.collections.api.list.MutableList;

/**
 * C has no type for a vector predicate, so clang holds one in a vector. Where branches meet with such vectors only to
 * test them again, this merges the predicates instead.
 *
 * <pre>
 * vandvrt(phi [vandqrt(q, -1)], [vandqrt(r, -1)], -1)     becomes     phi [q], [r]
 * </pre>
 */
public final class PredicatePhis {
    private PredicatePhis() {}

    public static void run(Function function) {
        for (Block block : function.controlFlow().reversePostOrder()) {
            block.phis()
                    .select(phi -> phi.type() instanceof Type.Vector && phi.isUsed())
                    .each(PredicatePhis::merge);
        }
    }

    private static void merge(Instruction phi) {
        MutableList<Instruction> tests = phi.users();
        Instruction test = tests.getFirst();
        if (!tests.allSatisfy(each ->
                        each.calls(HexagonOp.V6_vandvrt) && each.operands().equals(test.operands()))
                || !phi.operands().allSatisfy(input -> Algebra.passedOn(test, input) != null)) {
            return;
        }
        Instruction merged = Builder.atEndOf(phi.block(), phi).phi(test.type());
        phi.blocks()
                .each(source ->
                        merged.addIncoming(requireNonNull(Algebra.passedOn(test, phi.incoming(source))), source));
        tests.each(each -> each.replaceUsesWith(merged));
    }
}
