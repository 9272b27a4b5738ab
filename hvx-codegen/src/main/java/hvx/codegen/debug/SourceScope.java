package hvx.codegen.debug;

import hvx.core.ir.DebugNode;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * A function or a block of the source, at one of the places where it was inlined.
 *
 * @param call the location of that call, or {@link DebugNode#NONE} in the function's own body
 */
record SourceScope(DebugNode node, DebugNode call) {
    private static final int DEEPEST = 1000;

    /** The scope of a location, or that of a variable at one call. */
    static SourceScope of(DebugNode member, DebugNode call) {
        return new SourceScope(around(member), call);
    }

    static SourceScope of(DebugNode location) {
        return of(location, location.node("inlinedAt"));
    }

    /** A block that only changes the file is no scope. */
    static DebugNode around(DebugNode member) {
        DebugNode scope = member.node("scope");
        for (int depth = 0; depth < DEEPEST && scope.is("DILexicalBlockFile"); depth++) {
            scope = scope.node("scope");
        }
        return scope;
    }

    boolean isFunction() {
        return node.is("DISubprogram");
    }

    /** The scopes from a function's own down to this one. There are none if this is not within that function. */
    List<SourceScope> pathFrom(DebugNode function) {
        MutableList<SourceScope> path = Lists.mutable.of(this);
        for (SourceScope scope = this; !scope.isFunction() || scope.call.exists(); path.add(scope)) {
            if (path.size() > DEEPEST || !scope.node.exists()) {
                return List.of();
            }
            scope = scope.isFunction() ? of(scope.call) : of(scope.node, scope.call);
        }
        return path.getLast().node.equals(function) ? path.reverseThis() : List.of();
    }
}
