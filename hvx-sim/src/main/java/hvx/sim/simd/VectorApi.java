package hvx.sim.simd;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import hvx.sim.bytecode.ClassDraft;
import hvx.sim.simd.Formula.HostOperator;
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

/**
 * The JDK's incubating Vector API, as calls for generated code. No source refers to it, so the toolkit builds and runs
 * without it. All vectors have the host's preferred width, since a second one would make JDK 17 allocate them.
 */
public final class VectorApi {
    private static final String MODULE = "jdk.incubator.vector";
    private static final String PACKAGE = "jdk/incubator/vector/";
    private static final String SPECIES = "L" + PACKAGE + "VectorSpecies;";
    private static final String BINARY = "L" + PACKAGE + "VectorOperators$Binary;";
    private static final int SHORTEST_HVX_VECTOR = 64;
    private static final Method CAST = ClassDraft.method(Class.class, "cast", Object.class);
    private static final Executor BACKGROUND =
            new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), VectorApi::daemon);

    private final int bytes;
    private final Class<?> operators;
    private final Class<?> binary;
    private final Class<?> byteVectors;
    private volatile boolean staysSlow;
    private final Map<Integer, Mover> movers = new ConcurrentHashMap<>();

    private VectorApi(int bytes, Class<?> operators, Class<?> binary, Class<?> byteVectors) {
        this.byteVectors = byteVectors;
        this.bytes = bytes;
        this.operators = operators;
        this.binary = binary;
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

    /** Pushes a vector of bytes from an array and an offset. */
    public void load(ClassDraft<?> draft, Runnable array, Runnable offset) {
        pushSpecies(draft, Byte.SIZE);
        array.run();
        offset.run();
        call(draft, INVOKESTATIC, Byte.SIZE, "fromArray", SPECIES + "[BI", Byte.SIZE);
    }

    /** Pops a vector of bytes into an array. */
    public void store(ClassDraft<?> draft, Runnable array, Runnable offset) {
        array.run();
        offset.run();
        draft.code().visitMethodInsn(INVOKEVIRTUAL, type(Byte.SIZE), "intoArray", "([BI)V", false);
    }

    /**
     * Pushes the vector of bytes in a local variable. Where paths have met, only this cast tells the JVM's compiler its
     * class, and without that it allocates the vector.
     */
    public void pushLocal(ClassDraft<?> draft, int local) {
        draft.push(byteVectors, Class.class);
        draft.code().visitVarInsn(ALOAD, local);
        draft.call(CAST);
        draft.code().visitTypeInsn(CHECKCAST, type(Byte.SIZE));
    }

    void broadcast(ClassDraft<?> draft, int bits, Runnable value) {
        pushSpecies(draft, bits);
        value.run();
        call(draft, INVOKESTATIC, bits, "broadcast", SPECIES + element(bits), bits);
    }

    void reinterpret(ClassDraft<?> draft, int from, int to) {
        call(draft, INVOKEVIRTUAL, from, "reinterpretAs" + elementName(to) + "s", "", to);
    }

    void combine(ClassDraft<?> draft, HostOperator operator, int bits, Runnable right) {
        draft.push(operator(operator.name()), binary);
        right.run();
        call(draft, INVOKEVIRTUAL, bits, "lanewise", BINARY + "L" + PACKAGE + "Vector;", bits);
    }

    void shift(ClassDraft<?> draft, HostOperator operator, int bits, Runnable distance) {
        draft.push(operator(operator.name()), binary);
        distance.run();
        call(draft, INVOKEVIRTUAL, bits, "lanewise", BINARY + element(bits), bits);
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "hvx-simd");
        thread.setDaemon(true);
        return thread;
    }

    private Object operator(String name) {
        try {
            return operators.getField(name).get(null);
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError("the Vector API has no " + name, missing);
        }
    }

    private static void pushSpecies(ClassDraft<?> draft, int bits) {
        draft.code().visitFieldInsn(GETSTATIC, type(bits), "SPECIES_PREFERRED", SPECIES);
    }

    private static void call(ClassDraft<?> draft, int opcode, int bits, String name, String parameters, int result) {
        draft.code().visitMethodInsn(opcode, type(bits), name, "(" + parameters + ")L" + type(result) + ";", false);
    }

    private static String type(int bits) {
        return PACKAGE + elementName(bits) + "Vector";
    }

    private static String elementName(int bits) {
        return bits == Byte.SIZE ? "Byte" : bits == Short.SIZE ? "Short" : "Int";
    }

    private static String element(int bits) {
        return elementName(bits).substring(0, 1);
    }

    private static final class Loaded {
        static final Optional<VectorApi> API = load();

        private static Optional<VectorApi> load() {
            try {
                Optional<Module> atStart = ModuleLayer.boot().findModule(MODULE);
                Module module = atStart.isPresent() ? atStart.get() : addModule();
                VectorApi.class.getModule().addReads(module);
                Object species = Class.forName(MODULE + ".ByteVector")
                        .getField("SPECIES_PREFERRED")
                        .get(null);
                Class<?> anySpecies = Class.forName(MODULE + ".VectorSpecies");
                int bytes = (int) anySpecies.getMethod("length").invoke(species);
                VectorApi api = new VectorApi(
                        bytes,
                        Class.forName(MODULE + ".VectorOperators"),
                        Class.forName(MODULE + ".VectorOperators$Binary"),
                        (Class<?>) anySpecies.getMethod("vectorType").invoke(species));
                boolean fits = bytes <= SHORTEST_HVX_VECTOR && ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN;
                return fits ? Optional.of(api) : Optional.empty();
            } catch (ReflectiveOperationException absent) {
                return Optional.empty();
            }
        }

        /**
         * Works where the JVM exports this package, as the manifest of the command's jar asks. {@code --add-modules}
         * would make every command start later, and print a warning.
         */
        private static Module addModule() throws ReflectiveOperationException {
            return (Module) Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, MODULE);
        }
    }
}
