package hvx.align.nest;

import static java.util.Objects.requireNonNull;

import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.map.MapIterable;
import org.eclipse.collections.api.map.MutableMap;

/** Puts a copy of a nest beside it. */
public final class NestCopy {
    private NestCopy() {}

    /** Closes the entry, and returns the copy of each instruction. */
    public static MapIterable<Value, Value> enteredIf(Value condition, Entry entry) {
        Nest nest = entry.nest();
        MutableMap<Block, Builder> places = nest.blocks().toMap(block -> block, entry::newBlockLike);
        Builder end = entry.newBlock("copied");
        MutableMap<Value, Value> copies = Maps.mutable.empty();
        UnaryOperator<Value> copied = value -> copies.getOrDefault(value, value);
        for (Instruction each : nest.instructions()) {
            Builder ir = requireNonNull(places.get(each.block())).onBehalfOf(each);
            Instruction copy = each.is(Opcode.PHI)
                    ? ir.phi(each.type())
                    : ir.copy(each, each.operands().collect(copied::apply));
            if (!each.is(Opcode.PHI)) {
                copy.setBlocks(each.blocks()
                        .collect(target -> places.getOrDefault(target, end).block()));
                copy.setAttachments(each.attachments());
            }
            copies.put(each, copy);
        }
        for (Instruction phi : nest.blocks().flatCollect(Block::phis)) {
            phi.blocks().each(from -> ((Instruction) copied.apply(phi))
                    .addIncoming(
                            copied.apply(phi.incoming(from)),
                            places.getOrDefault(from, entry.ir()).block()));
        }
        entry.leave(end, copied);
        entry.close(condition, requireNonNull(places.get(nest.header())).block());
        return copies;
    }
}
