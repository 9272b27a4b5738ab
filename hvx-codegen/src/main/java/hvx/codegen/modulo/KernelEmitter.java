package hvx.codegen.modulo;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.optimize.HardwareLoops;
import hvx.codegen.schedule.MachineModel;
import hvx.core.isa.HexagonOp;

/**
 * Puts a prologue, a kernel and an epilogue in the place of a hardware loop. Unless its trips are known to suit
 * them, the old loop stays for those that are too few to fill the pipeline or are left over from unrolling. With one
 * copy, and two stages or a long interval, trips that just fill the prologue skip the kernel.
 */
final class KernelEmitter {
    private static final double RARELY = 0.1;
    /** From this interval on, a branch is cheap enough for any count that just fills the prologue to skip the kernel. */
    private static final int LONG = 8;

    private final MachineFunction function;
    private final MachineBlock preheader;
    private final MachineBlock loop;
    private final MachineBlock exit;
    private final ModuloSchedule schedule;
    private final ExpandedLoop code;
    private final MachineBlock kernel;
    private final MachineBlock epilogue;
    private final LoopSearch.Setting setting;

    /** The trips that the prologue starts. */
    private final int ramp;

    KernelEmitter(
            MachineModel model,
            MachineBlock preheader,
            MachineBlock loop,
            ModuloSchedule schedule,
            LoopSearch.Setting setting) {
        this.function = model.function();
        this.preheader = preheader;
        this.loop = loop;
        this.exit = loop.successors().get(1);
        this.schedule = schedule;
        this.setting = setting;
        int extra = isSuited() ? (setting.facts().leastTrips() - schedule.stages() + 1) % schedule.copies() : 0;
        this.code = ExpandedLoop.of(schedule, extra, model.bypasses().pointers());
        this.kernel = function.newBlock();
        this.epilogue = function.newBlock();
        this.ramp = schedule.stages() - 1 + extra;
    }

    /** The trips that the preheader sets a loop up for. */
    static Arg count(MachineBlock preheader, MachineBlock loop) {
        return preheader.ops().get(setUpOf(preheader, loop)).arg(1);
    }

    private static int setUpOf(MachineBlock preheader, MachineBlock loop) {
        return preheader
                .ops()
                .detectLastIndex(op -> op.isLoopStart() && op.arg(0).equals(new Arg.Label(loop, false)));
    }

    /** Returns the kernel. */
    MachineBlock emit() {
        kernel.setOps(code.kernel());
        HardwareLoops.end(kernel, kernel, jumpingTo(epilogue), 0);
        code.epilogue().each(epilogue::add);
        boolean leavesTrips = schedule.copies() > 1 && !isSuited();
        schedule.graph()
                .rotation()
                .exit(
                        code.lastIteration(),
                        leavesTrips ? setting.isLiveIn().or(setting.isLiveAfter()) : setting.isLiveAfter())
                .forEach(epilogue::add);
        int setUp = setUpOf(preheader, loop);
        Arg trips = preheader.ops().remove(setUp).arg(1);
        if (trips instanceof Arg.Imm known) {
            startKernel(preheader, Arg.imm((known.value() - ramp) / schedule.copies()));
            preheader.jump(kernel);
            epilogue.jump(exit);
        } else {
            // The copies for the loop's phis come after its set-up, and may overwrite the count.
            Reg count = function.newReg(RegClass.SCALAR);
            preheader.ops().add(setUp, Op.copy(count, (Reg) trips));
            emitCounted(count, leavesTrips);
        }
        return kernel;
    }

    private boolean isSuited() {
        return setting.suits(schedule.stages(), schedule.copies());
    }

    private void emitCounted(Reg count, boolean leavesTrips) {
        boolean maySkipKernel =
                !isSuited() && schedule.copies() == 1 && (ramp == 1 || (ramp > 1 && schedule.interval() >= LONG));
        MachineBlock start = preheader;
        MachineBlock fallback = exit;
        int fewest = maySkipKernel ? ramp : ramp + schedule.copies();
        if (!isSuited() && !(maySkipKernel && ramp == 1)) {
            fallback = oldLoop(count);
            start = goOnIf(start, test(start, HexagonOp.C2_cmpgtui, count, fewest - 1), fallback);
        }
        Reg steady = ramp == 0 ? count : compute(start, HexagonOp.A2_addi, count, -ramp);
        int shift = Integer.numberOfTrailingZeros(schedule.copies());
        startKernel(start, shift == 0 ? steady : compute(start, HexagonOp.S2_lsr_i_r, steady, shift));
        if (maySkipKernel) {
            start.branch(test(start, HexagonOp.C2_cmpeqi, count, ramp), epilogue, kernel);
            start.setProbability(RARELY);
        } else {
            start.jump(kernel);
        }
        if (leavesTrips) {
            start.add(Op.of(HexagonOp.A2_andir.form(), count, steady, Arg.imm(schedule.copies() - 1)));
            epilogue.branch(test(epilogue, HexagonOp.C2_cmpeqi, count, 0), exit, fallback);
            epilogue.setProbability(1.0 / schedule.copies());
        } else {
            epilogue.jump(exit);
        }
    }

    /** Returns the block in which the code goes on. */
    private MachineBlock goOnIf(MachineBlock block, Reg condition, MachineBlock otherwise) {
        MachineBlock next = function.newBlock();
        block.branch(condition, next, otherwise);
        block.setProbability(1 - RARELY);
        return next;
    }

    private void startKernel(MachineBlock block, Arg trips) {
        HardwareLoops.start(function, block, kernel, trips, 0);
        schedule.graph().rotation().entry().forEach(block::add);
        code.prologue().each(block::add);
    }

    private MachineBlock oldLoop(Arg trips) {
        loop.retarget(exit, jumpingTo(exit));
        MachineBlock entrance = jumpingTo(loop);
        HardwareLoops.start(function, entrance, loop, trips, 0);
        return entrance;
    }

    private MachineBlock jumpingTo(MachineBlock target) {
        MachineBlock block = function.newBlock();
        block.jump(target);
        return block;
    }

    private Reg compute(MachineBlock block, HexagonOp operation, Reg input, int constant) {
        Reg result = function.newReg(RegClass.SCALAR);
        block.add(Op.of(operation.form(), result, input, Arg.imm(constant)));
        return result;
    }

    private Reg test(MachineBlock block, HexagonOp comparison, Reg input, int constant) {
        Reg result = function.newReg(RegClass.PREDICATE);
        block.add(Op.of(comparison.form(), result, input, Arg.imm(constant)));
        return result;
    }
}
