package hvx.sim.verify.trial;

import hvx.core.ir.Function;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.MutableSet;

/** Which functions a function's code takes in. */
public final class CallGraph {
    private CallGraph() {}

    /** The function, then every definition that it reaches by direct calls. */
    public static MutableList<Function> closure(Function function) {
        MutableList<Function> found = Lists.mutable.of(function);
        MutableSet<Function> seen = Sets.mutable.of(function);
        for (int next = 0; next < found.size(); next++) {
            found.get(next).instructions().each(instruction -> instruction
                    .callee()
                    .filter(callee -> !callee.isDeclaration() && seen.add(callee))
                    .ifPresent(found::add));
        }
        return found;
    }
}
