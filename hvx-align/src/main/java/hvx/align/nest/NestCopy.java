package hvx.align.nest;

import static java.util.Objects.requireNonNull;

import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.map.MutableMap;

/** A copy of one iteration of a nest, without the branch at its end. */
public final class NestCopy {
    private final MutableMap<Block, Builder> places;
    private final MutableMap<Value, Value> copies = Maps.mutable.empty();
    private final Nest nest;

    /**
     * @param head takes the header's instructions
     * @param phis gives the value of each phi of the header
     * @param isAlone whether no other copy runs in the same loop, so that alias scopes of one iteration still hold
     */
    public NestCopy(Entry entry, Builder head, UnaryOperator<Value> phis, boolean isAlone) {
        nest = entry.nest();
        places = nest.blocks()
                .toMap(block -> block, block -> block.equals(nest.header()) ? head : entry.newBlockLike(block));
        nest.header().phis().each(phi -> copies.put(phi, phis.apply(phi)));
        ListIterable<Instruction> rest = nest.instructions()
                .reject(each ->
                        copies.containsKey(each) || each.equals(nest.latch().terminator()));
        boolean keepsScopes = isAlone || nest.hasLastingScopes();
        rest.each(each -> copies.put(
                each,
                each.is(Opcode.PHI) ? place(each.block()).onBehalfOf(each).phi(each.type()) : copy(each, keepsScopes)));
        for (Instruction phi : rest.select(each -> each.is(Opcode.PHI))) {
            phi.blocks().each(from -> of(phi).addIncoming(
                            value(phi.incoming(from)), place(from).block()));
        }
    }

    /** Puts a copy of the whole nest beside it, and closes the entry. */
    public static NestCopy enteredIf(Value condition, Entry entry) {
        Nest nest = entry.nest();
        Builder head = entry.newBlockLike(nest.header());
        NestCopy copy = new NestCopy(
                entry, head, phi -> head.onBehalfOf((Instruction) phi).phi(phi.type()), true);
        Builder end = entry.newBlock("copied");
        Instruction branch = nest.latch().terminator();
        Instruction latch = copy.end().copy(branch, branch.operands().collect(copy::value));
        latch.setBlocks(branch.blocks().collect(target -> nest.contains(target) ? head.block() : end.block()));
        latch.setAttachments(branch.attachments());
        copy.copies.put(branch, latch);
        for (Instruction phi : nest.header().phis()) {
            copy.of(phi).addIncoming(entry.first().value(phi), entry.ir().block());
            copy.of(phi).addIncoming(copy.value(nest.next(phi)), copy.end().block());
        }
        entry.leave(end, copy::value);
        entry.close(condition, head.block());
        return copy;
    }

    public Block header() {
        return place(nest.header()).block();
    }

    /** The end of the latch's copy. */
    public Builder end() {
        return place(nest.latch());
    }

    public Instruction of(Instruction original) {
        return (Instruction) value(original);
    }

    public Block of(Block original) {
        return place(original).block();
    }

    /** What comes from outside the nest stays as it is. */
    public Value value(Value original) {
        return copies.getOrDefault(original, original);
    }

    private Instruction copy(Instruction original, boolean keepsScopes) {
        Instruction copy =
                place(original.block()).copy(original, original.operands().collect(this::value));
        copy.setBlocks(original.blocks().collect(target -> place(target).block()));
        copy.setAttachments(original.attachments().select(each -> keepsScopes || !Nest.isScope(each)));
        return copy;
    }

    private Builder place(Block original) {
        return requireNonNull(places.get(original));
    }
}
