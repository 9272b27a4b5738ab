package hvx.align.recast;

import hvx.align.nest.Entry;
import hvx.align.nest.Nest;
import hvx.align.nest.NestCopy;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** A loop that does some of a nest's iterations, so many in each trip. */
record Stretch(Entry entry, Instruction index, ListIterable<NestCopy> iterations, Builder exit) {
    /**
     * Ends the block with a jump to the loop, which runs at least once.
     *
     * @param starts gives the first value of each phi of the nest's header
     */
    static Stretch emit(Entry entry, Builder from, UnaryOperator<Value> starts, Value trips, int together) {
        Nest nest = entry.nest();
        Builder head = entry.newBlockLike(nest.header());
        from.jump(head.block());
        Instruction index = head.phi(Type.I32);
        MutableList<NestCopy> iterations = Lists.mutable.of(new NestCopy(
                entry, head, phi -> head.onBehalfOf((Instruction) phi).phi(phi.type()), together == 1));
        while (iterations.size() < together) {
            NestCopy previous = iterations.getLast();
            iterations.add(
                    new NestCopy(entry, previous.end(), phi -> previous.value(nest.next((Instruction) phi)), false));
        }
        Stretch stretch = new Stretch(entry, index, iterations, entry.newBlock("stretched"));
        Builder end = iterations.getLast().end();
        for (Instruction phi : nest.header().phis()) {
            iterations.getFirst().of(phi).addIncoming(starts.apply(phi), from.block());
            iterations.getFirst().of(phi).addIncoming(stretch.after(phi), end.block());
        }
        close(index, trips, from.block(), end, stretch.exit.block())
                .setAttachments(nest.latch().terminator().attachments());
        return stretch;
    }

    /** The value of a phi of the header in the iteration that follows. */
    Value after(Value phi) {
        return iterations.getLast().value(entry.nest().next((Instruction) phi));
    }

    /** Leaves the remaining iterations, at least one, to the nest itself. */
    void resume() {
        entry.nest().header().phis().each(phi -> phi.addIncoming(after(phi), exit.block()));
        exit.jump(entry.nest().header());
    }

    /** Makes a phi count the trips of its loop from zero, and ends the latch. */
    static Instruction close(Instruction counter, Value trips, Block from, Builder latch, Block exit) {
        Instruction next = (Instruction) latch.add(counter, 1);
        next.setFlags(Sets.immutable.of(Flag.NUW));
        counter.addIncoming(Constant.i32(0), from);
        counter.addIncoming(next, latch.block());
        return latch.branch(latch.compare(Comparison.NE, next, trips), counter.block(), exit);
    }
}
