package hvx.align.recast;

import hvx.align.nest.Entry;
import hvx.align.nest.Nest;
import hvx.align.nest.NestCopy;
import hvx.core.analysis.Effect;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.map.MutableMap;

/**
 * Makes one store of those that end every path to a block, if they have one address. Each would need a mask of its own, and a test
 * of which blocks that touches.
 */
final class JoinedStores {
    private JoinedStores() {}

    static Optional<Supplier<Tryout>> plan(Nest nest) {
        boolean applies = nest.loop().isInnermost()
                && nest.blocks()
                        .drop(1)
                        .anySatisfy(join -> canJoin(lastAccesses(nest.sources(join)), nest, value -> value));
        return applies ? Optional.of(() -> make(nest)) : Optional.empty();
    }

    private static Tryout make(Nest nest) {
        Entry entry = Entry.open(nest);
        NestCopy copy = NestCopy.enteredIf(Constant.TRUE, entry);
        MutableMap<Value, Value> originals = Maps.mutable.empty();
        nest.instructions().each(each -> originals.put(copy.value(each), each));
        for (Block join : nest.blocks().drop(1)) {
            ListIterable<Block> sources = nest.sources(join).collect(copy::of);
            while (canJoin(lastAccesses(sources), nest, value -> originals.getOrDefault(value, value))) {
                ListIterable<Instruction> stores = lastAccesses(sources);
                Value pointer = originals.getOrDefault(
                        stores.getFirst().operand(1), stores.getFirst().operand(1));
                originals.put(join(stores, pointer, join, nest, copy), pointer);
            }
        }
        return Tryout.of(entry, copy.header());
    }

    /** That of each block, or its branch if it has none or another way on. */
    private static ListIterable<Instruction> lastAccesses(ListIterable<Block> blocks) {
        return blocks.collect(block -> block.instructions()
                .toReversed()
                .detectOptional(each ->
                        Effect.of(each).touchesMemory() && block.successors().size() == 1)
                .orElse(block.terminator()));
    }

    private static boolean canJoin(ListIterable<Instruction> stores, Nest nest, UnaryOperator<Value> original) {
        Instruction first = stores.getFirst();
        return stores.size() > 1
                && stores.allSatisfy(each -> each.is(Opcode.STORE)
                        && each.accessedType().equals(first.accessedType())
                        && each.detail().equals(first.detail()))
                && stores.collect(each -> nest.sum(original.apply(each.operand(1))))
                                .distinct()
                                .size()
                        == 1
                && nest.isKnownOnEntry(original.apply(first.operand(1)));
    }

    /** Returns the new store's pointer. */
    private static Value join(ListIterable<Instruction> stores, Value pointer, Block join, Nest nest, NestCopy copy) {
        Instruction stored = Builder.atEndOf(copy.of(join), stores.getFirst())
                .phi(stores.getFirst().accessedType());
        stores.each(each -> stored.addIncoming(each.operand(0), each.block()));
        Builder ir = Builder.after(stored);
        Value address = again(pointer, join, nest, copy, ir);
        ir.copy(stores.getFirst(), Lists.fixedSize.of(stored, address));
        stores.each(Instruction::erase);
        return address;
    }

    /** Computes in the copy of a block what the paths to it computed each for itself, without one path's promises. */
    private static Value again(Value value, Block join, Nest nest, NestCopy copy, Builder ir) {
        return value instanceof Instruction each
                        && nest.defines(each)
                        && !nest.analyses().dominators().dominates(each.block(), join)
                ? ir.folded(
                        each.opcode(),
                        each.type(),
                        each.detail(),
                        each.operands()
                                .collect(operand -> again(operand, join, nest, copy, ir))
                                .toArray(new Value[0]))
                : copy.value(value);
    }
}
