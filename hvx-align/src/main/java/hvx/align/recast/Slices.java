package hvx.align.recast;

import hvx.align.nest.Nest;
import hvx.core.analysis.Effect;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.set.MutableSet;

/** Follows values through an iteration of a nest. */
final class Slices {
    private Slices() {}

    /** Whether the value leads to such an instruction by way of arithmetic alone. */
    static boolean reach(Instruction value, Nest nest, Predicate<Instruction> isGoal) {
        MutableSet<Value> reached = Sets.mutable.of(value);
        for (Instruction each : nest.instructions()) {
            if (each.operands().anySatisfy(reached::contains)) {
                if (isGoal.test(each)) {
                    return true;
                }
                if (Effect.isSpeculatable(each)) {
                    reached.add(each);
                }
            }
        }
        return false;
    }
}
