package hvx.sim.jit;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LSTORE;

import hvx.sim.jit.TripWindows.Window;
import hvx.sim.operand.Vector;
import hvx.sim.simd.ArrayPlace;
import hvx.sim.simd.Formula;
import hvx.sim.simd.FormulaWriter;
import hvx.sim.simd.Recipe;
import hvx.sim.simd.VectorApi;
import hvx.sim.state.RegisterFile;
import hvx.sim.step.BlockAddresses;
import hvx.sim.step.PacketBlock;
import hvx.sim.step.RegisterSteps.ComputeVector;
import hvx.sim.step.RegisterSteps.CopyVector;
import hvx.sim.step.Step;
import hvx.sim.step.StepWriter;
import hvx.sim.step.VectorCode;
import hvx.sim.step.VectorMemorySteps;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.objectweb.asm.Label;

/**
 * Keeps the vectors of a small loop in the host's vector registers, each as a few pieces. In such a loop, moving them
 * through their arrays costs several times as much as the arithmetic.
 *
 * <p>A loop without stores leaves what it loads in memory until it is used, and keeps only a window on it. The host has
 * too few registers for the vectors that a pipelined loop loads a trip ahead.
 *
 * <p>Loads and stores go straight to the host's memory, so an observer of memory would miss them. A trip
 * whose pages are not yet known is left undone.
 */
final class ResidentVectors implements VectorCode {
    /** The operators, loads and stores of one piece. JDK 17 compiles only so many calls of the Vector API in one method. */
    private static final int MAX_COST = 10;

    private final VectorApi api;
    private final RegisterFile registers;
    private final int pieces;
    private final IdentityHashMap<Vector, int[]> locals = new IdentityHashMap<>();
    private final Set<Vector> written = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Those of the loads and stores that are still to come in this trip. */
    private final Queue<Window> windows = new ArrayDeque<>();

    /** The registers whose loads are deferred, and where each one's bytes are between trips. */
    private final IdentityHashMap<Vector, Window> deferred = new IdentityHashMap<>();

    /** Where they are at this point of the trip, unless they have been computed and are in their locals. */
    private final IdentityHashMap<Vector, Window> inMemory = new IdentityHashMap<>();

    /** Writes the steps since the last store for one piece. Piece after piece, they need the fewest registers. */
    private final List<IntConsumer> pending = new ArrayList<>();

    ResidentVectors(VectorApi api, RegisterFile registers) {
        this.api = api;
        this.registers = registers;
        this.pieces = registers.vectorBytes() / api.bytes();
    }

    /** Whether a block is a vector loop, and small enough. */
    static boolean suits(PacketBlock block) {
        if (!block.isLoop() || block.steps().stream().noneMatch(VectorMemorySteps.Load.class::isInstance)) {
            return false;
        }
        return block.steps().stream().mapToInt(ResidentVectors::cost).sum() <= MAX_COST
                && BlockAddresses.of(block).isPresent();
    }

    private static int cost(Step step) {
        if (step instanceof ComputeVector compute) {
            return Recipe.find(compute.computation())
                    .map(recipe -> (int) recipe.results().stream()
                            .flatMap(result -> result.parts().stream())
                            .distinct()
                            .filter(part -> !(part instanceof Formula.Operand))
                            .count())
                    .orElse(MAX_COST + 1);
        } else if (step instanceof VectorMemorySteps.Load || step instanceof VectorMemorySteps.Store) {
            return 1;
        }
        boolean isFree = step instanceof CopyVector || step instanceof VectorMemorySteps.Probe || step.isBookkeeping();
        return isFree ? 0 : MAX_COST + 1;
    }

    @Override
    public String prefix() {
        return "SimdLoop_";
    }

    @Override
    public void beginBlock(StepWriter code, PacketBlock block, Label exit) {
        windows.addAll(TripWindows.open(code, BlockAddresses.of(block).orElseThrow(), registers.vectorBytes(), exit));
        if (block.steps().stream().noneMatch(VectorMemorySteps.Store.class::isInstance)) {
            for (Step step : block.steps()) {
                if (step instanceof VectorMemorySteps.Load load) {
                    deferred.putIfAbsent(load.to(), new Window(code.draft.newLocal(), code.draft.newLocal(), 0));
                }
            }
        }
        inMemory.putAll(deferred);
    }

