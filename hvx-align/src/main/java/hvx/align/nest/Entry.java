package hvx.align.nest;

import hvx.core.analysis.Guards;
import hvx.core.analysis.Linear;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import hvx.core.loop.FirstIteration;
import hvx.core.transform.Edges;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/** The place just ahead of a nest, where a new version of it is set up and chosen. */
public record Entry(Nest nest, Builder ir, FirstIteration first, Guards guards) {
    /** Gives the nest a block of its own to be entered from. */
    public static Entry open(Nest nest) {
        Block header = nest.header();
        ListIterable<Block> entrances =
                header.phis().getFirst().blocks().reject(nest::contains).distinct();
        return before(Edges.gather(entrances, header).terminator(), nest);
    }

    /** For a nest that only this branch enters. */
    public static Entry before(Instruction branch, Nest nest) {
        Builder ir = Builder.before(branch).onBehalfOf(nest.latch().terminator());
        return new Entry(
                nest,
                ir,
                nest.firstIteration(ir),
                new Guards(branch.block().function().controlFlow()));
    }

    public Value trips(Loop<Block> level) {
        return nest.emitTrips(level, ir, first, guards);
    }

    /** Emits a sum of symbols, such as a step. */
    public Value emit(Linear sum) {
        return Nest.emit(sum, ir, first);
    }

    /** What a word or pointer that has a step will be in this iteration. */
    public Value valueIn(Value iteration, Value value, Builder there) {
        return Nest.advanced(
                first.value(value), there.mul(iteration, emit(nest.step(value).orElseThrow())), there);
    }

    public Builder newBlock(String name) {
        return named("hvx." + name);
    }

    /** For the copy of a block, which remarks should call by the same name. */
    public Builder newBlockLike(Block original) {
        return named(original.name());
    }

    private Builder named(String name) {
        Block block = new Block(nest.header().function(), name);
        block.function().insertBefore(nest.header(), block);
        return Builder.atEndOf(block, nest.latch().terminator());
    }

    /** Leads the end of the new version to the nest's exit, given its last value of each that is read afterward. */
    public void leave(Builder end, UnaryOperator<Value> last) {
        Block joint = Edges.gather(Lists.fixedSize.of(nest.latch()), nest.exit());
        for (Instruction value : nest.instructions().select(nest::isReadAfterward)) {
            ListIterable<Instruction> readers = value.users().reject(nest::defines);
            Instruction merged = Builder.atEndOf(joint, value).phi(value.type());
            readers.each(reader -> reader.setOperand(reader.operands().indexOf(value), merged));
            merged.addIncoming(value, nest.latch());
            merged.addIncoming(last.apply(value), end.block());
        }
        end.jump(joint);
    }

    /** Enters the new version if the condition holds, and else the nest as it was. Nothing more can be set up then. */
    public void close(Value condition, Block version) {
        Instruction jump = ir.block().terminator();
        ir.branch(condition, version, nest.header());
        jump.erase();
    }
}
