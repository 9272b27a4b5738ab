package hvx.sim.jit;

import hvx.sim.simd.VectorApi;
import hvx.sim.simd.WarmUp;
import hvx.sim.state.CoreState;
import hvx.sim.state.Slot;
import hvx.sim.step.PacketBlock;
import hvx.sim.step.RegisterSteps.ComputeVector;
import hvx.sim.step.VectorCode;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A cluster as bytecode. Once it has run long enough, its versions for the Vector API challenge that, the best first.
 * They are written and warmed up on another thread, so that the run does not wait for that.
 */
public final class HotCode implements PacketBlock.Compiled {
    /** Code that makes up little of the run waits this many times as long, and so lets the main loop go first. */
    private static final int LONGER_WAIT = 4;

    private enum Version {
        RESIDENT,
        KERNELS,
        NONE
    }

    private final Cluster cluster;
    private final CoreState core;
    private final int[] r;
    private final Runnable plain;
    private final long simdAfter;
    private final long enginePacketsAtStart;
    private Runnable best;
    private long packets;
    private long nextReview;
    private long challengedAt;
    private Version untried = Version.RESIDENT;
    private boolean mayBypassObserver;
    private @Nullable CompletableFuture<Optional<Runnable>> challenger;
    private @Nullable SpeedTrial trial;

    private HotCode(Cluster cluster, CoreState core, Runnable plain, long simdAfter) {
        this.cluster = cluster;
        this.core = core;
        this.r = core.registers().words;
        this.plain = plain;
        this.simdAfter = simdAfter;
        this.enginePacketsAtStart = core.packets().getAsLong();
        this.best = simdAfter == 0 ? nextChallenger().join().orElse(plain) : plain;
        this.nextReview = simdAfter == 0 ? Long.MAX_VALUE : simdAfter;
    }

    public static Optional<HotCode> compile(Cluster cluster, CoreState core, Tiers tiers) {
        if (tiers.usesSimd() && !core.memory().observesVectors()) {
            // A run that has got this far is long enough to be worth loading the API beside it.
            var unused = VectorApi.inBackground(
                    api -> Optional.of(new WarmUp(api, core.registers().vectorBytes(), List.of()).runOnce()));
        }
        return ClusterWriter.compile(cluster, core.registers(), VectorCode.PLAIN)
                .map(plain -> new HotCode(cluster, core, plain, tiers.simdAfter()));
    }

    /** Starts on what a block will need if it goes on like this. Loading and warming the Vector API take longest. */
    public static void anticipate(PacketBlock block, CoreState core) {
        if (core.memory().observesVectors() || block.unguardedSteps().noneMatch(ComputeVector.class::isInstance)) {
            return;
        }
        int vectorBytes = core.registers().vectorBytes();
        var unused = VectorApi.inBackground(api -> {
            WarmUp warmUp = new WarmUp(api, vectorBytes, new Cluster(List.of(block)).forHost());
            return Optional.of(ResidentVectors.suits(block) ? warmUp.runOnce() : warmUp.runUntilFast());
        });
    }

    @Override
    public boolean holdsAny(List<PacketBlock> blocks) {
        return !Collections.disjoint(cluster.blocks(), blocks);
    }

    @Override
    public void run() {
        int fuel = r[Slot.FUEL];
        if (mayBypassObserver && core.memory().observesVectors()) {
            plain.run();
        } else if (trial == null) {
            best.run();
        } else if (trial.runRound()) {
            best = trial.winner();
            trial = null;
            nextReview = best == plain ? packets : Long.MAX_VALUE;
        }
        packets += fuel - r[Slot.FUEL];
        if (packets > nextReview) {
            review();
        }
    }

    private void review() {
        if (challenger == null) {
            if (isWorthAChallenge()) {
                challengedAt = System.nanoTime();
                challenger = nextChallenger();
            } else {
                nextReview = packets + simdAfter;
            }
        } else if (challenger.isDone()) {
            challenger.join().ifPresent(this::admit);
            challenger = null;
            nextReview = Long.MAX_VALUE;
        }
    }

    /** Kernels have proved fast in their warm-up. A resident loop can be tried only on the real registers. */
    private void admit(Runnable simd) {
        if (mayBypassObserver) {
            long headStart = System.nanoTime() - challengedAt;
            trial = new SpeedTrial(plain, headStart, simd, r, cluster.longestBlock(), System::nanoTime);
        } else {
            best = simd;
        }
    }

    private boolean isWorthAChallenge() {
        boolean dominates = 3 * packets > core.packets().getAsLong() - enginePacketsAtStart;
        return dominates || packets / LONGER_WAIT > simdAfter;
    }

    private CompletableFuture<Optional<Runnable>> nextChallenger() {
        mayBypassObserver = untried == Version.RESIDENT
                && cluster.blocks().size() == 1
                && ResidentVectors.suits(cluster.entry())
                && !core.memory().observesVectors();
        if (mayBypassObserver) {
            untried = Version.KERNELS;
            return write(api -> new ResidentVectors(api, core.registers()), WarmUp::runOnce)
                    .thenApply(written -> written.map(resident -> () -> runResident(resident)));
        } else if (untried != Version.NONE && !cluster.forHost().isEmpty()) {
            untried = Version.NONE;
            return write(
                    api -> new KernelVectors(api, cluster, core.registers().vectorBytes()),
                    simdAfter == 0 ? WarmUp::runOnce : WarmUp::runUntilFast);
        }
        return CompletableFuture.completedFuture(Optional.empty());
    }

    /** A trip that the resident loop leaves undone is run in plain code. */
    private void runResident(Runnable resident) {
        int fuel = r[Slot.FUEL];
        resident.run();
        if (r[Slot.FUEL] == fuel) {
            int heldBack = fuel - cluster.entry().length;
            r[Slot.FUEL] -= heldBack;
            try {
                plain.run();
            } finally {
                r[Slot.FUEL] += heldBack;
            }
        }
    }

    private CompletableFuture<Optional<Runnable>> write(
            Function<VectorApi, VectorCode> vectors, Predicate<WarmUp> warmUp) {
        return VectorApi.inBackground(
                api -> warmUp.test(new WarmUp(api, core.registers().vectorBytes(), cluster.forHost()))
                        ? ClusterWriter.compile(cluster, core.registers(), vectors.apply(api))
                        : Optional.empty());
    }
}
