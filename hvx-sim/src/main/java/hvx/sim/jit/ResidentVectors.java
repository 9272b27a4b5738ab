package hvx.sim.jit;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.LSTORE;

import hvx.sim.memory.Memory;
import hvx.sim.operand.Vector;
import hvx.sim.simd.ArrayPlace;
import hvx.sim.simd.Formula;
import hvx.sim.simd.FormulaWriter;
import hvx.sim.simd.Recipe;
import hvx.sim.simd.VectorApi;
import hvx.sim.state.RegisterFile;
import hvx.sim.step.PacketBlock;
import hvx.sim.step.RegisterSteps.ComputeVector;
import hvx.sim.step.RegisterSteps.CopyVector;
import hvx.sim.step.Step;
import hvx.sim.step.StepWriter;
import hvx.sim.step.VectorCode;
import hvx.sim.step.VectorMemorySteps;
import hvx.sim.step.VectorMemorySteps.Place;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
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
 * <p>Loads and stores go straight to the host's memory, so an observer of memory would miss them.
 */
final class ResidentVectors implements VectorCode {
    /** The operators, loads and stores of one piece. JDK 17 compiles only so many calls of the Vector API in one method. */
    private static final int MAX_COST = 10;

    private final VectorApi api;
    private final RegisterFile registers;
    private final int pieces;
    private final IdentityHashMap<Vector, int[]> locals = new IdentityHashMap<>();
    private final Set<Vector> written = Collections.newSetFromMap(new IdentityHashMap<>());

    /** What the probes of the present packet have found, for the accesses that follow them. */
    private final Map<Place, Window> probed = new HashMap<>();

    /** The registers whose loads are deferred, and where each one's bytes are. */
    private final IdentityHashMap<Vector, Window> deferred = new IdentityHashMap<>();

    /** Those of them that have been computed since their last load in this trip, and so are in their locals too. */
    private final Set<Vector> computed = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The registers of the deferred loads that are still to come in this trip. */
    private final List<Vector> stillToLoad = new ArrayList<>();

    /** The locals that say where an access finds its bytes. */
    private record Window(int array, int offset) {}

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
        return block.steps().stream().mapToInt(ResidentVectors::cost).sum() <= MAX_COST;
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
    public void beginBlock(StepWriter code, PacketBlock block) {
        if (block.steps().stream().noneMatch(VectorMemorySteps.Store.class::isInstance)) {
            for (Step step : block.steps()) {
                if (step instanceof VectorMemorySteps.Load load) {
                    deferred.putIfAbsent(load.to(), new Window(code.draft.newLocal(), code.draft.newLocal()));
                    stillToLoad.add(load.to());
                }
            }
        }
    }

    @Override
    public void compute(StepWriter code, ComputeVector step) {
        List<Formula> results = Recipe.find(step.computation()).orElseThrow().results();
        List<Vector> vectors = step.singleVectors();
        int scalar = code.draft.newLongLocal();
        code.sum(step.a(), step.ka()).op(I2L).local(LSTORE, scalar);
        forEachPiece(piece -> {
            FormulaWriter formulas = new FormulaWriter(
                    api, code.draft, scalar, position -> get(code, vectors.get(results.size() + position), piece));
            for (int i = 0; i < results.size(); i++) {
                formulas.write(results.get(i)).run();
                set(code, vectors.get(i), piece);
            }
        });
        vectors.subList(0, results.size()).forEach(result -> noteComputed(code, result));
    }

    @Override
    public void copy(StepWriter code, CopyVector step) {
        forEachPiece(piece -> {
            get(code, step.from(), piece);
            set(code, step.to(), piece);
        });
        noteComputed(code, step.to());
    }

    @Override
    public void probe(StepWriter code, VectorMemorySteps.Probe step) {
        Window window = find(code, step.place());
        probed.put(step.place(), window);
        Label done = new Label();
        code.local(ALOAD, window.array()).jump(IFNONNULL, done);
        inline(code, step, step.place());
        code.place(done);
    }

    @Override
    public void load(StepWriter code, VectorMemorySteps.Load step) {
        Window window = open(code, step.place(), step.to(), () -> inline(code, step, step.place()));
        Window kept = deferred.get(step.to());
        if (kept == null) {
            forEachPiece(piece -> {
                loadFrom(code, window, piece);
                set(code, step.to(), piece);
            });
        } else {
            code.local(ALOAD, window.array()).local(ASTORE, kept.array());
            code.local(ILOAD, window.offset()).local(ISTORE, kept.offset());
            computed.remove(step.to());
            stillToLoad.remove(0);
        }
    }

