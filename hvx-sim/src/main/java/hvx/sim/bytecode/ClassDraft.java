package hvx.sim.bytecode;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * A hidden class that implements one method, while that is written. The objects that the method uses become static
 * final fields, which the JVM's compilers treat as constants.
 */
public final class ClassDraft<T> {
    private static final String OBJECT = Type.getInternalName(Object.class);

    private record Constant(String field, Object value, Class<?> type) {}

    private final MethodHandles.Lookup host;
    private final Class<T> contract;
    private final String name;
    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
        @Override
        protected String getCommonSuperClass(String one, String other) {
            return OBJECT;
        }
    };
    private final MethodVisitor code;
    private final List<Constant> constants = new ArrayList<>();
    private final IdentityHashMap<Object, Constant> byValue = new IdentityHashMap<>();
    private int locals;

    /** The class joins the host's package, and implements the one method of the contract. */
    public ClassDraft(MethodHandles.Lookup host, Class<T> contract, String simpleName) {
        this.host = host;
        this.contract = contract;
        this.name = host.lookupClass().getPackageName().replace('.', '/') + "/" + simpleName;
        Method method = methodOf(contract);
        writer.visit(V17, ACC_FINAL, name, null, OBJECT, new String[] {Type.getInternalName(contract)});
        code = writer.visitMethod(ACC_PUBLIC, method.getName(), Type.getMethodDescriptor(method), null, null);
        locals = Type.getArgumentsAndReturnSizes(Type.getMethodDescriptor(method)) >> 2;
    }

    /** A method that generated code calls. */
    public static Method method(Class<?> owner, String name, Class<?>... parameters) {
        try {
            return owner.getDeclaredMethod(name, parameters);
        } catch (NoSuchMethodException missing) {
            throw new LinkageError(missing.getMessage(), missing);
        }
    }

    /** The one abstract method of an interface. */
    public static Method methodOf(Class<?> contract) {
        for (Method method : contract.getDeclaredMethods()) {
            if (Modifier.isAbstract(method.getModifiers())) {
                return method;
            }
        }
        throw new IllegalArgumentException(contract + " has no abstract method");
    }

    public MethodVisitor code() {
        return code;
    }

    /** A new local variable, for an {@code int} or a reference. */
    public int newLocal() {
        return locals++;
    }

    public int newLongLocal() {
        locals += 2;
        return locals - 2;
    }

    /** The bytes written so far. */
    public int size() {
        Label here = new Label();
        code.visitLabel(here);
        return here.getOffset();
    }

    public void push(int value) {
        push(code, value);
    }

    /** An object is always pushed as the same type. */
    public void push(Object value, Class<?> type) {
        Constant constant = byValue.get(value);
        if (constant == null) {
            constant = new Constant("constant" + constants.size(), value, type);
            constants.add(constant);
            byValue.put(value, constant);
        }
        code.visitFieldInsn(GETSTATIC, name, constant.field(), Type.getDescriptor(constant.type()));
    }

    public void call(Method method) {
        call(code, method);
    }

    public void callStatic(Class<?> owner, String method, String descriptor) {
        code.visitMethodInsn(INVOKESTATIC, Type.getInternalName(owner), method, descriptor, false);
    }

    /** Ends the method, and makes an instance. */
    public T finish() {
        code.visitMaxs(0, 0);
        writeConstructor(writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null));
        Object[] values = new Object[constants.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = constants.get(i).value();
        }
        if (values.length > 0) {
            writeConstants(writer.visitMethod(ACC_STATIC, "<clinit>", "()V", null, null));
        }
        try {
            MethodHandles.Lookup defined = host.defineHiddenClassWithClassData(writer.toByteArray(), values, true);
            var constructor = defined.lookupClass().asSubclass(contract).getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (ReflectiveOperationException failure) {
            throw new LinkageError("cannot define " + name, failure);
        }
    }

    private static void writeConstructor(MethodVisitor code) {
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKESPECIAL, OBJECT, "<init>", "()V", false);
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
    }

    private void writeConstants(MethodVisitor initializer) {
        call(initializer, method(MethodHandles.class, "lookup"));
        initializer.visitLdcInsn(ConstantDescs.DEFAULT_NAME);
        initializer.visitLdcInsn(Type.getType(Object[].class));
        call(
                initializer,
                method(MethodHandles.class, "classData", MethodHandles.Lookup.class, String.class, Class.class));
        initializer.visitTypeInsn(CHECKCAST, Type.getInternalName(Object[].class));
        for (int i = 0; i < constants.size(); i++) {
            Constant constant = constants.get(i);
            String descriptor = Type.getDescriptor(constant.type());
            writer.visitField(ACC_STATIC | ACC_FINAL, constant.field(), descriptor, null, null);
            initializer.visitInsn(DUP);
            push(initializer, i);
            initializer.visitInsn(AALOAD);
            initializer.visitTypeInsn(CHECKCAST, Type.getInternalName(constant.type()));
            initializer.visitFieldInsn(PUTSTATIC, name, constant.field(), descriptor);
        }
        initializer.visitInsn(POP);
        initializer.visitInsn(RETURN);
        initializer.visitMaxs(0, 0);
    }

    private static void push(MethodVisitor code, int value) {
        if (value >= -1 && value <= 5) {
            code.visitInsn(ICONST_0 + value);
        } else if (value == (byte) value) {
            code.visitIntInsn(BIPUSH, value);
        } else {
            code.visitLdcInsn(value);
        }
    }

    private static void call(MethodVisitor code, Method method) {
        Class<?> owner = method.getDeclaringClass();
        int dispatch = owner.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
        code.visitMethodInsn(
                Modifier.isStatic(method.getModifiers()) ? INVOKESTATIC : dispatch,
                Type.getInternalName(owner),
                method.getName(),
                Type.getMethodDescriptor(method),
                owner.isInterface());
    }
}
