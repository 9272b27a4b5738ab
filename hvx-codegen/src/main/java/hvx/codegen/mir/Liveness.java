package hvx.codegen.mir;

import hvx.core.graph.ControlFlow;
import java.util.Arrays;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.jspecify.annotations.Nullable;

/**
 * The units that are live at the borders of each block, in ascending order. Each unit is followed backward from its
 * uses, so the work is the size of the answer. A phi reads at the end of a predecessor.
 */
public final class Liveness {
    private final ControlFlow<MachineBlock> flow;
    private final MutableList<MutableIntList> liveIn;
    private final MutableList<MutableIntList> liveOut;
    private final Blocks exposed;
    private final Blocks written;
    private final Blocks passedOn;
    private final int[] writtenMark;

    public Liveness(MachineFunction function, ControlFlow<MachineBlock> flow) {
        this.flow = flow;
        liveIn = Lists.mutable.withNValues(function.blockIdLimit(), IntLists.mutable::empty);
        liveOut = Lists.mutable.withNValues(function.blockIdLimit(), IntLists.mutable::empty);
        exposed = new Blocks(function.unitLimit());
        written = new Blocks(function.unitLimit());
        passedOn = new Blocks(function.unitLimit());
        writtenMark = new int[function.blockIdLimit()];
        Arrays.fill(writtenMark, -1);
        flow.reversePostOrder().each(this::scan);
        MutableList<MachineBlock> pending = Lists.mutable.empty();
        for (int unit = 0; unit < function.unitLimit(); unit++) {
            follow(unit, pending);
        }
    }

    public IntList liveIn(MachineBlock block) {
        return liveIn.get(block.id());
    }

    public IntList liveOut(MachineBlock block) {
        return liveOut.get(block.id());
    }

    public boolean isLiveIn(MachineBlock block, int unit) {
        return liveIn(block).binarySearch(unit) >= 0;
    }

    public boolean isLiveOut(MachineBlock block, int unit) {
        return liveOut(block).binarySearch(unit) >= 0;
    }

    private void scan(MachineBlock block) {
        for (Phi phi : block.phis()) {
            written.add(phi.result(), block);
            phi.inputs().forEach((from, value) -> {
                if (value instanceof Reg reg && flow.isReachable(from)) {
                    passedOn.add(reg, from);
                }
            });
        }
        for (Op op : block.ops()) {
            for (Reg use : op.uses()) {
                for (int unit = use.unit(); unit < use.unit() + use.units(); unit++) {
                    if (!written.endsWith(unit, block)) {
                        exposed.add(unit, block);
                    }
                }
            }
            for (Reg def : op.defs()) {
                written.add(def, block);
            }
        }
    }

    private void follow(int unit, MutableList<MachineBlock> pending) {
        if (exposed.last[unit] == null && passedOn.last[unit] == null) {
            return;
        }
        for (Link link = written.last[unit]; link != null; link = link.previous) {
            writtenMark[link.block.id()] = unit;
        }
        for (Link link = exposed.last[unit]; link != null; link = link.previous) {
            pending.add(link.block);
        }
        for (Link link = passedOn.last[unit]; link != null; link = link.previous) {
            leave(link.block, unit, pending);
        }
        while (pending.notEmpty()) {
            MachineBlock block = pending.remove(pending.size() - 1);
            if (append(liveIn.get(block.id()), unit)) {
                for (MachineBlock predecessor : flow.predecessors(block)) {
                    leave(predecessor, unit, pending);
                }
            }
        }
    }

    private void leave(MachineBlock block, int unit, MutableList<MachineBlock> pending) {
        if (append(liveOut.get(block.id()), unit) && writtenMark[block.id()] != unit) {
            pending.add(block);
        }
    }

    private static boolean append(MutableIntList units, int unit) {
        return (units.isEmpty() || units.getLast() != unit) && units.add(unit);
    }

    private record Link(MachineBlock block, @Nullable Link previous) {}

    /** A list of blocks for each unit. */
    private static final class Blocks {
        final @Nullable Link[] last;

        Blocks(int units) {
            last = new Link[units];
        }

        boolean endsWith(int unit, MachineBlock block) {
            Link link = last[unit];
            return link != null && link.block.equals(block);
        }

        void add(int unit, MachineBlock block) {
            if (!endsWith(unit, block)) {
                last[unit] = new Link(block, last[unit]);
            }
        }

        void add(Reg reg, MachineBlock block) {
            for (int unit = reg.unit(); unit < reg.unit() + reg.units(); unit++) {
                add(unit, block);
            }
        }
    }
}
