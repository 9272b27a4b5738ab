package hvx.align.group;

import hvx.align.address.Access;
import hvx.align.address.Footprint;
import hvx.align.address.Span;
import hvx.core.analysis.Congruence;
import hvx.core.ir.Instruction;
import hvx.core.timing.Demand;
import org.eclipse.collections.api.RichIterable;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.set.SetIterable;

/**
 * Loads, or stores, that lie at constant distances with no whole block between them, and that nothing in between keeps
 * from sharing blocks. Members stand in the order in which they run.
 *
 * @param isGuarded whether its one member has a mask that decides which blocks may be touched
 * @param stalls how many members now wait for a store to their block, and would not once blocks are shared
 */
public record Group(ImmutableList<Access> members, Grid grid, boolean isGuarded, int stalls) {
    static Group of(ListIterable<Access> members, boolean isGuarded, int stalls) {
        int vectorBytes = members.getFirst().vectorBytes();
        // Members of one basic block run together, so each vouches for the others there and nowhere else.
        Congruence base = members.groupBy(member -> member.instruction().block())
                .multiValuesView()
                .collect(Group::lowBitsOfBase)
                .reduce(Congruence::either)
                .orElseThrow();
        int residue = base.modulo(vectorBytes).isPresent() ? -base.remainder() : commonestResidue(members);
        long start = Footprint.hull(members).start();
        int origin = (int) (start - Math.floorMod(start - residue, vectorBytes));
        return new Group(
                members.toImmutableList(), new Grid(origin, base.plus(origin), vectorBytes), isGuarded, stalls);
    }

    public boolean isStore() {
        return members.getFirst().isStore();
    }

    public Instruction leader() {
        return members.getFirst().instruction();
    }

    public boolean liesWithin(SetIterable<Instruction> accesses) {
        return members.collect(Access::instruction).allSatisfy(accesses::contains);
    }

    public boolean needsNoShift() {
        return grid.isAligned() && members.allSatisfy(member -> grid.within(member.offset()) == 0);
    }

    /** What the realigned group would ask of packets. */
    Demand demand() {
        Span hull = grid.relative(Footprint.hull(members));
        int windows = grid.windowAt(hull.end() - 1) + 1;
        int offGrid = (int) members.sumOfInt(
                member -> grid.within(member.offset()) == 0 ? 0 : Math.max(1, member.size() / grid.vectorBytes()));
        Demand access = isStore() ? Demand.STORE : Demand.LOAD;
        Demand demand = access.times(windows).plus(Demand.PERMUTE.times(offGrid));
        return grid.isAligned()
                ? demand
                : demand.plus(access).plus(Demand.PERMUTE.times(isStore() ? windows + 2 : windows));
    }

    private static Congruence lowBitsOfBase(RichIterable<Access> runTogether) {
        return runTogether.injectInto(
                Congruence.UNKNOWN,
                (known, member) -> known.both(member.lowBits().plus(-member.offset())));
    }

    private static int commonestResidue(ListIterable<Access> members) {
        return members.countBy(member -> Math.floorMod(member.offset(), member.vectorBytes()))
                .topOccurrences(1)
                .collectInt(counted -> counted.getOne())
                .min();
    }
}
