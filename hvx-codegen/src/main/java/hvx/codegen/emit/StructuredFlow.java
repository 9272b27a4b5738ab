package hvx.codegen.emit;

import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import hvx.core.transform.Edges;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/** Emits code with loops and branches before one instruction, which moves on to a new block after each of those. */
public record StructuredFlow(Instruction position) {
    /** Good until the next loop or branch. */
    public Builder ir() {
        return Builder.before(position);
    }

    public void repeat(int count, Consumer<Value> body) {
        repeat(count, Lists.immutable.empty(), (index, none) -> {
            body.accept(index);
            return none;
        });
    }

    /** Runs a body for each index from zero, on the values that it last gave. One trip needs no loop. */
    public ListIterable<Value> repeat(
            int count, ListIterable<Value> initial, BiFunction<Value, ListIterable<Value>, ListIterable<Value>> body) {
        if (count <= 1) {
            return count == 0 ? initial : body.apply(Constant.i32(0), initial);
        }
        Block before = leaveBlock();
        Block header = position.block();
        Builder.atEndOf(before, position).jump(header);
        Instruction index = phi(Constant.i32(0), before);
        ListIterable<Instruction> carried = initial.collect(value -> phi(value, before));
        ListIterable<Value> results = body.apply(index, Lists.immutable.withAll(carried));
        Value next = ir().add(index, 1);
        Value again = ir().compare(Detail.Comparison.NE, next, Constant.i32(count));
        Block latch = leaveBlock();
        Builder.atEndOf(latch, position).branch(again, header, position.block());
        index.addIncoming(next, latch);
        carried.forEachWithIndex((phi, each) -> phi.addIncoming(results.get(each), latch));
        return results;
    }

    /** The values that some code gives where the condition holds, and other values where it does not. */
    public ListIterable<Value> when(
            Value condition, Supplier<ListIterable<Value>> then, ListIterable<Value> otherwise) {
        Block before = leaveBlock();
        Block first = position.block();
        Instruction branch = Builder.atEndOf(before, position).branch(condition, first, first);
        ListIterable<Value> results = then.get();
        Block last = leaveBlock();
        Builder.atEndOf(last, position).jump(position.block());
        branch.setBlocks(Lists.immutable.of(first, position.block()));
        return otherwise.collectWithIndex((value, each) -> {
            Instruction phi = phi(value, before);
            phi.addIncoming(results.get(each), last);
            return phi;
        });
    }

    private Instruction phi(Value value, Block from) {
        Instruction phi = ir().phi(value.type());
        phi.addIncoming(value, from);
        return phi;
    }

    /** Gives the block that the position stood in, which then lacks a terminator. */
    private Block leaveBlock() {
        Block left = position.block();
        Edges.splitBefore(position);
        return left;
    }
}
