package hvx.sim.simd;

import java.util.List;

/** The code of a recipe: kernels that compute its results when they run in turn, and the spare bytes that they need. */
public record Kernels(List<Stage> stages, int spareBytes) {
    /** A kernel, and the position of the result that it works towards. Only the last for a result writes that. */
    public record Stage(HostKernel kernel, int result) {}
}
