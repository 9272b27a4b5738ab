package hvx.codegen.regalloc;

import hvx.codegen.mir.Liveness;
import hvx.codegen.mir.LoopNest;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.core.isa.Unit;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.jspecify.annotations.Nullable;

/**
 * Where each unit is live. The ops of the function are numbered; op n reads at position 2n and writes at 2n + 1.
 *
 * <p>The ranges keep planned packets possible: a result lives to the end of its packet, which may write a register only
 * once, and a loaded vector from the start of it, since {@code .cur} shows the new value to every reader there.
 */
final class LiveRanges {
    private final LoopNest nest;
    private final Liveness liveness;
    private final @Nullable IntUnaryOperator valueOf;
    private final MutableList<Op> ops = Lists.mutable.empty();
    private final MutableList<MachineBlock> blockOf = Lists.mutable.empty();
    private final MutableIntList calls = IntLists.mutable.empty();
    private final int[] firstOp;
    private final MutableList<@Nullable MutableList<LiveSegment>> segments;
    private final int[] openUntil;

    /** Segments are tagged with the value that they hold, if values are known, or else with their unit. Neighbours with one tag are joined. */
    LiveRanges(MachineFunction function, LoopNest nest, @Nullable IntUnaryOperator valueOf) {
        this.nest = nest;
        this.liveness = new Liveness(function, nest.flow());
        this.valueOf = valueOf;
        this.firstOp = new int[function.blockIdLimit()];
        this.segments = Lists.mutable.withNValues(function.unitLimit(), () -> null);
        this.openUntil = new int[function.unitLimit()];
        for (MachineBlock block : nest.flow().reversePostOrder()) {
            firstOp[block.id()] = ops.size();
            for (Op op : block.ops()) {
                if (op.isCall()) {
                    calls.add(ops.size());
                }
                ops.add(op);
                blockOf.add(block);
            }
        }
        nest.flow().reversePostOrder().reverseForEach(this::scan);
        for (MutableList<LiveSegment> list : segments) {
            if (list != null) {
                list.reverseThis();
            }
        }
    }

    LoopNest nest() {
        return nest;
    }

    Liveness liveness() {
        return liveness;
    }

    MutableList<Op> ops() {
        return ops;
    }

    MachineBlock blockOf(int op) {
        return blockOf.get(op);
    }

    int firstOp(MachineBlock block) {
        return firstOp[block.id()];
    }

    int lastOp(MachineBlock block) {
        return firstOp(block) + block.ops().size() - 1;
    }

    /** In ascending order. */
    List<LiveSegment> of(int unit) {
        List<LiveSegment> found = segments.get(unit);
        return found == null ? List.of() : found;
    }

    boolean isLiveAt(int unit, int position) {
        List<LiveSegment> list = of(unit);
        int at = LiveSegment.firstEndingAfter(list, position);
        return at < list.size() && list.get(at).start() <= position;
    }

    /** Whether a call lies among the ops from one number up to another. */
    boolean hasCall(int from, int to) {
        int found = calls.binarySearch(from);
        int next = found < 0 ? -found - 1 : found;
        return next < calls.size() && calls.get(next) < to;
    }

    boolean crossesCall(LiveSegment segment) {
        return hasCall((segment.start() + 1) / 2, segment.end() / 2);
    }

    private void scan(MachineBlock block) {
        int first = firstOp(block);
        int last = lastOp(block);
        liveness.liveOut(block).each(unit -> openUntil[unit] = 2 * last + 2);
        int packetEnd = last;
        for (int number = last; number >= first; number--) {
            Op op = ops.get(number);
            packetEnd = number < last && sharePacket(number, number + 1) ? packetEnd : number;
            int start = op.form().unit() == Unit.VLOAD ? packetStart(number, first) : number;
            for (Reg def : op.defs()) {
                for (int unit = def.unit(); unit < def.unit() + def.units(); unit++) {
                    int end = Math.max(openUntil[unit], 2 * packetEnd + 2);
                    add(unit, 2 * start + (start == number ? 1 : 0), end, tagWritten(op, unit));
                    openUntil[unit] = 0;
                }
            }
            for (Reg use : op.uses()) {
                for (int unit = use.unit(); unit < use.unit() + use.units(); unit++) {
                    openUntil[unit] = Math.max(openUntil[unit], 2 * number + 1);
                }
            }
        }
        liveness.liveIn(block).each(unit -> {
            add(unit, 2 * first, openUntil[unit], valueOf == null ? unit : valueOf.applyAsInt(unit));
            openUntil[unit] = 0;
        });
    }

    /** Only a copy passes a value on. A constant for a phi's next iteration is not the value that the phi has now. */
    private int tagWritten(Op op, int unit) {
        return valueOf != null && op.isCopy() && op.uses().get(0).isVirtual()
                ? valueOf.applyAsInt(op.uses().get(0).unit())
                : unit;
    }

    private int packetStart(int number, int first) {
        int start = number;
        while (start > first && sharePacket(start - 1, start)) {
            start--;
        }
        return start;
    }

    private boolean sharePacket(int one, int other) {
        int packet = ops.get(one).packet();
        return packet != Op.UNSCHEDULED
                && packet == ops.get(other).packet()
                && !ops.get(other).isCall();
    }

    private void add(int unit, int start, int end, int tag) {
        MutableList<LiveSegment> list = segments.get(unit);
        if (list == null) {
            list = Lists.mutable.empty();
            segments.set(unit, list);
        }
        LiveSegment added = new LiveSegment(start, end, tag);
        while (list.notEmpty()
                && list.getLast().start() <= added.end()
                && list.getLast().tag() == added.tag()) {
            added = added.union(list.remove(list.size() - 1));
        }
        list.add(added);
    }
}
