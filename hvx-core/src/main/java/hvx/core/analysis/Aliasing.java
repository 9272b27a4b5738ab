package hvx.core.analysis;

import hvx.core.graph.ControlFlow;
import hvx.core.graph.Loop;
import hvx.core.graph.Loops;
import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.MetadataTable;
import hvx.core.ir.Value;
import java.util.Optional;
import org.eclipse.collections.api.block.predicate.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.multimap.list.MutableListMultimap;
import org.eclipse.collections.impl.factory.Multimaps;

/**
 * Tells whether two instructions, of which one writes, keep to different objects: by {@code noalias} arguments, allocas,
 * globals and alias scopes. Accesses to one object are told apart by their {@link Linear} distance instead.
 */
public final class Aliasing {
    private final Provenance provenance;
    private final MetadataTable metadata;
    private final Loops<Block> loops;
    private final MutableMap<String, ListIterable<String>> references = Maps.mutable.empty();
    private final MutableListMultimap<String, Instruction> declarations = Multimaps.mutable.list.empty();

    public Aliasing(Function function, ControlFlow<Block> flow) {
        this.provenance = new Provenance(flow);
        this.metadata = function.module().metadata();
        this.loops = flow.loops();
        for (Instruction instruction : function.instructions()) {
            if (instruction.calls(Intrinsic.EXPERIMENTAL_NOALIAS_SCOPE_DECL)
                    && instruction.operand(0) instanceof Value.Metadata list) {
                references(list.pieces().makeString("").replace("metadata", "").strip())
                        .each(scope -> declarations.put(scope, instruction));
            }
        }
    }

    /** For two instructions that run with no back edge between them. */
    public boolean areApart(Instruction first, Instruction second) {
        return areApart(first, second, scope -> true);
    }

    /** For any two iterations of the loop. A scope that is declared inside it holds within one iteration only. */
    public boolean areApartThroughout(Loop<Block> loop, Instruction first, Instruction second) {
        return areApart(
                first, second, scope -> declarations.get(scope).noneSatisfy(at -> loops.contains(loop, at.block())));
    }

    /** For two instructions, whatever runs between them. */
    public boolean areAlwaysApart(Instruction first, Instruction second) {
        return areApart(first, second, scope -> !declarations.containsKey(scope));
    }

    private boolean areApart(Instruction first, Instruction second, Predicate<String> holds) {
        if (Effect.of(first) == Effect.BARRIER || Effect.of(second) == Effect.BARRIER) {
            return false;
        }
        ListIterable<Value> others = Effect.pointers(second);
        return Effect.pointers(first).allSatisfy(one -> others.allSatisfy(other -> provenance.areApart(one, other)))
                || excludes(first, second, holds)
                || excludes(second, first, holds);
    }

    /** Whether, in some domain, the first is declared apart from every scope that the second belongs to. */
    private boolean excludes(Instruction first, Instruction second, Predicate<String> holds) {
        ListIterable<String> excluded = scopes(first.attachment("noalias"));
        return excluded.notEmpty()
                && scopes(second.attachment("alias.scope"))
                        .groupBy(this::domain)
                        .multiValuesView()
                        .anySatisfy(
                                scopes -> scopes.allSatisfy(scope -> excluded.contains(scope) && holds.accept(scope)));
    }

    private ListIterable<String> scopes(Optional<String> list) {
        return list.map(this::references).orElse(Lists.immutable.empty());
    }

    private String domain(String scope) {
        return references(scope).detectIfNone(node -> !node.equals(scope), () -> scope);
    }

    private ListIterable<String> references(String node) {
        return references.getIfAbsentPutWithKey(node, metadata::references);
    }
}
