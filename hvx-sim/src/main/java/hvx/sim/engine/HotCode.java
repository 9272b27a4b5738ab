package hvx.sim.engine;

import hvx.sim.simd.VectorApi;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A cluster as bytecode. Once it has run long enough, its versions for the Vector API challenge that, the best first. */
final class HotCode {
    private final Cluster cluster;
    private final Core core;
    private final int[] r;
    private final Runnable plain;
    private Runnable best;
    private boolean mayBypassObserver;
    private long packetsUntilSimd;
    private @Nullable Queue<VectorCode> challengers;
    private @Nullable Contest contest;

    private HotCode(Cluster cluster, Core core, Runnable plain, long simdAfter) {
        this.cluster = cluster;
        this.core = core;
        this.r = core.registers().words;
        this.plain = plain;
        this.best = plain;
        this.packetsUntilSimd = simdAfter;
    }

    static Optional<HotCode> compile(Cluster cluster, Core core, Tiers tiers) {
        Optional<HotCode> compiled = ClusterWriter.compile(cluster, core.registers(), VectorCode.PLAIN)
                .map(plain -> new HotCode(cluster, core, plain, tiers.simdAfter()));
        if (tiers.simdAfter() == 0) {
            compiled.ifPresent(code -> code.best = code.nextChallenger().orElse(code.plain));
        }
        return compiled;
    }

    boolean holdsAny(List<Block> blocks) {
        return !Collections.disjoint(cluster.blocks(), blocks);
    }

    /** Runs at least the first block, for which there must be fuel. Even after a fault, the slot has the fuel left. */
    void run() {
        int fuel = r[Slots.FUEL];
        if (mayBypassObserver && core.memory().observesVectors()) {
            plain.run();
        } else if (contest == null) {
            best.run();
        } else if (contest.runRound()) {
            best = contest.winner();
            contest = null;
            packetsUntilSimd = best == plain ? 0 : Long.MAX_VALUE;
        }
        packetsUntilSimd -= fuel - r[Slots.FUEL];
        if (packetsUntilSimd < 0) {
            contest = nextChallenger()
                    .map(simd -> new Contest(plain, simd, r, cluster.longestBlock(), System::nanoTime))
                    .orElse(null);
        }
    }

    private Optional<Runnable> nextChallenger() {
        packetsUntilSimd = Long.MAX_VALUE;
        if (challengers == null) {
            challengers = challengers();
        }
        Optional<VectorCode> next = Optional.ofNullable(challengers.poll());
        mayBypassObserver = next.filter(ResidentVectors.class::isInstance).isPresent();
        return next.flatMap(vectors -> ClusterWriter.compile(cluster, core.registers(), vectors));
    }

    private Queue<VectorCode> challengers() {
        Queue<VectorCode> all = new ArrayDeque<>();
        if (cluster.blocks().size() == 1
                && ResidentVectors.suits(cluster.entry())
                && !core.memory().observesVectors()) {
            VectorApi.find().ifPresent(api -> all.add(new ResidentVectors(api, core.registers())));
        }
        if (KernelVectors.suits(cluster)) {
            VectorApi.find().ifPresent(api -> all.add(new KernelVectors(api)));
        }
        return all;
    }
}
