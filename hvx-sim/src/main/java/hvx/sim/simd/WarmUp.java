package hvx.sim.simd;

import hvx.sim.semantics.Computation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Runs kernels on scratch memory, so that the JVM links and compiles them while the simulation goes on without them. */
public final class WarmUp {
    private static final int CALLS = 32;

    /** Between the time of a compiled kernel and that of one that allocates its vectors. */
    private static final long FAST_NANOSECONDS = 120;

    private static final long NANOSECONDS_FOR_A_PART = 4;

    private static final int MOST_ROUNDS = 2000;

    private record Kernel(Runnable call, int parts) {}

    private final VectorApi api;
    private final List<Kernel> slow = new ArrayList<>();

    public WarmUp(VectorApi api, int vectorBytes, List<Computation> computations) {
        this.api = api;
        byte[] in = new byte[vectorBytes];
        byte[] out = new byte[vectorBytes];
        VectorLocation location = new VectorLocation(in);
        Mover mover = api.mover(vectorBytes);
        slow.add(new Kernel(() -> mover.move(in, 0, out, 0), 0));
        for (Computation computation : computations) {
            Recipe recipe = Recipe.find(computation).orElse(null);
            if (recipe != null) {
                add(recipe, location, out);
            } else if (computation.onlyMoves()) {
                PieceShuffler shuffler = api.shuffler();
                Object order = VectorApi.order(new int[api.bytes()]);
                byte[] masks = new byte[2 * api.bytes()];
                slow.add(new Kernel(() -> shuffler.fill(out, 0, masks, in, 0, order, in, 0, order), 0));
            }
        }
    }

    private void add(Recipe recipe, VectorLocation in, byte[] out) {
        Kernels kernels = api.kernels(recipe);
        byte[] spare = new byte[kernels.spareBytes()];
        for (Kernels.Stage stage : kernels.stages()) {
            int parts = Math.min(recipe.results().get(stage.result()).parts().size(), api.calls.budget());
            slow.add(new Kernel(() -> stage.kernel().apply(1, in, in, in, in, spare, out), parts));
        }
    }

    /** Enough to load and link the parts of the API that the kernels use. It always succeeds. */
    public boolean runOnce() {
        slow.forEach(kernel -> kernel.call().run());
        return true;
    }

    /** Gives up after a few seconds, and for good, since the JVM's optimizing compiler may be off. */
    public boolean runUntilFast() {
        for (int round = 0; !slow.isEmpty() && !api.staysSlow(); round++) {
            if (round == MOST_ROUNDS) {
                api.noteStaysSlow();
            }
            slow.removeIf(WarmUp::isFast);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        }
        return slow.isEmpty();
    }

    private static boolean isFast(Kernel kernel) {
        long start = System.nanoTime();
        for (int call = 0; call < CALLS; call++) {
            kernel.call().run();
        }
        return System.nanoTime() - start < CALLS * (FAST_NANOSECONDS + NANOSECONDS_FOR_A_PART * kernel.parts());
    }
}
