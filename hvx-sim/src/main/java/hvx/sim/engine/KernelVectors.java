package hvx.sim.engine;

import static org.objectweb.asm.Opcodes.ACONST_NULL;

import hvx.sim.engine.RegisterSteps.ComputeVector;
import hvx.sim.semantics.Vector;
import hvx.sim.simd.Kernel;
import hvx.sim.simd.Recipe;
import hvx.sim.simd.Recipes;
import hvx.sim.simd.VectorApi;
import java.util.List;
import java.util.Optional;

/** Calls a kernel in place of each meaning that has one. */
record KernelVectors(VectorApi api) implements VectorCode {
    static boolean suits(Cluster cluster) {
        return cluster.steps()
                .anyMatch(step -> step instanceof ComputeVector compute
                        && Recipes.find(compute.name()).isPresent());
    }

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
            code.object(vectors.get(stage.result()).array(), byte[].class)
                    .call(Kernel.class.getDeclaredMethods()[0]);
        }
    }
}
