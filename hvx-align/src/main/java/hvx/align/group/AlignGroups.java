package hvx.align.group;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.align.cost.Rationale;
import hvx.align.cost.Reason;
import hvx.align.cost.Work;
import hvx.core.analysis.Effect;
import hvx.core.api.Target;
import hvx.core.emit.Decoy;
import hvx.core.ir.Block;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.timing.Demand;
import java.util.Optional;
import org.eclipse.collections.api.RichIterable;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;

/**
 * Realigns accesses without looking past one iteration. Masked and partial vectors are always rewritten. The other
 * groups of a basic block are weighed together, since they compete for the same slots.
 */
public final class AlignGroups {
    /** A group and what is to become of it. */
    public record Plan(Group group, Rationale rationale) {}

    /** The packets that an estimate must save before it is trusted: addresses, masks and latency are not in it. */
    private static final int MARGIN = 3;

    private final AddressInfo info;
    private final boolean always;

    public AlignGroups(AddressInfo info, boolean always) {
        this.info = info;
        this.always = always;
    }

    public MutableList<Plan> plan() {
        MutableList<Group> groups = GroupFinder.find(info, this::isEligible);
        MutableMap<Block, Rationale> byBlock = Maps.mutable.empty();
        groups.select(group -> obligation(group).isEmpty())
                .groupBy(group -> group.leader().block())
                .forEachKeyMultiValues((block, optional) -> byBlock.put(block, weigh(block, optional.toList())));
        MutableList<Plan> plans = groups.collect(group -> new Plan(
                group,
                obligation(group).orElseGet(() -> byBlock.get(group.leader().block()))));
        for (Access access : info.accesses().select(this::isOfInterest)) {
            obstacle(access).ifPresent(reason -> plans.add(refuse(access, reason)));
        }
        return plans;
    }

    /** Plans only what must be rewritten whatever it costs. */
    public MutableList<Plan> planUnsafe() {
        return GroupFinder.find(info, access -> access.isUnsafeInLlc() && isEligible(access))
                .collect(group -> new Plan(group, obligation(group).orElseThrow()));
    }

    /** A quick test that needs no analysis. Where it holds of no instruction, {@link #planUnsafe} finds nothing. */
    public static boolean mayBeUnsafe(Instruction instruction, Target target) {
        return (instruction.is(Opcode.LOAD) || instruction.is(Opcode.STORE))
                ? instruction.accessedType() instanceof Type.Vector vector
                        && Layout.storeSize(vector) % target.vectorBytes() != 0
                : instruction.has(IntrinsicTrait.MASKED);
    }

    /** For a function that cannot have HVX code. */
    public ListIterable<Plan> refuseAll() {
        return info.accesses().select(this::isOfInterest).collect(access -> refuse(access, Reason.NO_HVX));
    }

    private static Plan refuse(Access access, Reason reason) {
        return new Plan(Group.of(Lists.fixedSize.of(access), false, 0), new Rationale(reason, access.instruction()));
    }

    /** Returns whether anything changed. */
    public boolean apply(ListIterable<Plan> plans) {
        Decoy decoy = new Decoy();
        ListIterable<Plan> accepted =
                plans.select(each -> each.rationale().reason().realigns());
        for (Plan plan : accepted) {
            if (plan.group().isStore()) {
                new StoreRewriter(plan.group(), info, decoy).rewrite();
            } else {
                new LoadRewriter(plan.group(), info, decoy).rewrite();
            }
        }
        return accepted.notEmpty();
    }

    /** Whether the access is a vector that would not become plain aligned accesses, and is not left to our types. */
    private boolean isOfInterest(Access access) {
        if (info.isBeforeTypes() && access.isUnsafeInLlc()) {
            return false;
        }

        return access.isVector()
                ? access.isUnsafeInLlc() || access.statedAlignment() < access.vectorBytes()
                : access.kind().hasMask();
    }

    private boolean isEligible(Access access) {
        return isOfInterest(access) && obstacle(access).isEmpty();
    }

    private Optional<Reason> obstacle(Access access) {
        if (Effect.of(access.instruction()) == Effect.BARRIER) {
            return Optional.of(Reason.VOLATILE);
        } else if (!access.isVector()) {
            return Optional.of(Reason.ODD_LANES);
        }
        return !access.isUnsafeInLlc() && info.qfloats().wouldBeShiftedBy(access)
                ? Optional.of(Reason.QFLOAT)
                : Optional.empty();
    }

    private static Optional<Rationale> obligation(Group group) {
        Optional<Access> unsafe = group.members().detectOptional(Access::isUnsafeInLlc);
        if (unsafe.isPresent()) {
            return Optional.of(new Rationale(Reason.UNSAFE_IN_LLC, unsafe.get().instruction()));
        }
        return group.needsNoShift()
                ? Optional.of(new Rationale(Reason.PROVEN_ALIGNED, group.leader()))
                : Optional.empty();
    }

    private Rationale weigh(Block block, ListIterable<Group> groups) {
        RichIterable<Instruction> members =
                groups.flatCollect(Group::members).collect(Access::instruction).toSet();
        Demand rest = demand(block.instructions().reject(members::contains));
        int before =
                rest.plus(demand(members)).packets() + Work.STORE_TO_LOAD_STALL * (int) groups.sumOfInt(Group::stalls);
        int after = groups.collect(Group::demand).injectInto(rest, Demand::plus).packets() + MARGIN;
        Reason reason = after < before ? Reason.FASTER : always ? Reason.FORCED : Reason.NO_GAIN;
        return new Rationale(
                reason,
                groups.getFirst().leader(),
                "modelled cycles of its basic block go from " + before + " to " + after);
    }

    private Demand demand(RichIterable<Instruction> instructions) {
        // Address arithmetic mostly folds into the accesses.
        return instructions
                .reject(each -> each.is(Opcode.GETELEMENTPTR) && each.type() instanceof Type.Pointer)
                .collect(each -> Work.of(each, info).total())
                .injectInto(Demand.NONE, Demand::plus);
    }
}
