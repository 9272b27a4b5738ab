package hvx.align.shield;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.core.analysis.Analyses;
import hvx.core.emit.Fences;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import org.eclipse.collections.api.RichIterable;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.multimap.list.MutableListMultimap;
import org.eclipse.collections.api.set.MutableSet;
import org.eclipse.collections.impl.factory.Multimaps;
import org.jspecify.annotations.Nullable;

/**
 * Puts a fence between a vector store and each later scalar store that may overwrite it. {@code llc} would put the two
 * in one packet, where the vector store always comes last. They may meet there from different basic blocks, iterations
 * or functions, since LLVM merges, unrolls and inlines.
 */
final class StoreOrder {
    /** With more vector stores than this since the last fence, the next scalar store gets one unseen. */
    private static final int MOST_PENDING = 64;

    private final AccessForms forms;
    private final AddressInfo info;
    private final Analyses analyses;
    private final MutableMap<Block, MutableSet<Instruction>> pendingAfter = Maps.mutable.empty();
    private final MutableListMultimap<Loop<Block>, Instruction> inLoops = Multimaps.mutable.list.empty();
    private final ListIterable<Instruction> vectorStores;

    StoreOrder(AddressInfo info, AccessForms forms) {
        this.forms = forms;
        this.info = info;
        this.analyses = info.analyses();
        ListIterable<Instruction> all = analyses.function().instructions();
        this.vectorStores = all.select(forms::storesVector);
        for (Instruction store : all.select(each -> forms.storesVector(each) || storesScalar(each))) {
            for (Loop<Block> loop = analyses.loops().around(store.block()); loop != null; loop = loop.parent()) {
                inLoops.put(loop, store);
            }
        }
    }

    void keep() {
        for (Block block : analyses.flow().reversePostOrder()) {
            MutableSet<Instruction> pending = pendingBefore(block);
            for (Instruction instruction : block.instructions()) {
                if (Fences.isFence(instruction)) {
                    pending.clear();
                } else if (overwrites(instruction, pending)) {
                    Fences.fence(Builder.before(instruction));
                    pending.clear();
                }
                if (forms.storesVector(instruction)) {
                    add(Lists.fixedSize.of(instruction), pending);
                }
            }
            pendingAfter.put(block, pending);
        }
    }

    private MutableSet<Instruction> pendingBefore(Block block) {
        Loop<Block> loop = analyses.loops().around(block);
        boolean isHeader = loop != null && loop.header().equals(block);
        ListIterable<Instruction> ofLoop = isHeader ? inLoops.get(loop) : Lists.fixedSize.empty();
        MutableSet<Instruction> pending = Sets.mutable.empty();
        for (Block from : analyses.flow().predecessors(block).select(analyses.flow()::isReachable)) {
            MutableSet<Instruction> arriving = pendingAfter.get(from);
            if (arriving == null) {
                // An edge back, from a block that is yet to be walked.
                boolean isLatch = isHeader && analyses.dominators().dominates(block, from);
                add(isLatch ? ofLoop.select(forms::storesVector) : vectorStores, pending);
            } else if (runsLessOften(from, loop) && ofLoop.anySatisfy(store -> overwrites(store, arriving))) {
                Fences.fence(Builder.before(from.terminator()));
                arriving.clear();
            } else {
                add(arriving, pending);
            }
        }
        return pending;
    }

    private boolean runsLessOften(Block entry, @Nullable Loop<Block> loop) {
        Loop<Block> around = analyses.loops().around(entry);
        return (entry.terminator().is(Opcode.BR) || entry.terminator().is(Opcode.SWITCH))
                && (around == null || around.contains(loop));
    }

    private void add(RichIterable<Instruction> stores, MutableSet<Instruction> pending) {
        for (Instruction store : stores) {
            if (pending.size() > MOST_PENDING) {
                return;
            }
            pending.add(store);
        }
    }

    private boolean overwrites(Instruction later, MutableSet<Instruction> pending) {
        return pending.notEmpty()
                && storesScalar(later)
                && (pending.size() > MOST_PENDING || !pending.allSatisfy(earlier -> areApart(earlier, later)));
    }

    private boolean storesScalar(Instruction instruction) {
        return forms.storesScalar(instruction, info.target().vectorBytes());
    }

    private boolean areApart(Instruction earlier, Instruction later) {
        if (analyses.aliasing().areAlwaysApart(earlier, later)) {
            return true;
        }
        Access first = info.access(earlier).orElse(null);
        Access second = info.access(later).orElse(null);
        return first != null
                && second != null
                && earlier.block().equals(later.block())
                && analyses.flow().predecessors(later.block()).allSatisfy(pendingAfter::containsKey)
                && analyses.loops().around(later.block()) == null
                && first.address().symbolic().equals(second.address().symbolic())
                && !first.span().overlaps(second.span());
    }
}
