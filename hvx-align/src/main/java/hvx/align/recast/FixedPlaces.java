package hvx.align.recast;

import static java.util.Objects.requireNonNull;

import hvx.align.nest.Entry;
import hvx.align.nest.Lockstep;
import hvx.align.nest.Nest;
import hvx.align.nest.NestCopy;
import hvx.align.nest.Reference;
import hvx.core.analysis.AccessOrder;
import hvx.core.analysis.Analyses;
import hvx.core.analysis.Effect;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.partition.list.PartitionList;
import org.eclipse.collections.api.set.MutableSet;

/**
 * Moves the loads from one place ahead of a loop, and the stores to one place behind it. Without {@code restrict}, clang must
 * load the fields of a structure again after each store of a byte, the loop's limit among them, and store a sum each time.
 *
 * @param fixed the loads, and what follows from them and from outside the loop
 */
record FixedPlaces(Nest nest, ListIterable<Instruction> fixed, ListIterable<Instruction> stores) {
    static Optional<Supplier<Tryout>> plan(Nest nest) {
        MutableList<Instruction> fixed = Lists.mutable.empty();
        MutableList<Instruction> stores = Lists.mutable.empty();
        // A load after a store gives a value that is right only if the test passes, so it may not lead to another load.
        MutableSet<Value> doubtful = Sets.mutable.empty();
        MutableSet<Value> known = Sets.mutable.empty();
        Predicate<Value> isFixed = value -> !nest.defines(value) || known.contains(value);
        boolean hasStored = false;
        for (Instruction each : nest.instructions().reject(phi -> phi.is(Opcode.PHI))) {
            boolean isDoubtful = each.operands().anySatisfy(doubtful::contains);
            boolean runs = AccessOrder.isPlain(each) && nest.alwaysRuns(each.block());
            if (each.is(Opcode.STORE) && runs && isFixed.test(each.operand(1))) {
                stores.add(each);
            } else if (each.operands().allSatisfy(isFixed::test)
                    && (each.is(Opcode.LOAD) ? runs && !isDoubtful : Effect.isSpeculatable(each))) {
                fixed.add(each);
                known.add(each);
                if (isDoubtful || (hasStored && each.is(Opcode.LOAD))) {
                    doubtful.add(each);
                }
            }
            hasStored |= each.is(Opcode.STORE);
        }
        boolean applies = nest.loop().isInnermost()
                && (stores.notEmpty() || fixed.anySatisfy(each -> each.is(Opcode.LOAD) && isControl(each, nest)));
        return applies ? Optional.of(new FixedPlaces(nest, fixed, stores)::make) : Optional.empty();
    }

    /** Whether an address or the loop's end depends on it. Lanes can take any other load from one place. */
    private static boolean isControl(Instruction value, Nest nest) {
        return Slices.reach(
                value,
                nest,
                user -> user.is(Opcode.GETELEMENTPTR)
                        || user.equals(nest.latch().terminator()));
    }

    private Tryout make() {
        Entry entry = Entry.open(nest);
        NestCopy copy = NestCopy.enteredIf(Constant.TRUE, entry);
        Instruction choice = entry.ir().block().terminator();
        for (Instruction each : fixed.collect(copy::of)) {
            // A load stays in the loop, unused, until the test has taken its address.
            Instruction ahead = Builder.before(choice).copy(each, each.operands());
            ahead.setFlags(each.flags().select(Flag::isFastMath));
            each.replaceUsesWith(ahead);
        }
        return new Tryout(nest, copy.header(), choice, analyses -> complete(copy, choice, analyses));
    }

    private void complete(NestCopy copy, Instruction choice, Analyses analyses) {
        ListIterable<Instruction> moved = fixed.select(each -> each.is(Opcode.LOAD))
                .toList()
                .withAll(stores)
                .collect(copy::of);
        Nest copied = new Nest(requireNonNull(analyses.loops().around(copy.header())), analyses);
        PartitionList<Reference> references =
                Reference.all(copied).partition(each -> moved.contains(each.instruction()));
        Lockstep tests = Lockstep.isolating(copied, references.getSelected(), references.getRejected());
        choice.setOperand(0, Builder.before(choice).freeze(tests.emit(Entry.before(choice, copied))));
        stores.collect(copy::of)
                .each(store -> copied.exit().insert(store, copied.exit().terminator()));
        fixed.collect(copy::of).each(Instruction::erase);
    }
}
