package hvx.align.carry;

import hvx.align.nest.Nest;
import hvx.align.nest.Obstacle;
import hvx.align.nest.Reference;
import hvx.align.nest.Strides;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.MutableSet;

/** Finds a {@link Carrier} for each phi of a nest's header that needs one, and for each value that is read after it. */
public final class Carriers {
    private Carriers() {}

    /** Throws {@link Obstacle.Found} at a value that vectors cannot carry. */
    public static ListIterable<Carrier> find(Nest nest, Strides strides, ListIterable<Reference> references) {
        MutableList<Carrier> carriers = Lists.mutable.empty();
        MutableList<Instruction> phis = nest.header()
                .phis()
                .select(strides::varies)
                .reject(references.collect(Reference::instruction)::contains);
        for (Instruction phi : phis) {
            if (!carriers.flatCollect(Carrier::members).contains(phi)) {
                Winner.of(phi, nest).ifPresent(carriers::add);
            }
        }
        for (Instruction phi : phis.reject(carriers.flatCollect(Carrier::members)::contains)) {
            Obstacle.SCATTERED.unless(!(phi.type() instanceof Type.Pointer), phi);
            carriers.add(Optional.<Carrier>empty()
                    .or(() -> Total.of(phi, nest))
                    .or(() -> Ramp.of(phi, nest))
                    .orElseGet(() -> sliding(phi, nest, strides, references)));
        }
        ListIterable<Instruction> told = carriers.flatCollect(Carrier::results);
        for (Instruction value :
                nest.instructions().select(nest::isReadAfterward).reject(told::contains)) {
            if (!hasFormula(value, nest)) {
                Obstacle.OPERATION.unless(!(value.type() instanceof Type.Pointer), value);
                carriers.add(new Last(value));
            }
        }
        return carriers;
    }

    /** Whether a value follows from the number of its iteration. */
    public static boolean hasFormula(Value value, Nest nest) {
        return nest.isKnownOnEntry(value) && nest.step(value).isPresent();
    }

    /** Its lanes come from those of a later instruction, so all that leads to that is computed early. */
    private static Carrier sliding(Instruction phi, Nest nest, Strides strides, ListIterable<Reference> references) {
        Optional<Scan> scan = Scan.of(phi, nest);
        Value source = nest.next(phi);
        Obstacle.RECURRENCE.unless(
                nest.loop().isInnermost()
                        && nest.blocks().allSatisfy(block -> nest.alwaysRuns(block) || strides.isDivergent(block)),
                phi);
        MutableSet<Value> needed = Sets.mutable.empty();
        for (Deque<Value> pending = new ArrayDeque<>(
                        scan.map(found -> found.terms().toList()).orElse(Lists.mutable.of(source)));
                !pending.isEmpty(); ) {
            if (pending.pop() instanceof Instruction each && nest.defines(each) && needed.add(each)) {
                pending.addAll(each.operands());
                // Where the body branches, a mask may come from any of its conditions.
                boolean isMasked = !nest.alwaysRuns(each.block()) || (each.is(Opcode.PHI) && !nest.isHeaderPhi(each));
                pending.addAll(
                        isMasked
                                ? nest.blocks().toList().without(nest.latch()).flatCollect(block -> block.terminator()
                                        .operands())
                                : List.of());
            }
        }
        Obstacle.RECURRENCE.unless(!needed.contains(phi), phi);
        for (Reference load : references.select(each -> needed.contains(each.instruction()))) {
            Obstacle.RECURRENCE.unless(
                    references.allSatisfy(other -> load.isApartFrom(other, nest)
                            || nest.position(other.instruction()) > nest.position(load.instruction())),
                    load.access());
        }
        return scan.isPresent() ? scan.get() : new Previous(phi, source);
    }
}
