package hvx.codegen.modulo;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.optimize.HardwareLoops;
import hvx.codegen.schedule.MachineModel;
import hvx.core.isa.HexagonOp;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Puts a prologue, a kernel and an epilogue in the place of a hardware loop. The old loop stays for the trips that are
 * too few to fill the pipeline, are left over from unrolling, or fail the tests for overlap. With two stages and one
 * copy none are too few: a single trip skips the kernel.
 */
final class KernelEmitter {
    private static final double RARELY = 0.1;

    private final MachineFunction function;
    private final MachineBlock preheader;
    private final MachineBlock loop;
    private final MachineBlock exit;
    private final ModuloSchedule schedule;
    private final ExpandedLoop code;
    private final MachineBlock kernel;
    private final MachineBlock epilogue;
    private final int ramp;

    KernelEmitter(MachineModel model, MachineBlock preheader, MachineBlock loop, ModuloSchedule schedule) {
        this.function = model.function();
        this.preheader = preheader;
        this.loop = loop;
        this.exit = loop.successors().get(1);
        this.schedule = schedule;
        this.code = ExpandedLoop.of(schedule, model.bypasses().pointers());
        this.kernel = function.newBlock();
        this.epilogue = function.newBlock();
        this.ramp = schedule.stages() - 1;
    }

    /** The op in a preheader that sets a loop up. */
    static int setUpOf(MachineBlock preheader, MachineBlock loop) {
        return preheader
                .ops()
                .detectLastIndex(op -> op.isLoopStart() && op.arg(0).equals(new Arg.Label(loop, false)));
    }

    /** Returns the kernel. */
    MachineBlock emit(LoopSearch.Setting setting, @Nullable OverlapTests tests) {
        IntPredicate isLiveAfter = setting.isLiveAfter();
        int setUp = setUpOf(preheader, loop);
        Arg trips = preheader.ops().get(setUp).arg(1);
        kernel.setOps(code.kernel());
        HardwareLoops.end(kernel, kernel, jumpingTo(epilogue), 0);
        code.epilogue().each(epilogue::add);
        boolean leavesTrips = schedule.copies() > 1
                && !(trips instanceof Arg.Imm known && (known.value() - ramp) % schedule.copies() == 0);
        schedule.graph()
                .rotation()
                .exit(code.lastIteration(), leavesTrips ? setting.isLiveIn().or(isLiveAfter) : isLiveAfter)
                .forEach(epilogue::add);
        if (trips instanceof Arg.Imm known && tests == null) {
            preheader.ops().remove(setUp);
            emitConstant(known.value() - ramp);
        } else {
            // The copies for the loop's phis come after its set-up, and may overwrite the count.
            Reg count = function.newReg(RegClass.SCALAR);
            preheader
                    .ops()
                    .set(
                            setUp,
                            trips instanceof Reg given
                                    ? Op.copy(count, given)
                                    : Op.of(Forms.MOVE_IMMEDIATE, count, trips));
            emitCounted(count, tests == null ? List.of() : tests.code(count, ramp));
        }
        return kernel;
    }

    private void emitConstant(int steady) {
        startKernel(preheader, Arg.imm(steady / schedule.copies()));
        preheader.jump(kernel);
        int leftOver = steady % schedule.copies();
        epilogue.jump(leftOver == 0 ? exit : oldLoop(Arg.imm(leftOver)));
    }

    private void emitCounted(Reg count, List<Op> tests) {
        boolean canSkipKernel = ramp == 1 && schedule.copies() == 1;
        int leastTrips = canSkipKernel ? 1 : ramp + schedule.copies();
        MachineBlock start = preheader;
        MachineBlock fallback = leastTrips == 1 && tests.isEmpty() ? exit : oldLoop(count);
        if (leastTrips > 1) {
            start = goOnIf(start, test(start, HexagonOp.C2_cmpgtui, count, leastTrips - 1), fallback);
        }
        if (!tests.isEmpty()) {
            tests.forEach(start::add);
            start = goOnIf(start, tests.get(tests.size() - 1).defs().get(0), fallback);
        }
        Reg steady = ramp == 0 ? count : compute(start, HexagonOp.A2_addi, count, -ramp);
        int shift = Integer.numberOfTrailingZeros(schedule.copies());
        startKernel(start, shift == 0 ? steady : compute(start, HexagonOp.S2_lsr_i_r, steady, shift));
        if (canSkipKernel) {
            start.branch(test(start, HexagonOp.C2_cmpeqi, count, 1), epilogue, kernel);
            start.setProbability(RARELY);
        } else {
            start.jump(kernel);
        }
        if (shift == 0) {
            epilogue.jump(exit);
        } else {
            start.add(Op.of(HexagonOp.A2_andir.form(), count, steady, Arg.imm(schedule.copies() - 1)));
            epilogue.branch(test(epilogue, HexagonOp.C2_cmpeqi, count, 0), exit, fallback);
            epilogue.setProbability(1.0 / schedule.copies());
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