    @Override
    public void compute(StepWriter code, ComputeVector step) {
        List<Formula> results = Recipe.find(step.computation()).orElseThrow().results();
        List<Vector> vectors = step.singleVectors();
        List<IntConsumer> operands = vectors.stream()
                .skip(results.size())
                .map(each -> getter(code, each))
                .toList();
        List<IntConsumer> targets = vectors.stream()
                .limit(results.size())
                .map(each -> setter(code, each))
                .toList();
        int scalar = code.draft.newLongLocal();
        code.sum(step.a(), step.ka()).op(I2L).local(LSTORE, scalar);
        pending.add(piece -> {
            FormulaWriter formulas = new FormulaWriter(
                    api, code.draft, scalar, position -> operands.get(position).accept(piece));
            for (int i = 0; i < results.size(); i++) {
                formulas.write(results.get(i)).run();
                targets.get(i).accept(piece);
            }
        });
    }

    @Override
    public void copy(StepWriter code, CopyVector step) {
        pending.add(getter(code, step.from()).andThen(setter(code, step.to())));
    }

    /** No access of the trip can fault. */
    @Override
    public void probe(StepWriter code, VectorMemorySteps.Probe step) {}

    @Override
    public void load(StepWriter code, VectorMemorySteps.Load step) {
        if (deferred.containsKey(step.to())) {
            inMemory.put(step.to(), windows.remove());
        } else {
            pending.add(loader(code, windows.remove()).andThen(setter(code, step.to())));
        }
    }

    @Override
    public void store(StepWriter code, VectorMemorySteps.Store step) {
        flush();
        Window window = windows.remove();
        IntConsumer value = getter(code, step.from());
        forEachPiece(piece -> api.store(code.draft, () -> value.accept(piece), placeOf(code, window, piece)));
    }

    @Override
    public void endBlock(StepWriter code) {
        List<Vector> computed = deferred.keySet().stream()
                .filter(vector -> !inMemory.containsKey(vector))
                .toList();
        computed.forEach(vector -> pending.add(saver(code, vector)));
        flush();
        computed.forEach(vector -> pointAtRegister(code, vector));
        inMemory.forEach((vector, window) -> {
            Window kept = requireNonNull(deferred.get(vector));
            code.local(ALOAD, window.array()).local(ASTORE, kept.array());
            code.local(ILOAD, window.offset())
                    .constant(window.distance())
                    .op(IADD)
                    .local(ISTORE, kept.offset());
        });
        inMemory.putAll(deferred);
    }

    @Override
    public void enter(StepWriter code) {
        for (Vector vector : registers.committed.all()) {
            if (deferred.containsKey(vector)) {
                pointAtRegister(code, vector);
            } else if (locals.containsKey(vector)) {
                IntConsumer own = piece -> api.load(code.draft, placeIn(code, vector, piece));
                forEachPiece(own.andThen(setter(code, vector)));
            }
        }
    }

    @Override
    public void leave(StepWriter code) {
        for (Vector vector : registers.committed.all()) {
            if (written.contains(vector) || deferred.containsKey(vector)) {
                forEachPiece(saver(code, vector));
            }
        }
    }

    private void flush() {
        forEachPiece(piece -> pending.forEach(step -> step.accept(piece)));
        pending.clear();
    }

    private void pointAtRegister(StepWriter code, Vector register) {
        Window kept = requireNonNull(deferred.get(register));
        code.object(register.array(), byte[].class).local(ASTORE, kept.array());
        code.constant(0).local(ISTORE, kept.offset());
    }

    /** Pushes a piece of the value that the register has now. */
    private IntConsumer getter(StepWriter code, Vector vector) {
        Window window = inMemory.get(vector);
        return window != null
                ? loader(code, window)
                : piece -> api.pushLocal(code.draft, localsOf(code, vector)[piece]);
    }

    private IntConsumer setter(StepWriter code, Vector vector) {
        written.add(vector);
        inMemory.remove(vector);
        return piece -> code.local(ASTORE, localsOf(code, vector)[piece]);
    }

    private IntConsumer loader(StepWriter code, Window window) {
        return piece -> api.load(code.draft, placeOf(code, window, piece));
    }

    private IntConsumer saver(StepWriter code, Vector vector) {
        IntConsumer value = getter(code, vector);
        return piece -> api.store(code.draft, () -> value.accept(piece), placeIn(code, vector, piece));
    }

    private ArrayPlace placeIn(StepWriter code, Vector register, int piece) {
        return ArrayPlace.in(code.draft, register.array(), piece * api.bytes());
    }

    private ArrayPlace placeOf(StepWriter code, Window window, int piece) {
        return ArrayPlace.ofLocals(
                code.draft, window.array(), window.offset(), window.distance() + piece * api.bytes());
    }

    private int[] localsOf(StepWriter code, Vector vector) {
        return locals.computeIfAbsent(
                vector,
                unused -> IntStream.generate(code.draft::newLocal).limit(pieces).toArray());
    }

    private void forEachPiece(IntConsumer action) {
        IntStream.range(0, pieces).forEach(action);
    }
}