    @Override
    public void store(StepWriter code, VectorMemorySteps.Store step) {
        Window window = open(code, step.place(), step.from(), () -> {});
        forEachPiece(piece -> api.store(code.draft, () -> get(code, step.from(), piece), placeOf(code, window, piece)));
        Label done = new Label();
        code.local(ALOAD, window.array())
                .object(step.from().array(), byte[].class)
                .jump(IF_ACMPNE, done);
        inline(code, step, step.place());
        code.place(done);
    }

    @Override
    public void enter(StepWriter code) {
        for (Vector vector : registers.committed.all()) {
            Window window = deferred.get(vector);
            if (window != null) {
                pointAtRegister(code, window, vector);
            } else if (locals.containsKey(vector)) {
                forEachPiece(piece -> {
                    api.load(code.draft, ArrayPlace.in(code.draft, vector.array(), piece * api.bytes()));
                    set(code, vector, piece);
                });
            }
        }
    }

    @Override
    public void leave(StepWriter code) {
        computed.clear();
        for (Vector vector : registers.committed.all()) {
            if (written.contains(vector) || deferred.containsKey(vector)) {
                writeBack(code, vector);
            }
        }
    }

    /** A value that a later load replaces needs its window only if the trip ends before that, in a fault. */
    private void noteComputed(StepWriter code, Vector vector) {
        if (deferred.containsKey(vector)) {
            computed.add(vector);
            if (stillToLoad.stream().noneMatch(vector::isSame)) {
                settle(code, vector);
            }
        }
    }

    private void settle(StepWriter code, Vector vector) {
        writeBack(code, vector);
        pointAtRegister(code, requireNonNull(deferred.get(vector)), vector);
    }

    private void writeBack(StepWriter code, Vector vector) {
        forEachPiece(piece -> api.store(
                code.draft,
                () -> get(code, vector, piece),
                ArrayPlace.in(code.draft, vector.array(), piece * api.bytes())));
    }

    private static void pointAtRegister(StepWriter code, Window window, Vector register) {
        code.object(register.array(), byte[].class).local(ASTORE, window.array());
        code.constant(0).local(ISTORE, window.offset());
    }

    private void loadFrom(StepWriter code, Window window, int piece) {
        api.load(code.draft, placeOf(code, window, piece));
    }

    /** The window is on the chunk, if that is known and holds the whole vector. Else it is on the register's own array. */
    private Window open(StepWriter code, Place place, Vector register, Runnable slowly) {
        Window known = probed.remove(place);
        Window window = known != null ? known : find(code, place);
        Label done = new Label();
        code.local(ALOAD, window.array()).jump(IFNONNULL, done);
        slowly.run();
        pointAtRegister(code, window, register);
        code.place(done);
        return window;
    }

    /** The window's array is null unless a known chunk holds the whole vector. */
    private Window find(StepWriter code, Place place) {
        Window window = new Window(code.draft.newLocal(), code.draft.newLocal());
        code.sum(place.base(), place.offset())
                .mask(place.addressMask())
                .mask(Memory.CHUNK_BYTES - 1)
                .local(ISTORE, window.offset());
        chunkAt(code, place, 0).local(ASTORE, window.array());
        if (place.addressMask() == -1) {
            Label done = new Label();
            code.local(ILOAD, window.offset())
                    .mask(Memory.PAGE_BYTES - 1)
                    .constant(Memory.PAGE_BYTES - registers.vectorBytes())
                    .jump(IF_ICMPLE, done);
            chunkAt(code, place, registers.vectorBytes() - 1)
                    .local(ALOAD, window.array())
                    .jump(IF_ACMPEQ, done);
            code.op(ACONST_NULL).local(ASTORE, window.array()).place(done);
        }
        return window;
    }

    private static StepWriter chunkAt(StepWriter code, Place place, int distance) {
        code.object(place.knownPages(), byte[][].class);
        return code.sum(place.base(), place.offset() + distance)
                .constant(Memory.PAGE_SHIFT)
                .op(IUSHR)
                .op(AALOAD);
    }

    /** With a real call in the loop, even a rare one, the JVM keeps the vectors on the stack. */
    private void inline(StepWriter code, Step step, Place place) {
        stillToLoad.stream().filter(computed::contains).forEach(vector -> settle(code, vector));
        code.spill(place.base()).attempt(step);
    }

    private ArrayPlace placeOf(StepWriter code, Window window, int piece) {
        return ArrayPlace.ofLocals(code.draft, window.array(), window.offset(), piece * api.bytes());
    }

    private void get(StepWriter code, Vector vector, int piece) {
        Window window = deferred.get(vector);
        if (window == null || computed.contains(vector)) {
            api.pushLocal(code.draft, localsOf(code, vector)[piece]);
        } else {
            loadFrom(code, window, piece);
        }
    }

    private void set(StepWriter code, Vector vector, int piece) {
        written.add(vector);
        code.local(ASTORE, localsOf(code, vector)[piece]);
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
