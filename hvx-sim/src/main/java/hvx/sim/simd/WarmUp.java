package hvx.sim.simd;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Runs kernels on scratch memory, so that the JVM links and compiles them while the simulation goes on without them. */
public final class WarmUp {
    private static final int CALLS = 32;

    /** Between the time of a compiled kernel and that of one that allocates its vectors. */
    private static final long FAST_NANOSECONDS = 120;

    private static final int MOST_ROUNDS = 2000;

    private final VectorApi api;
    private final List<Runnable> slow = new ArrayList<>();

    public WarmUp(VectorApi api, int vectorBytes, List<Recipe> recipes) {
        this.api = api;
        byte[] in = new byte[vectorBytes];
        byte[] out = new byte[vectorBytes];
        VectorLocation location = new VectorLocation(in);
        Mover mover = api.mover(vectorBytes);
        slow.add(() -> mover.move(in, 0, out, 0));
        for (Recipe recipe : recipes) {
            recipe.stages(api)
                    .forEach(stage ->
                            slow.add(() -> stage.kernel().apply(1, location, location, location, location, out)));
        }
    }

    /** Enough to load and link the parts of the API that the recipes use. It always succeeds. */
    public boolean runOnce() {
        slow.forEach(Runnable::run);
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

    private static boolean isFast(Runnable kernel) {
        long start = System.nanoTime();
        for (int call = 0; call < CALLS; call++) {
            kernel.run();
        }
        return System.nanoTime() - start < CALLS * FAST_NANOSECONDS;
    }
}
