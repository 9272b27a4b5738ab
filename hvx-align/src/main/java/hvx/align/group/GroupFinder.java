package hvx.align.group;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.align.address.Footprint;
import hvx.core.analysis.Aliasing;
import hvx.core.analysis.Effect;
import hvx.core.ir.Block;
import hvx.core.ir.Instruction;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.eclipse.collections.api.block.predicate.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.MutableSet;
import org.jspecify.annotations.Nullable;

/**
 * Groups accesses by base. Sharing blocks reads a load's bytes as early as its group's first member, and writes a
 * store's as late as its last, so a member joins only if nothing that it would pass may overlap it. Loads also join a
 * group in a dominating block.
 */
final class GroupFinder {
    /** How many memory operations a group may span. This keeps the search linear and blocks short-lived. */
    private static final int REACH = 64;

    private static final int MOST_BLOCKS_BETWEEN = 16;

    /** A memory operation, linked to those that ran before it since the last barrier. */
    private record Event(
            Instruction instruction,
            @Nullable Candidate group,
            @Nullable Event earlier) {}

    private static final class Candidate {
        final MutableList<Access> members = Lists.mutable.empty();
    }

    private final AddressInfo info;
    private final Predicate<Access> isEligible;
    private final MutableList<Candidate> candidates = Lists.mutable.empty();
    private final MutableSet<Instruction> stalled = Sets.mutable.empty();
    private final MutableMap<Block, Event> lastEvents = Maps.mutable.empty();

    private GroupFinder(AddressInfo info, Predicate<Access> isEligible) {
        this.info = info;
        this.isEligible = isEligible;
    }

    static MutableList<Group> find(AddressInfo info, Predicate<Access> isEligible) {
        GroupFinder finder = new GroupFinder(info, isEligible);
        info.analyses().flow().reversePostOrder().each(finder::scan);
        return finder.candidates
                .flatCollect(candidate -> Footprint.clusters(candidate.members))
                .collect(finder::finish);
    }

    private Group finish(ListIterable<Access> members) {
        int stalls = members.drop(1).count(member -> stalled.contains(member.instruction()));
        return Group.of(members, isGuarded(members.getFirst()), stalls);
    }

    private boolean isGuarded(Access access) {
        return info.safeSpan(access).isEmpty();
    }

    private void scan(Block block) {
        Event last = inherited(block);
        for (Instruction instruction : block.instructions()) {
            Effect effect = Effect.of(instruction);
            if (effect == Effect.BARRIER) {
                last = null;
            } else if (effect.touchesMemory()) {
                Access access = info.access(instruction).filter(isEligible).orElse(null);
                last = new Event(instruction, access == null ? null : place(access, last), last);
            }
        }
        if (last != null) {
            lastEvents.put(block, last);
        }
    }

    /** The events of the immediate dominator, then everything that may run between it and the block. */
    private @Nullable Event inherited(Block block) {
        Block dominator = info.analyses().dominators().immediate(block).orElse(null);
        Event last = lastEvents.get(dominator);
        if (last == null) {
            return null;
        }
        MutableList<Block> between = Lists.mutable.empty();
        Deque<Block> pending = new ArrayDeque<>(predecessors(block));
        while (!pending.isEmpty() && between.size() <= MOST_BLOCKS_BETWEEN) {
            Block next = pending.pop();
            if (!next.equals(dominator) && !between.contains(next)) {
                between.add(next);
                pending.addAll(predecessors(next));
            }
        }
        int room = between.size() > MOST_BLOCKS_BETWEEN ? -1 : REACH;
        for (Block passed : between) {
            for (Instruction each = passed.first(); each != null && room >= 0; each = each.next()) {
                Effect effect = Effect.of(each);
                room = effect == Effect.BARRIER ? -1 : room - 1;
                last = effect == Effect.WRITE ? new Event(each, null, last) : last;
            }
        }
        return room < 0 ? null : last;
    }

    private MutableList<Block> predecessors(Block block) {
        return info.analyses().flow().predecessors(block).toList();
    }

    private @Nullable Candidate place(Access access, @Nullable Event last) {
        Candidate group = isGuarded(access) ? null : joinable(access, last);
        if (group == null) {
            group = new Candidate();
            candidates.add(group);
        }
        group.members.add(access);
        return isGuarded(access) ? null : group;
    }

    private @Nullable Candidate joinable(Access access, @Nullable Event last) {
        MutableList<Event> passed = Lists.mutable.empty();
        Candidate group = null;
        int sinceLastMember = 0;
        for (Event event = last; event != null && passed.size() < REACH; event = event.earlier()) {
            Candidate seen = event.group();
            if (group == null && seen != null && isKin(seen.members.getFirst(), access)) {
                group = seen;
                sinceLastMember = passed.size();
            }
            if (group != null && group.members.getFirst().instruction().equals(event.instruction())) {
                boolean joins =
                        access.isStore() ? canSink(group, passed.take(sinceLastMember)) : canHoist(access, passed);
                return joins ? group : null;
            }
            passed.add(event);
        }
        return null;
    }

    private static boolean isKin(Access member, Access access) {
        return member.isStore() == access.isStore()
                && member.address().coefficients().equals(access.address().coefficients())
                && (!access.isStore()
                        || member.instruction()
                                .block()
                                .equals(access.instruction().block()));
    }

    private boolean canSink(Candidate stores, ListIterable<Event> passed) {
        return passed.allSatisfy(event -> stores.members.allSatisfy(store -> areApart(store, event.instruction())));
    }

    private boolean canHoist(Access load, ListIterable<Event> passed) {
        // A store of a group stands for the members before it too, since they may sink to it.
        MutableSet<Instruction> writes = Sets.mutable.empty();
        for (Event event : passed) {
            Candidate group = event.group();
            if (group == null
                    ? Effect.of(event.instruction()) == Effect.WRITE
                    : group.members.getFirst().isStore()) {
                if (writes.add(event.instruction()) && group != null) {
                    group.members.collect(Access::instruction, writes);
                }
            }
        }
        if (!writes.allSatisfy(write -> areApart(load, write))) {
            return false;
        }
        if (writes.anySatisfy(write -> onSameBase(load, write)
                .filter(store -> store.span().isNear(load.span(), 1))
                .isPresent())) {
            stalled.add(load.instruction());
        }
        return true;
    }

    private boolean areApart(Access access, Instruction other) {
        Optional<Access> neighbour = onSameBase(access, other);
        if (neighbour.isPresent()) {
            return !neighbour.get().span().overlaps(access.span());
        }
        Aliasing aliasing = info.analyses().aliasing();
        return access.instruction().block().equals(other.block())
                ? aliasing.areApart(access.instruction(), other)
                : aliasing.areAlwaysApart(access.instruction(), other);
    }

    private Optional<Access> onSameBase(Access access, Instruction other) {
        return info.access(other)
                .filter(found ->
                        found.address().coefficients().equals(access.address().coefficients()));
    }
}
