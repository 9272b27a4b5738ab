package hvx.sim.simd;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.I2B;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.I2S;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.RETURN;

import hvx.sim.bytecode.ClassDraft;
import hvx.sim.simd.Formula.HostOperator;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Calls the methods of JDK 17 that its Vector API ends in, and that its compiler turns into instructions. Getting to them
 * through the API costs that compiler a thousand nodes a call, which sets both the warm-up and the size of a kernel.
 *
 * <p>Each takes a function to run until it is compiled, and there we make the public call. Accesses have no bounds checks.
 */
final class IntrinsicCalls implements VectorCalls {
    static final String PACKAGE = "jdk.internal.vm.vector";

    /** Later JDKs change the methods' parameters. */
    static final int JDK = 17;

    private final VectorCalls documented = new PublicCalls();
    private final Class<?> support = Class.forName(PACKAGE + ".VectorSupport");
    private final long arrayStart =
            (int) VectorApi.constant(Class.forName("sun.misc.Unsafe"), "ARRAY_BYTE_BASE_OFFSET");
    private final Map<String, Method> methods = new HashMap<>();
    private final Map<List<?>, Object> fallbacks = new ConcurrentHashMap<>();
    private final Map<HostElement, Class<?>> classes = new EnumMap<>(HostElement.class);
    private final int vectorBytes;

    IntrinsicCalls(int vectorBytes) throws ReflectiveOperationException {
        this.vectorBytes = vectorBytes;
        for (Method method : support.getDeclaredMethods()) {
            methods.put(method.getName(), method);
        }
    }

    /** Keeps a kernel within the 8,000 bytes that HotSpot compiles. */
    @Override
    public int budget() {
        return 160;
    }

    @Override
    public void load(ClassDraft<?> draft, ArrayPlace place) {
        pushShape(draft, HostElement.BYTE);
        pushAddress(draft, place);
        place.push(draft);
        draft.code().visitInsn(ACONST_NULL);
        call(draft, List.of("load"), slow -> documented.load(slow, placeOf(slow)));
        cast(draft, HostElement.BYTE);
    }

    @Override
    public void store(ClassDraft<?> draft, Runnable bytes, ArrayPlace place) {
        pushShape(draft, HostElement.BYTE);
        pushAddress(draft, place);
        bytes.run();
        place.push(draft);
        call(draft, List.of("store"), slow -> documented.store(slow, vector(slow, 3, HostElement.BYTE), placeOf(slow)));
    }

    @Override
    public void broadcast(ClassDraft<?> draft, HostElement type, Runnable value) {
        pushShape(draft, type);
        value.run();
        draft.code().visitInsn(type == HostElement.BYTE ? I2B : type == HostElement.SHORT ? I2S : NOP);
        draft.code().visitInsn(I2L);
        draft.code().visitInsn(ACONST_NULL);
        call(
                draft,
                List.of("broadcastCoerced", type),
                slow -> documented.broadcast(slow, type, () -> {
                    slow.code().visitVarInsn(LLOAD, 1);
                    slow.code().visitInsn(L2I);
                }));
        cast(draft, type);
    }

    @Override
    public void reinterpret(ClassDraft<?> draft, HostElement from, HostElement to, Runnable vector) {
        pushConversion(draft, "REINTERPRET", from, to, vector);
        call(
                draft,
                List.of("convert", from, to),
                slow -> documented.reinterpret(slow, from, to, vector(slow, 1, from)));
        cast(draft, to);
    }

    @Override
    public void toFloats(ClassDraft<?> draft, Runnable vector) {
        pushConversion(draft, "CAST", HostElement.INT, HostElement.FLOAT, vector);
        call(draft, List.of("convert"), slow -> documented.toFloats(slow, vector(slow, 1, HostElement.INT)));
        cast(draft, HostElement.FLOAT);
    }

    @Override
    public void combine(ClassDraft<?> draft, HostOperator operator, HostElement type, Runnable left, Runnable right) {
        pushOperation(draft, nameOf(operator));
        pushShape(draft, type);
        left.run();
        right.run();
        call(
                draft,
                List.of("binaryOp", operator, type),
                slow -> documented.combine(slow, operator, type, vector(slow, 1, type), vector(slow, 2, type)));
        cast(draft, type);
    }

