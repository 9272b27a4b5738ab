package hvx.align.shield;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.core.analysis.Analyses;
import hvx.core.analysis.Effect;
import hvx.core.analysis.LinearTerm;
import hvx.core.emit.LoopHints;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Instruction;
import java.util.OptionalInt;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.multimap.list.MutableListMultimap;
import org.eclipse.collections.impl.factory.Multimaps;

/**
 * Keeps {@code llc} from pipelining a vector loop in which one iteration may touch what another stores. Its pipeliner
 * misses some such dependences, and then starts a load before the store that feeds it.
 */
final class LoopOrder {
    /** A loop with more accesses than this is not looked into. */
    private static final int MOST_ACCESSES = 128;

    private final AddressInfo info;
    private final Analyses analyses;

    LoopOrder(AddressInfo info) {
        this.info = info;
        this.analyses = info.analyses();
    }

    void keep(AccessForms forms) {
        MutableListMultimap<Loop<Block>, Instruction> accesses = Multimaps.mutable.list.empty();
        for (Instruction access : analyses.function().instructions().select(forms::accessesMemory)) {
            Loop<Block> loop = analyses.loops().around(access.block());
            // LLVM may unroll an inner loop away.
            for (; loop != null; loop = loop.parent()) {
                accesses.put(loop, access);
            }
        }
        for (Loop<Block> loop : analyses.loops().all()) {
            ListIterable<Instruction> inside = accesses.get(loop);
            if (inside.anySatisfy(forms::accessesVector) && carriesMemory(loop, inside)) {
                LoopHints.forbidPipelining(analyses.flow()
                        .predecessors(loop.header())
                        .select(from -> analyses.loops().contains(loop, from))
                        .collect(Block::terminator));
            }
        }
    }

    private boolean carriesMemory(Loop<Block> loop, ListIterable<Instruction> accesses) {
        return accesses.size() > MOST_ACCESSES
                || accesses.select(access -> Effect.of(access) != Effect.READ)
                        .anySatisfy(write -> accesses.anySatisfy(other -> mayMeet(loop, write, other)));
    }

    private boolean mayMeet(Loop<Block> loop, Instruction write, Instruction other) {
        if (write.equals(other)) {
            return Effect.of(write) == Effect.BARRIER;
        }
        Access first = info.access(write).orElse(null);
        Access second = info.access(other).orElse(null);
        if (first != null
                && second != null
                && first.address().symbolic().equals(second.address().symbolic())) {
            OptionalInt step = first.address().step(loop).asConstant();
            return step.isEmpty()
                    || !first.address().terms().allSatisfy(term -> movesOnlyByItsStep(term, loop))
                    || first.span().hull(second.span()).length() > Math.abs((long) step.getAsInt());
        }
        return !analyses.aliasing().areApartThroughout(loop, write, other);
    }

    private boolean movesOnlyByItsStep(LinearTerm term, Loop<Block> loop) {
        if (term instanceof LinearTerm.Symbol symbol) {
            return !(symbol.value() instanceof Instruction value
                    && analyses.loops().contains(loop, value.block()));
        }
        return loop.isInnermost();
    }
}
