package hvx.sim.jit;

import static org.objectweb.asm.Opcodes.I2L;

import hvx.sim.bytecode.ClassDraft;
import hvx.sim.operand.Vector;
import hvx.sim.semantics.Computation;
import hvx.sim.simd.HostKernel;
import hvx.sim.simd.Kernels;
import hvx.sim.simd.Mover;
import hvx.sim.simd.Recipe;
import hvx.sim.simd.VectorApi;
import hvx.sim.simd.VectorLocation;
import hvx.sim.step.PacketBlock;
import hvx.sim.step.RegisterSteps.ComputeVector;
import hvx.sim.step.RegisterSteps.CopyVector;
import hvx.sim.step.Step;
import hvx.sim.step.StepWriter;
import hvx.sim.step.VectorCode;
import hvx.sim.step.VectorMemorySteps;
import java.lang.reflect.Method;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.objectweb.asm.Label;

/** Calls a kernel in place of each meaning that has one, and moves vectors as kernels like it. */
final class KernelVectors implements VectorCode {
    private static final Method RESET = ClassDraft.method(VectorLocation.class, "reset");

    private final VectorApi api;
    private final Mover mover;
    private final Vector scratch;
    private final DeferredLoads deferred;
    private final IdentityHashMap<Vector, VectorLocation> locations = new IdentityHashMap<>();
    private List<Vector> settled = List.of();

    KernelVectors(VectorApi api, Cluster cluster, int vectorBytes) {
        this.api = api;
        this.mover = api.mover(vectorBytes);
        this.scratch = new Vector(vectorBytes);
        this.deferred = new DeferredLoads(cluster);
    }

    static boolean canDo(Computation computation) {
        return Recipe.find(computation).isPresent() || computation.onlyMoves();
    }

    @Override
    public List<Step> stepsFor(List<Step> packet) {
        return InPlaceWrites.rewrite(packet);
    }

    @Override
    public void beginBlock(StepWriter code, PacketBlock block, Label exit) {
        settled = deferred.dueBefore(block);
        settle(code, settled);
    }

    @Override
    public void compute(StepWriter code, ComputeVector step) {
        Computation computation = step.computation();
        Optional<Recipe> recipe = Recipe.find(computation);
        if (recipe.isPresent()) {
            callKernels(code, step, recipe.get());
        } else if (computation.onlyMoves()) {
            byte[][] arrays = step.singleVectors().stream().map(Vector::array).toArray(byte[][]::new);
            code.spill(step.a()).callOut(new KernelSteps.Permute(api.permute(computation), arrays, step));
        } else if (computation.halves().isEmpty()) {
            VectorCode.super.compute(code, step);
        } else {
            step.halves().forEach(half -> compute(code, half));
        }
    }

    private void callKernels(StepWriter code, ComputeVector step, Recipe recipe) {
        List<Vector> vectors = step.singleVectors();
        int results = recipe.results().size();
        Kernels kernels = api.kernels(recipe);
        byte[] spare = new byte[kernels.spareBytes()];
        for (Kernels.Stage stage : kernels.stages()) {
            code.object(stage.kernel(), HostKernel.class)
                    .sum(step.a(), step.ka())
                    .op(I2L);
            for (int position = results; position < results + HostKernel.OPERANDS; position++) {
                code.object(
                        locationOf(position < vectors.size() ? vectors.get(position) : scratch), VectorLocation.class);
            }
            code.object(spare, byte[].class).object(vectors.get(stage.result()).array(), byte[].class);
            code.call(ClassDraft.methodOf(HostKernel.class));
        }
        vectors.subList(0, results).forEach(result -> noteWritten(code, result));
    }

    @Override
    public void copy(StepWriter code, CopyVector step) {
        code.object(mover, Mover.class);
        code.object(locationOf(step.from()), VectorLocation.class).call(VectorLocation.ARRAY);
        code.object(locationOf(step.from()), VectorLocation.class).call(VectorLocation.OFFSET);
        code.object(step.to().array(), byte[].class).constant(0).call(ClassDraft.methodOf(Mover.class));
        noteWritten(code, step.to());
    }

    @Override
    public void probe(StepWriter code, VectorMemorySteps.Probe step) {
        code.spill(step.place().base())
                .attempt(
                        new KernelSteps.Probe(step.place(), step.place().knownPages(), step.size(), new Step[] {step}));
    }

    @Override
    public void load(StepWriter code, VectorMemorySteps.Load step) {
        Step[] original = {step};
        Step quick = isDeferred(step.to())
                ? new KernelSteps.DeferLoad(
                        step.place(), step.place().knownPages(), scratch.bytes(), locationOf(step.to()), original)
                : new KernelSteps.Transfer(
                        step.place(), step.place().knownPages(), step.to().array(), mover, true, original);
        code.spill(step.place().base()).attempt(quick);
    }

    @Override
    public void store(StepWriter code, VectorMemorySteps.Store step) {
        code.spill(step.place().base())
                .attempt(new KernelSteps.Transfer(
                        step.place(), step.place().knownPages(), step.from().array(), mover, false, new Step[] {step}));
    }

    @Override
    public void leave(StepWriter code) {
        settle(code, deferred.all());
    }

    private void settle(StepWriter code, List<Vector> registers) {
        if (!registers.isEmpty()) {
            code.callOut(new KernelSteps.Settle(
                    registers.stream().map(this::locationOf).toArray(VectorLocation[]::new), mover));
        }
    }

    private void noteWritten(StepWriter code, Vector register) {
        if (isDeferred(register)) {
            code.object(locationOf(register), VectorLocation.class).call(RESET);
        }
    }

    /** Whether a register's bytes may be in memory during the present block. */
    private boolean isDeferred(Vector register) {
        return deferred.all().stream().anyMatch(register::isSame)
                && settled.stream().noneMatch(register::isSame);
    }

    private VectorLocation locationOf(Vector register) {
        return locations.computeIfAbsent(register, unused -> new VectorLocation(register.array()));
    }
}