    @Override
    public void shift(
            ClassDraft<?> draft, HostOperator operator, HostElement type, Runnable vector, Runnable distance) {
        pushOperation(draft, nameOf(operator));
        pushShape(draft, type);
        vector.run();
        distance.run();
        call(
                draft,
                List.of("broadcastInt", operator, type),
                slow -> documented.shift(slow, operator, type, vector(slow, 1, type), integer(slow, 2)));
        cast(draft, type);
    }

    @Override
    public void rearrange(ClassDraft<?> draft, Runnable bytes, Runnable order) {
        draft.push(classOf(HostElement.BYTE), Class.class);
        draft.push(VectorApi.order(new int[vectorBytes]).getClass(), Class.class);
        draft.push(byte.class, Class.class);
        draft.push(vectorBytes);
        bytes.run();
        order.run();
        call(
                draft,
                List.of("rearrangeOp"),
                slow -> documented.rearrange(
                        slow,
                        vector(slow, 1, HostElement.BYTE),
                        reference(slow, 2, PublicCalls.PACKAGE + "VectorShuffle")));
        cast(draft, HostElement.BYTE);
    }

    /** The key is the method's name, and whatever else tells its fallbacks apart. */
    private void call(ClassDraft<?> draft, List<?> key, Consumer<ClassDraft<?>> fallback) {
        Method method = requireNonNull(methods.get((String) key.get(0)));
        Class<?> function = method.getParameterTypes()[method.getParameterCount() - 1];
        Object implementation = fallbacks.computeIfAbsent(key, unused -> {
            ClassDraft<?> slow = new ClassDraft<>(MethodHandles.lookup(), function, "Fallback_" + method.getName());
            fallback.accept(slow);
            return KernelWriter.finishOutOfLine(slow, method.getReturnType() == void.class ? RETURN : ARETURN);
        });
        draft.push(implementation, function);
        draft.call(method);
    }

    private void pushConversion(ClassDraft<?> draft, String name, HostElement from, HostElement to, Runnable vector) {
        pushOperation(draft, name);
        pushShape(draft, from);
        pushShape(draft, to);
        vector.run();
        draft.code().visitInsn(ACONST_NULL);
    }

    private void pushOperation(ClassDraft<?> draft, String name) {
        draft.push((int) VectorApi.constant(support, "VECTOR_OP_" + name));
    }

    private void pushShape(ClassDraft<?> draft, HostElement type) {
        draft.push(classOf(type), Class.class);
        draft.push(type.primitive, Class.class);
        draft.push(vectorBytes / type.bytes);
    }

    /** The compiler puts barriers around an access unless it knows that the array is not null. */
    private void pushAddress(ClassDraft<?> draft, ArrayPlace place) {
        place.array().run();
        draft.code().visitInsn(DUP);
        draft.code().visitInsn(ARRAYLENGTH);
        draft.code().visitInsn(POP);
        draft.code().visitLdcInsn(arrayStart);
        for (Runnable term : List.of(place.distance(), place.start())) {
            term.run();
            draft.code().visitInsn(I2L);
            draft.code().visitInsn(LADD);
        }
    }

    private synchronized Class<?> classOf(HostElement type) {
        return classes.computeIfAbsent(type, VectorApi::vectorClass);
    }

    private static String nameOf(HostOperator operator) {
        return switch (operator) {
            case LSHL -> "LSHIFT";
            case LSHR -> "URSHIFT";
            case ASHR -> "RSHIFT";
            default -> operator.name();
        };
    }

    private static void cast(ClassDraft<?> draft, HostElement type) {
        draft.code().visitTypeInsn(CHECKCAST, type.vector());
    }

    private static ArrayPlace placeOf(ClassDraft<?> fallback) {
        return new ArrayPlace(reference(fallback, 1, "[B"), integer(fallback, 2), () -> fallback.push(0));
    }

    private static Runnable vector(ClassDraft<?> draft, int local, HostElement type) {
        return reference(draft, local, type.vector());
    }

    private static Runnable reference(ClassDraft<?> draft, int local, String type) {
        return () -> {
            draft.code().visitVarInsn(ALOAD, local);
            draft.code().visitTypeInsn(CHECKCAST, type);
        };
    }

    private static Runnable integer(ClassDraft<?> draft, int local) {
        return () -> draft.code().visitVarInsn(ILOAD, local);
    }
}
