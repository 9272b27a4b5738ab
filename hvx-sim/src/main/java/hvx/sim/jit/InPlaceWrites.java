package hvx.sim.jit;

import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorDatum;
import hvx.sim.simd.Recipe;
import hvx.sim.step.RegisterSteps.ComputeVector;
import hvx.sim.step.RegisterSteps.CopyVector;
import hvx.sim.step.Step;
import hvx.sim.step.VectorMemorySteps;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Lets kernels write straight to their registers. A meaning may not write a vector that it reads, so {@code v0 += ...}
 * is staged and then committed by a copy. A kernel reads each word before it writes it, and needs neither.
 */
final class InPlaceWrites {
    private InPlaceWrites() {}

    /** The steps of one packet, without the commits that kernels can do without. */
    static List<Step> rewrite(List<Step> packet) {
        List<Step> steps = new ArrayList<>(packet);
        for (int i = 0; i < steps.size(); i++) {
            if (steps.get(i) instanceof ComputeVector compute) {
                List<Step> rest = steps.subList(i, steps.size());
                Recipe.find(compute.computation()).ifPresent(recipe -> absorbCommits(compute, recipe, rest));
            }
        }
        return steps;
    }

    private static void absorbCommits(ComputeVector compute, Recipe recipe, List<Step> rest) {
        int results = recipe.results().size();
        List<Vector> vectors = new ArrayList<>(compute.singleVectors());
        List<Step> others = new ArrayList<>(rest.subList(1, rest.size()));
        for (int result = 0; result < results; result++) {
            Vector staged = vectors.get(result);
            CopyVector commit = takeCopyOf(staged, others).orElse(null);
            if (commit == null || others.stream().anyMatch(step -> mayUse(step, staged) || mayUse(step, commit.to()))) {
                return;
            }
            for (int operand = results; operand < vectors.size(); operand++) {
                if (vectors.get(operand).isSame(commit.to()) && recipe.readsAfter(result, operand - results)) {
                    return;
                }
            }
            vectors.set(result, commit.to());
        }
        rest.clear();
        rest.add(compute.withVectors(vectors.toArray(new VectorDatum[0])));
        rest.addAll(others);
    }

    private static Optional<CopyVector> takeCopyOf(Vector staged, List<Step> steps) {
        for (int i = 0; i < steps.size(); i++) {
            if (steps.get(i) instanceof CopyVector copy && copy.from().isSame(staged)) {
                steps.remove(i);
                return Optional.of(copy);
            }
        }
        return Optional.empty();
    }

    private static boolean mayUse(Step step, Vector vector) {
        if (step instanceof CopyVector copy) {
            return copy.from().isSame(vector) || copy.to().isSame(vector);
        } else if (step instanceof VectorMemorySteps.Load load) {
            return load.to().isSame(vector);
        } else if (step instanceof VectorMemorySteps.Store store) {
            return store.from().isSame(vector);
        } else if (step instanceof ComputeVector compute) {
            return compute.singleVectors().stream().anyMatch(each -> each.isSame(vector));
        }
        return !step.isBookkeeping();
    }
}
