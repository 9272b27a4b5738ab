package hvx.align.pipeline;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.align.cost.Work;
import hvx.align.loop.CountedLoop;
import hvx.core.ir.Instruction;
import hvx.core.timing.Demand;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Estimates the cycles of an iteration of the input's loop, with {@code vmemu} at its cheapest. */
final class InputCost {
    /** From a load to the store of what is computed from it, when the two cannot overlap other work. */
    private static final int DRAIN = 2;

    private InputCost() {}

    static int cycles(CountedLoop loop, AddressInfo info) {
        Demand demand = Demand.NONE;
        MutableList<Access> vectors = Lists.mutable.empty();
        for (Instruction instruction : loop.instructions()) {
            info.access(instruction).filter(Access::isVector).ifPresent(vectors::add);
            if (!isControl(instruction, loop)) {
                demand = demand.plus(Work.of(instruction, info).total());
            }
        }
        return demand.packets() + waits(vectors, loop, info);
    }

    /** Counters and addresses mostly fold into the accesses and the hardware loop. */
    private static boolean isControl(Instruction instruction, CountedLoop loop) {
        Instruction latch = loop.body().terminator();
        return loop.isInvariant(instruction)
                || loop.step(instruction).isPresent()
                || instruction.equals(latch)
                || instruction.equals(latch.operand(0));
    }

    /** The cycles lost where loads follow stores that they cannot pass. */
    private static int waits(MutableList<Access> accesses, CountedLoop loop, AddressInfo info) {
        int waits = 0;
        MutableList<Access> stores = accesses.toReversed().takeWhile(Access::isStore);
        MutableList<Access> rest = accesses;
        while (rest.notEmpty()) {
            MutableList<Access> loads = rest.takeWhile(access -> !access.isStore());
            boolean wrapped = rest.size() == accesses.size();
            waits += stores.flatCollect(store -> loads.collect(load -> wait(store, load, wrapped, loop, info)))
                    .maxOptional()
                    .orElse(0);
            stores = rest.drop(loads.size()).takeWhile(Access::isStore);
            rest = rest.drop(loads.size() + stores.size());
        }
        return waits;
    }

    private static int wait(Access store, Access load, boolean wrapped, CountedLoop loop, AddressInfo info) {
        if (store.address().symbolic().equals(load.address().symbolic())) {
            int step = wrapped ? loop.step(load.pointer()).orElse(0) : 0;
            return !load.isAligned() && store.span().isNear(load.span().plus(step), 1) ? Work.STORE_TO_LOAD_STALL : 0;
        }
        return info.analyses().aliasing().areApart(store.instruction(), load.instruction()) ? 0 : DRAIN;
    }
}
