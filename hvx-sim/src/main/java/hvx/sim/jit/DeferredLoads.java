package hvx.sim.jit;

import hvx.sim.operand.Vector;
import hvx.sim.simd.Recipe;
import hvx.sim.step.PacketBlock;
import hvx.sim.step.RegisterSteps;
import hvx.sim.step.RegisterSteps.ComputeVector;
import hvx.sim.step.RegisterSteps.CopyVector;
import hvx.sim.step.ScalarMemorySteps;
import hvx.sim.step.Step;
import hvx.sim.step.VectorMemorySteps;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * The registers of a cluster whose loads may leave the bytes in memory for kernels to read there. A block allows that for
 * a register if it writes no memory, and only kernels, loads and copies use the register.
 */
final class DeferredLoads {
    private final List<Vector> registers;

    DeferredLoads(Cluster cluster) {
        Set<Vector> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        registers = cluster.blocks().stream()
                .flatMap(block -> block.unguardedSteps()
                        .filter(VectorMemorySteps.Load.class::isInstance)
                        .map(step -> ((VectorMemorySteps.Load) step).to())
                        .filter(register -> allows(block, register)))
                .filter(seen::add)
                .toList();
    }

    List<Vector> all() {
        return registers;
    }

    /** Those that must be settled before a block runs. */
    List<Vector> dueBefore(PacketBlock block) {
        return registers.stream().filter(register -> !allows(block, register)).toList();
    }

    private static boolean allows(PacketBlock block, Vector register) {
        return block.unguardedSteps().allMatch(step -> allows(step, register));
    }

    private static boolean allows(Step step, Vector register) {
        if (step instanceof ComputeVector compute) {
            return Recipe.find(compute.computation()).isPresent()
                    || compute.singleVectors().stream().noneMatch(register::isSame);
        }
        return step.isBookkeeping()
                || step instanceof CopyVector
                || step instanceof VectorMemorySteps.Load
                || step instanceof VectorMemorySteps.Probe
                || step instanceof ScalarMemorySteps.Load
                || step instanceof ScalarMemorySteps.Probe
                || (step instanceof RegisterSteps.Compute scalar && scalar.vectors().length == 0);
    }
}
