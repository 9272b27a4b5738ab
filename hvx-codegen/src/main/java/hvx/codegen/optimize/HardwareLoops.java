package hvx.codegen.optimize;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.LoopNest;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineBlock.Exit;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.core.graph.Loop;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Variant;
import java.util.List;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.map.primitive.IntObjectMap;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;

/** Lets the hardware count the trips of the innermost two counted loops of each nest. */
public final class HardwareLoops {
    private static final int LEVELS = 2;
    private static final Form MASK = HexagonOp.A2_andir.form();

    private HardwareLoops() {}

    /** For isolated loops in SSA form. The compares that become dead are left in place. */
    public static void run(MachineFunction function) {
        LoopNest nest = new LoopNest(function);
        MutableObjectIntMap<Loop<MachineBlock>> levelsTaken = ObjectIntMaps.mutable.empty();
        MutableIntObjectMap<Op> masks = IntObjectMaps.mutable.empty();
        function.blocks().each(block -> block.ops()
                .select(op -> op.is(MASK))
                .each(op -> masks.put(op.defs().get(0).id(), op)));
        for (Loop<MachineBlock> loop : nest.loops()) {
            int level = loop.ownBlocks().anySatisfy(block -> block.ops().anySatisfy(HardwareLoops::clobbersCounters))
                    ? LEVELS
                    : loop.children().collectInt(levelsTaken::get).maxIfEmpty(0);
            levelsTaken.put(loop, level < LEVELS && convert(function, nest, loop, level, masks) ? level + 1 : level);
        }
        function.blocks().each(block -> block.setTripCount(null));
    }

    private static boolean clobbersCounters(Op op) {
        return op.isCall()
                || (!op.isLoopStart()
                        && !op.isLoopEnd()
                        && op.defs().stream()
                                .anyMatch(def -> def.type().single() == RegClass.CONTROL && def.number() < 4));
    }

    private static boolean convert(
            MachineFunction function, LoopNest nest, Loop<MachineBlock> loop, int level, IntObjectMap<Op> masks) {
        MachineBlock latch = loop.latches().getFirst();
        Arg trips = latch.tripCount();
        MachineBlock exit = latch.successors().detect(block -> !nest.contains(loop, block));
        if (loop.latches().size() > 1
                || trips == null
                || exit == null
                || latch.exit() != Exit.BRANCH
                || !loop.equals(nest.around(latch))) {
            return false;
        }
        double stays = latch.probability() == MachineBlock.UNKNOWN
                ? MachineBlock.UNKNOWN
                : nest.probability(latch, latch.successors().indexOf(loop.header()));
        start(function, loop.entrances().getOnly(), loop.header(), trips, level);
        end(latch, loop.header(), exit, level);
        // A remainder loop, as unrolling leaves it, is expected to run half as often as its mask allows.
        Op maker = trips instanceof Reg reg ? masks.get(reg.id()) : null;
        latch.setProbability(
                maker != null
                                && maker.arg(2) instanceof Arg.Imm mask
                                && mask.value() > 0
                                && mask.value() < LoopNest.USUAL_TRIPS
                        ? 1 - 2.0 / (mask.value() + 1)
                        : Math.min(stays, 1 - 1.0 / LoopNest.USUAL_TRIPS));
        return true;
    }

    /** Adds the op that sets a loop up. */
    public static void start(
            MachineFunction function, MachineBlock preheader, MachineBlock header, Arg trips, int level) {
        HexagonOp loop = level == 0 ? HexagonOp.loop0 : HexagonOp.loop1;
        Form counted = loop.key().with(Variant.IMMEDIATE).form();
        Arg count = trips;
        if (trips instanceof Arg.Imm imm && !counted.operands().get(1).accepts(imm.value())) {
            count = function.newReg(RegClass.SCALAR);
            preheader.add(Op.of(Forms.MOVE_IMMEDIATE, count, trips));
        }
        Form form = count instanceof Reg ? loop.form() : counted;
        preheader.add(
                Op.of(form, new Arg.Label(header, false), count).withImplicit(List.of(), List.of(counter(level))));
    }

    public static void end(MachineBlock latch, MachineBlock header, MachineBlock exit, int level) {
        latch.end(level == 0 ? Exit.LOOP0 : Exit.LOOP1, Op.loopEnd(counter(level)), List.of(header, exit));
    }

    private static Reg counter(int level) {
        return Reg.physical(RegClass.CONTROL, 2 * level + 1);
    }
}
