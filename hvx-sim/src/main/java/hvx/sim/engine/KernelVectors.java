package hvx.sim.engine;

import static org.objectweb.asm.Opcodes.I2L;

import hvx.sim.bytecode.ClassDraft;
import hvx.sim.engine.RegisterSteps.ComputeVector;
import hvx.sim.engine.RegisterSteps.CopyVector;
import hvx.sim.operand.Vector;
import hvx.sim.simd.Kernel;
import hvx.sim.simd.Mover;
import hvx.sim.simd.Recipe;
import hvx.sim.simd.Span;
import hvx.sim.simd.VectorApi;
import java.lang.reflect.Method;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** Calls a kernel in place of each meaning that has one, and moves vectors as kernels like it. */
final class KernelVectors implements VectorCode {
    private static final Method RESET = ClassDraft.method(Span.class, "reset");

    private final VectorApi api;
    private final Mover mover;
    private final Vector scratch;
    private final Loans loans;
    private final IdentityHashMap<Vector, Span> spans = new IdentityHashMap<>();
    private List<Vector> settled = List.of();

    KernelVectors(VectorApi api, Cluster cluster, int vectorBytes) {
        this.api = api;
        this.mover = api.mover(vectorBytes);
        this.scratch = new Vector(vectorBytes);
        this.loans = new Loans(cluster);
    }

    @Override
    public List<Step> stepsFor(List<Step> packet) {
        return InPlace.rewrite(packet);
    }

    @Override
    public void beginBlock(Emitter code, Block block) {
        settled = loans.dueBefore(block);
        settle(code, settled);
    }

    @Override
    public void compute(Emitter code, ComputeVector step) {
        Optional<Recipe> recipe = Recipe.find(step.computation());
        if (recipe.isEmpty()) {
            VectorCode.super.compute(code, step);
            return;
        }
        List<Vector> vectors = step.singleVectors();
        int results = recipe.get().results().size();
        for (Recipe.Stage stage : recipe.get().stages(api)) {
            code.object(stage.kernel(), Kernel.class).sum(step.a(), step.ka()).op(I2L);
            for (int position = results; position < results + Kernel.OPERANDS; position++) {
                code.object(spanOf(position < vectors.size() ? vectors.get(position) : scratch), Span.class);
            }
            Vector result = stage.result() == Recipe.SCRATCH ? scratch : vectors.get(stage.result());
            code.object(result.array(), byte[].class).call(ClassDraft.methodOf(Kernel.class));
        }
        vectors.subList(0, results).forEach(result -> noteWritten(code, result));
    }

    @Override
    public void copy(Emitter code, CopyVector step) {
        code.object(mover, Mover.class);
        code.object(spanOf(step.from()), Span.class).call(Span.ARRAY);
        code.object(spanOf(step.from()), Span.class).call(Span.OFFSET);
        code.object(step.to().array(), byte[].class).constant(0).call(ClassDraft.methodOf(Mover.class));
        noteWritten(code, step.to());
    }

    @Override
    public void probe(Emitter code, VectorMemorySteps.Probe step) {
        code.spill(step.place().base()).attempt(new KernelSteps.Probe(step.place(), step.size(), new Step[] {step}));
    }

    @Override
    public void load(Emitter code, VectorMemorySteps.Load step) {
        Step[] original = {step};
        Step quick = isOnLoan(step.to())
                ? new KernelSteps.Borrow(step.place(), scratch.bytes(), spanOf(step.to()), original)
                : new KernelSteps.Transfer(step.place(), step.to().array(), mover, true, original);
        code.spill(step.place().base()).attempt(quick);
    }

    @Override
    public void store(Emitter code, VectorMemorySteps.Store step) {
        code.spill(step.place().base())
                .attempt(new KernelSteps.Transfer(step.place(), step.from().array(), mover, false, new Step[] {step}));
    }

    @Override
    public void leave(Emitter code) {
        settle(code, loans.all());
    }

    private void settle(Emitter code, List<Vector> registers) {
        if (!registers.isEmpty()) {
            code.callOut(
                    new KernelSteps.Settle(registers.stream().map(this::spanOf).toArray(Span[]::new), mover));
        }
    }

    private void noteWritten(Emitter code, Vector register) {
        if (isOnLoan(register)) {
            code.object(spanOf(register), Span.class).call(RESET);
        }
    }

    /** Whether a register's bytes may be in memory during the present block. */
    private boolean isOnLoan(Vector register) {
        return loans.all().stream().anyMatch(register::isSame)
                && settled.stream().noneMatch(register::isSame);
    }

    private Span spanOf(Vector register) {
        return spans.computeIfAbsent(register, unused -> new Span(register.array()));
    }
}
