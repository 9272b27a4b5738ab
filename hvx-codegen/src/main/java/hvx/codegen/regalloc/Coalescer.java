package hvx.codegen.regalloc;

import hvx.codegen.mir.LoopNest;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.bag.Bag;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/**
 * Gives the two sides of a copy one virtual register unless they hold different values at once, the commonest copies
 * first. A single register can join a half of a pair.
 */
public final class Coalescer {
    private record Copy(Reg to, Reg from, double frequency) {}

    private final MachineFunction function;
    private final LiveRanges ranges;
    /** For each unit, the one that it has joined. Both halves of a pair join the halves of another. */
    private final int[] leader;

    private final @Nullable Timeline[] timelines;

    private Coalescer(MachineFunction function, @Nullable IntUnaryOperator valueOf) {
        this.function = function;
        this.ranges = new LiveRanges(function, new LoopNest(function), valueOf);
        this.leader = new int[function.unitLimit()];
        this.timelines = new Timeline[function.unitLimit()];
        Arrays.setAll(leader, unit -> unit);
    }

    /** For code that is no longer in SSA form, where any two ranges that overlap are taken to hold different values. */
    public static void run(MachineFunction function) {
        run(function, null, 0);
    }

    /** Among equally common copies, those that name a unit from {@code firstPreferred} on go first. */
    static void run(MachineFunction function, @Nullable IntUnaryOperator valueOf, int firstPreferred) {
        Coalescer coalescer = new Coalescer(function, valueOf);
        coalescer.copies(firstPreferred).each(coalescer::tryJoin);
        for (MachineBlock block : function.blocks()) {
            block.setOps(
                    block.ops().collect(op -> op.renamed(coalescer::rename)).reject(Coalescer::isIdle));
        }
    }

    static boolean isIdle(Op op) {
        return op.isCopy() && op.defs().get(0).equals(op.uses().get(0));
    }

    /** Of the copies that a block makes of one register, as of a zero for several sums, only one is likely to go. */
    private MutableList<Copy> copies(int firstPreferred) {
        MutableList<Copy> copies = Lists.mutable.empty();
        for (MachineBlock block : ranges.nest().flow().reversePostOrder()) {
            MutableList<Op> own = block.ops()
                    .select(op -> op.isCopy()
                            && op.defs().get(0).isVirtual()
                            && op.uses().get(0).isVirtual());
            Bag<Reg> sources = own.countBy(op -> op.uses().get(0));
            for (Op op : own) {
                Reg to = op.defs().get(0);
                Reg from = op.uses().get(0);
                double frequency = ranges.nest().frequency(block) / Math.pow(sources.occurrencesOf(from), 2);
                boolean isPreferred = Math.max(to.unit(), from.unit()) >= firstPreferred;
                copies.add(new Copy(to, from, isPreferred ? Math.nextUp(frequency) : frequency));
            }
        }
        return copies.sortThisByDouble(copy -> -copy.frequency());
    }

    private void tryJoin(Copy copy) {
        int one = find(copy.to().unit());
        int other = find(copy.from().unit());
        if (one == other) {
            return;
        } else if (!isPair(one) || !isPair(other)) {
            if (agree(one, other)) {
                join(isPair(one) ? one : other, isPair(one) ? other : one);
            }
        } else if (one % 2 == other % 2 && agree(one, other) && agree(one ^ 1, other ^ 1)) {
            join(one, other);
            join(one ^ 1, other ^ 1);
        }
    }

    private boolean isPair(int unit) {
        return function.reg(unit / 2).units() == 2;
    }

    private boolean agree(int one, int other) {
        Timeline small = smaller(one, other);
        Timeline large = small.equals(timeline(one)) ? timeline(other) : timeline(one);
        for (LiveSegment segment : small.segments()) {
            if (!large.allOverlapping(segment, value -> value == segment.tag())) {
                return false;
            }
        }
        return true;
    }

    private void join(int kept, int joining) {
        Timeline small = smaller(kept, joining);
        Timeline large = small.equals(timeline(kept)) ? timeline(joining) : timeline(kept);
        small.segments().forEach(large::add);
        timelines[kept] = large;
        leader[joining] = kept;
    }

    private Timeline smaller(int one, int other) {
        return timeline(timeline(one).size() < timeline(other).size() ? one : other);
    }

    private Timeline timeline(int unit) {
        Timeline timeline = timelines[unit];
        if (timeline == null) {
            timeline = new Timeline();
            ranges.of(unit).forEach(timeline::add);
            timelines[unit] = timeline;
        }
        return timeline;
    }

    private int find(int unit) {
        int at = unit;
        while (leader[at] != at) {
            leader[at] = leader[leader[at]];
            at = leader[at];
        }
        return at;
    }

    private Reg rename(Reg reg) {
        return leader[reg.unit()] == reg.unit() ? reg : new Reg(reg.type(), find(reg.unit()));
    }
}
