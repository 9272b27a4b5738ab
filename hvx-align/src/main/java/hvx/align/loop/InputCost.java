package hvx.align.loop;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.align.cost.Work;
import hvx.core.analysis.Evolution;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import hvx.core.timing.Demand;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;

/** Estimates the cycles of an iteration of the input's loop, with {@code vmemu} at its cheapest. */
public final class InputCost {
    /** From a load to the store of what is computed from it, when the two cannot overlap other work. */
    private static final int DRAIN = 2;

    private InputCost() {}

    public static int cycles(CountedLoop loop, AddressInfo info) {
        MutableList<Access> vectors = Lists.mutable.empty();
        loop.instructions()
                .each(instruction ->
                        info.access(instruction).filter(Access::isVector).ifPresent(vectors::add));
        return packets(loop, info) + waits(vectors, loop, info);
    }

    /** What its resources allow, if no access had to wait for another. */
    public static int packets(CountedLoop loop, AddressInfo info) {
        return loop.instructions()
                .reject(each -> isControl(each, loop))
                .injectInto(
                        Demand.NONE, (sum, each) -> sum.plus(Work.of(each, info).total()))
                .packets();
    }

    /** The longest way through an iteration from the loads that may have to wait for a store, to the stores. */
    public static int recurrence(CountedLoop loop, AddressInfo info) {
        ListIterable<Instruction> stores = loop.instructions().select(each -> each.is(Opcode.STORE));
        MutableObjectIntMap<Value> times = ObjectIntMaps.mutable.empty();
        int lastAccess = -1;
        for (Instruction each : loop.instructions().reject(phi -> phi.is(Opcode.PHI))) {
            int delay = Work.of(each, info).latency();
            MutableIntList ready =
                    each.operands().select(times::containsKey).collectInt(operand -> times.get(operand) + delay);
            boolean waits = each.is(Opcode.LOAD) && stores.anySatisfy(store -> mayHoldUp(store, each, loop, info));
            if (waits || (each.is(Opcode.STORE) && ready.notEmpty())) {
                lastAccess = Math.max(lastAccess + 1, ready.maxIfEmpty(0));
                ready.add(lastAccess);
            }
            if (ready.notEmpty()) {
                times.put(each, ready.max());
            }
        }
        return lastAccess + 1;
    }

    private static boolean mayHoldUp(Instruction store, Instruction load, CountedLoop loop, AddressInfo info) {
        Evolution evolution = info.analyses().evolution();
        return evolution
                        .of(store.operand(1))
                        .minus(evolution.of(load.operand(0)))
                        .asConstant()
                        .isEmpty()
                && !info.analyses().aliasing().areApartThroughout(loop.loop(), store, load);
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
