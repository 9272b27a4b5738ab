package hvx.sim.engine;

import static org.objectweb.asm.Opcodes.ACONST_NULL;

import hvx.sim.bytecode.ClassDraft;
import hvx.sim.engine.RegisterSteps.ComputeVector;
import hvx.sim.engine.RegisterSteps.CopyVector;
import hvx.sim.engine.VectorMemorySteps.Place;
import hvx.sim.memory.Memory;
import hvx.sim.semantics.Vector;
import hvx.sim.simd.Kernel;
import hvx.sim.simd.Mover;
import hvx.sim.simd.Recipe;
import hvx.sim.simd.Recipes;
import hvx.sim.simd.VectorApi;
import java.util.List;
import java.util.Optional;

/** Calls a kernel in place of each meaning that has one, and moves vectors as kernels like it. */
record KernelVectors(VectorApi api) implements VectorCode {
    @Override
    public void compute(Emitter code, ComputeVector step) {
        Optional<Recipe> recipe = Recipes.find(step.name());
        if (recipe.isEmpty()) {
            VectorCode.super.compute(code, step);
            return;
        }
        List<Vector> vectors = step.singleVectors();
        List<Vector> operands = vectors.subList(recipe.get().results().size(), vectors.size());
        for (Recipe.Stage stage : recipe.get().stages(api, vectors.get(0).bytes())) {
            code.object(stage.kernel(), Kernel.class).sum(step.a(), step.ka());
            operands.forEach(vector -> code.object(vector.array(), byte[].class));
            for (int unused = operands.size(); unused < Kernel.OPERANDS; unused++) {
                code.op(ACONST_NULL);
            }
            code.object(vectors.get(stage.result()).array(), byte[].class).call(ClassDraft.methodOf(Kernel.class));
        }
    }

    @Override
    public void copy(Emitter code, CopyVector step) {
        code.object(api.mover(step.to().bytes()), Mover.class);
        code.object(step.from().array(), byte[].class)
                .constant(0)
                .object(step.to().array(), byte[].class)
                .constant(0);
        code.call(ClassDraft.methodOf(Mover.class));
    }

    @Override
    public void load(Emitter code, VectorMemorySteps.Load step) {
        code.spill(step.place().base())
                .attempt(new Transfer(
                        step.place(), step.to().array(), api.mover(step.to().bytes()), true, new Step[] {step}));
    }

    @Override
    public void store(Emitter code, VectorMemorySteps.Store step) {
        code.spill(step.place().base())
                .attempt(new Transfer(
                        step.place(), step.from().array(), api.mover(step.from().bytes()), false, new Step[] {step}));
    }

    /** A load or a store that lies in one known chunk and has no observer, or else the original step. */
    @SuppressWarnings("ArrayRecordComponent") // Steps are never compared.
    private record Transfer(Place place, byte[] register, Mover mover, boolean isLoad, Step[] original)
            implements Step {
        @Override
        public void run(int[] r) {
            int address = (r[place.base()] + place.offset()) & place.addressMask();
            int offset = address & (Memory.CHUNK_BYTES - 1);
            byte[] chunk = place.memory().knownChunk(place.kind(), address, register.length);
            if (chunk == null || place.memory().observesVectors()) {
                Emitter.runApart(original, r);
            } else if (isLoad) {
                mover.move(chunk, offset, register, 0);
            } else {
                mover.move(register, 0, chunk, offset);
            }
        }
    }
}
