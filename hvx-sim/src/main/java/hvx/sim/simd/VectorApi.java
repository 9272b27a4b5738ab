package hvx.sim.simd;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;

import hvx.sim.bytecode.ClassDraft;
import hvx.sim.semantics.Computation;
import java.lang.reflect.Method;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's incubating Vector API, as calls for generated code. No source refers to it, so the toolkit builds and runs
 * without it. All vectors have the host's preferred width, since a second one would make JDK 17 allocate them.
 */
public final class VectorApi {
    static final int SHORTEST_HVX_VECTOR = 64;

    private static final String MODULE = "jdk.incubator.vector";
    private static final Method CAST = ClassDraft.method(Class.class, "cast", Object.class);
    private static final Executor BACKGROUND =
            new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), VectorApi::daemon);

    final VectorCalls calls;

    private final int bytes;
    private final Class<?> byteVectors = vectorClass(HostElement.BYTE);
    private final Map<Integer, Mover> movers = new ConcurrentHashMap<>();
    private final Map<Recipe, Kernels> kernels = new ConcurrentHashMap<>();
    private final Map<Computation, HostPermute> permutes = new ConcurrentHashMap<>();
    private @Nullable PieceShuffler shuffler;
    private volatile boolean staysSlow;

    VectorApi(int bytes, VectorCalls calls) {
        this.bytes = bytes;
        this.calls = calls;
    }

    /** Loads it on first use, which takes some time. */
    public static Optional<VectorApi> find() {
        return Loaded.API;
    }

    /** Runs work with the API, if there is one. All machines share one thread for it, which loads the API too. */
    public static <T> CompletableFuture<Optional<T>> inBackground(Function<VectorApi, Optional<T>> work) {
        return CompletableFuture.supplyAsync(() -> find().flatMap(work), BACKGROUND);
    }

    /** Whether a warm-up has been in vain. */
    boolean staysSlow() {
        return staysSlow;
    }

    void noteStaysSlow() {
        staysSlow = true;
    }

    /** The width of the host's vectors. */
    public int bytes() {
        return bytes;
    }

    public Mover mover(int vectorBytes) {
        return movers.computeIfAbsent(vectorBytes, unused -> Mover.of(this, vectorBytes));
    }

    /** All machines share the kernels, so the JVM compiles each once. */
    public Kernels kernels(Recipe recipe) {
        return kernels.computeIfAbsent(recipe, unused -> KernelWriter.write(recipe, this));
    }

    /** Code for an operation that only moves lanes. */
    public HostPermute permute(Computation computation) {
        return permutes.computeIfAbsent(
                computation, unused -> new HostPermute(computation.permutation().orElseThrow(), this));
    }

    synchronized PieceShuffler shuffler() {
        if (shuffler == null) {
            shuffler = PieceShuffler.of(this);
        }
        return shuffler;
    }

    /** Pushes a vector of bytes from an array and an offset. */
    public void load(ClassDraft<?> draft, ArrayPlace place) {
        calls.load(draft, place);
    }

    /** Puts a vector of bytes in an array. */
    public void store(ClassDraft<?> draft, Runnable vector, ArrayPlace place) {
        calls.store(draft, vector, place);
    }

    /**
     * Pushes the vector of bytes in a local variable. Where paths have met, only this cast tells the JVM's compiler its
     * class, and without that it allocates the vector.
     */
    public void pushLocal(ClassDraft<?> draft, int local) {
        pushExact(draft, local, byteVectors, HostElement.BYTE.vector());
    }

    static void pushExact(ClassDraft<?> draft, int local, Class<?> exact, String visible) {
        draft.push(exact, Class.class);
        draft.code().visitVarInsn(ALOAD, local);
        draft.call(CAST);
        draft.code().visitTypeInsn(CHECKCAST, visible);
    }

    /** The API's {@code VectorShuffle} that takes each byte of a host's vector from the given place. */
    static Object order(int[] places) {
        return ask(
                HostElement.BYTE, ClassDraft.method(type("VectorSpecies"), "shuffleFromValues", int[].class), (Object)
                        places);
    }

    /** The exact class of the host's vectors. */
    static Class<?> vectorClass(HostElement element) {
        return (Class<?>) ask(element, ClassDraft.method(type("VectorSpecies"), "vectorType"));
    }

    static Class<?> type(String name) {
        try {
            return Class.forName(MODULE + "." + name);
        } catch (ClassNotFoundException missing) {
            throw new LinkageError("the Vector API has no " + name, missing);
        }
    }

    static Object constant(Class<?> owner, String name) {
        try {
            return owner.getField(name).get(null);
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError(owner + " has no " + name, missing);
        }
    }

    private static Object ask(HostElement element, Method ofSpecies, Object... arguments) {
        try {
            return ofSpecies.invoke(constant(type(element.title + "Vector"), "SPECIES_PREFERRED"), arguments);
        } catch (ReflectiveOperationException failure) {
            throw new LinkageError("cannot call " + ofSpecies, failure);
        }
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "hvx-simd");
        thread.setDaemon(true);
        return thread;
    }

    private static final class Loaded {
        static final Optional<VectorApi> API = load();

        private static Optional<VectorApi> load() {
            try {
                Optional<Module> atStart = ModuleLayer.boot().findModule(MODULE);
                Module module = atStart.isPresent()
                        ? atStart.get()
                        : (Module)
                                modules().getMethod("loadModule", String.class).invoke(null, MODULE);
                VectorApi.class.getModule().addReads(module);
                int bytes = (int) ask(HostElement.BYTE, ClassDraft.method(type("VectorSpecies"), "length"));
                boolean fits = bytes >= Formula.Words.PERIOD * Integer.BYTES
                        && bytes <= SHORTEST_HVX_VECTOR
                        && ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN;
                return fits ? Optional.of(new VectorApi(bytes, bestCalls(bytes))) : Optional.empty();
            } catch (ReflectiveOperationException absent) {
                return Optional.empty();
            }
        }

        private static VectorCalls bestCalls(int bytes) {
            try {
                if (Runtime.version().feature() == IntrinsicCalls.JDK) {
                    modules()
                            .getMethod("addExports", Module.class, String.class, Module.class)
                            .invoke(
                                    null,
                                    Object.class.getModule(),
                                    IntrinsicCalls.PACKAGE,
                                    VectorApi.class.getModule());
                    return new IntrinsicCalls(bytes);
                }
                return new PublicCalls();
            } catch (ReflectiveOperationException notExported) {
                return new PublicCalls();
            }
        }

        /**
         * Its methods work where the JVM exports this package, as the manifest of the command's jar asks.
         * {@code --add-modules} would make every command start later, and print a warning.
         */
        private static Class<?> modules() throws ClassNotFoundException {
            return Class.forName("jdk.internal.module.Modules");
        }
    }
}
