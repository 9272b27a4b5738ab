package hvx.align.vectorize;

import hvx.align.carry.Carriers;
import hvx.align.nest.Entry;
import hvx.align.nest.Nest;
import hvx.align.nest.Reference;
import hvx.align.widen.LaneWork;
import hvx.core.analysis.AccessOrder;
import hvx.core.analysis.Linear;
import hvx.core.analysis.TripCount;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Makes one loop of two, where each row of the inner starts where the one before ended. Rows of any width then fill whole
 * vectors, and have one last step between them. The inner loop does all the rows, and the outer runs once.
 */
record Collapse(Nest outer, LaneWork inner) {
    static Optional<Collapse> plan(Nest outer, LaneWork inner) {
        return Optional.of(new Collapse(outer, inner))
                .filter(plan -> plan.rowsAdjoin() && plan.rowsAreAlike() && plan.onlyHandsOn());
    }

    /** An access that always runs and moves also keeps the count of all the rows from wrapping. */
    private boolean rowsAdjoin() {
        Nest row = inner.nest();
        TripCount count = row.tripCount();
        Linear width = row.sum(count.limit())
                .minus(row.sum(count.counter()).atStartOf(row.loop()))
                .times(count.step())
                .plus(1);
        return row.loop().isInnermost()
                && inner.copies() == 1
                && count.comparison() == Comparison.NE
                && Math.abs(count.step()) == 1
                && outer.tripCount(row.loop()).isPresent()
                && inner.references()
                        .anySatisfy(each -> inner.stride(each) != 0
                                && row.alwaysRuns(each.access().block()))
                && inner.references().allSatisfy(each -> {
                    Linear first = each.address().atStartOf(row.loop());
                    return first.step(outer.loop()).equals(width.times(inner.stride(each)))
                            && outer.isFixed(first.atStartOf(outer.loop()));
                });
    }

    /** Whether only addresses tell the rows apart. An {@code or} may stop being a sum beyond the first. */
    private boolean rowsAreAlike() {
        ListIterable<Value> inputs = inner.data()
                .toList()
                .withAll(inner.lookups().collect(lookup -> lookup.table().pointer()))
                .withAll(outer.blocks()
                        .toList()
                        .without(outer.latch())
                        .without(inner.nest().latch())
                        .flatCollect(block -> block.terminator().operands()));
        return inputs.allSatisfy(each -> inner.strides().varies(each)
                        || outer.analyses().evolution().isInvariant(each, outer.loop()))
                && inner.nest()
                        .instructions()
                        .noneSatisfy(each -> each.is(Opcode.OR)
                                && !inner.strides().varies(each)
                                && !inner.strides().isUniform(each));
    }

    /** Whether the outer loop does nothing but count, and hand what one row carries to the next. */
    private boolean onlyHandsOn() {
        Nest row = inner.nest();
        ListIterable<Instruction> reloads = inner.references().collect(Reference::instruction);
        ListIterable<Instruction> handed = outer.header().phis().reject(phi -> Carriers.hasFormula(phi, outer));
        return row.header()
                        .phis()
                        .select(inner.strides()::varies)
                        .reject(reloads::contains)
                        .allSatisfy(phi -> handed.contains(start(phi)))
                && handed.allSatisfy(this::passesThrough)
                && outer.instructions().select(outer::isReadAfterward).allSatisfy(handed.collect(outer::next)::contains)
                && outer.instructions()
                        .reject(row::defines)
                        .select(AccessOrder::isPlain)
                        .allSatisfy(load -> load.is(Opcode.LOAD) && load.users().allSatisfy(reloads::contains));
    }

    /** Whether the inner loop takes the phi as the start of one of its own, and hands its last value back. */
    private boolean passesThrough(Instruction phi) {
        Nest row = inner.nest();
        Instruction merge =
                outer.next(phi) instanceof Instruction next && next.is(Opcode.PHI) && !row.defines(next) ? next : null;
        ListIterable<Instruction> users = outer.users(phi).reject(user -> user.equals(merge));
        if (users.size() != 1
                || !row.header().phis().contains(users.getOnly())
                || !start(users.getOnly()).equals(phi)) {
            return false;
        }
        Value last = row.next(users.getOnly());
        return merge == null
                ? outer.next(phi).equals(last)
                : merge.blocks().allSatisfy(from -> merge.incoming(from)
                        .equals(outer.analyses().dominators().dominates(row.header(), from) ? last : phi));
    }

    private Value start(Instruction phi) {
        return phi.incoming(outer.sources(inner.nest().header()).getOnly());
    }

    void apply() {
        Nest row = inner.nest();
        Entry entry = Entry.open(outer);
        Value all = entry.ir().mul(entry.trips(outer.loop()), entry.trips(row.loop()));
        // A counter now runs on past its row, where the input's promises about it end.
        row.instructions()
                .reject(each -> inner.strides().varies(each) || inner.strides().isUniform(each))
                .each(each -> each.setFlags(Sets.immutable.empty()));
        Instruction branch = row.latch().terminator();
        Builder ir = Builder.before(branch);
        Instruction done = Builder.atEndOf(row.header(), branch).phi(Type.I32);
        Value next = ir.add(done, 1);
        row.header()
                .phis()
                .getLast()
                .blocks()
                .each(from -> done.addIncoming(row.contains(from) ? next : Constant.i32(0), from));
        branch.setOperand(
                0,
                ir.compare(branch.blocks().getFirst().equals(row.header()) ? Comparison.NE : Comparison.EQ, next, all));
        Instruction again = outer.latch().terminator();
        again.setOperand(0, again.blocks().getFirst().equals(outer.header()) ? Constant.FALSE : Constant.TRUE);
    }
}
