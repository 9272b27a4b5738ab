package hvx.align.nest;

import hvx.align.address.Span;
import hvx.core.analysis.AccessOrder;
import hvx.core.analysis.Effect;
import hvx.core.analysis.Linear;
import hvx.core.ir.Block;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;

/**
 * A scalar load or store of a nest.
 *
 * @param instruction the access, or a phi that holds what it loaded some iterations ago
 * @param offset how far from the pointer it lies
 */
public record Reference(
        Instruction instruction, Instruction access, Value pointer, int offset, Linear address, int size) {
    /** In the order of the nest. */
    public static ListIterable<Reference> all(Nest nest) {
        MutableMap<Value, Reference> found = Maps.mutable.empty();
        for (Instruction access : nest.instructions().select(AccessOrder::isPlain)) {
            Value pointer = Effect.pointers(access).getOnly();
            found.put(access, new Reference(access, access, pointer, 0, nest.sum(pointer), (int)
                    AccessOrder.size(access)));
        }
        MutableList<Instruction> phis = nest.header().phis();
        boolean grew = nest.loop().isInnermost();
        while (grew) {
            int before = found.size();
            for (Instruction phi : phis.reject(found::containsKey)) {
                Optional.ofNullable(found.get(nest.next(phi)))
                        .flatMap(load -> load.heldBy(phi, nest))
                        .ifPresent(earlier -> found.put(phi, earlier));
            }
            grew = found.size() > before;
        }
        return nest.instructions().collectIf(found::containsKey, found::get);
    }

    public boolean isStore() {
        return access.is(Opcode.STORE);
    }

    public Reference movedBy(Linear distance) {
        return new Reference(instruction, access, pointer, offset, address.plus(distance), size);
    }

    public Type type() {
        return access.accessedType();
    }

    /** Its bytes, counted from the symbolic part of its address. */
    public Span span() {
        return new Span(0, size()).plus(address.constant());
    }

    /** Whether the two can share no byte that one of them writes, in any iterations of the nest. */
    public boolean isApartFrom(Reference other, Nest nest) {
        return (!isStore() && !other.isStore())
                || nest.analyses().aliasing().areApartThroughout(nest.loop(), access, other.access);
    }

    /** clang keeps {@code a[i + 1]} in a phi for the next iteration's {@code a[i]}. Vectors do better to load it again. */
    private Optional<Reference> heldBy(Instruction phi, Nest nest) {
        int step =
                nest.analyses().evolution().constantStep(pointer(), nest.loop()).orElse(0);
        Reference earlier = new Reference(phi, access, pointer, offset - step, address.plus(-step), size);
        ListIterable<Block> entries = nest.sources(nest.header());
        boolean isSame = step != 0
                && entries.size() == 1
                && phi.incoming(entries.getOnly()) instanceof Instruction start
                && AccessOrder.isPlain(start)
                && nest.sum(start.operand(0)).equals(earlier.address.atStartOf(nest.loop()))
                && start.block().equals(entries.getOnly())
                && start.block()
                        .instructions()
                        .dropWhile(each -> !each.equals(start))
                        .withAll(nest.instructions())
                        .noneSatisfy(each -> mayOverwrite(each, nest));
        return isSame ? Optional.of(earlier) : Optional.empty();
    }

    private boolean mayOverwrite(Instruction other, Nest nest) {
        return Effect.of(other).mayWrite()
                && !nest.analyses().aliasing().areApartThroughout(nest.loop(), access, other);
    }
}
