package hvx.sim.semantics;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Writes the class that adapts a meaning to {@link Operation}. Unlike reflection it boxes nothing, and unlike a method
 * handle it is cheap to make in a cold JVM and lets the JIT compiler see the constants.
 */
final class OperationWriter {
    private static final String OBJECT = Type.getInternalName(Object.class);
    private static final String APPLY = Type.getMethodDescriptor(Operation.class.getMethods()[0]);
    private static final int STATUS_SLOT = 1;
    private static final int VECTORS_SLOT = 2;
    private static final int FIRST_SCALAR_SLOT = 3;

    private OperationWriter() {}

    static Operation implement(Meaning meaning) {
        Method method = meaning.method();
        String name = Type.getInternalName(method.getDeclaringClass()) + "$" + method.getName();
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V17, ACC_FINAL, name, null, OBJECT, new String[] {Type.getInternalName(Operation.class)});
        writeConstructor(writer.visitMethod(0, "<init>", "()V", null, null));
        writeApply(writer.visitMethod(ACC_PUBLIC, "apply", APPLY, null, null), meaning);
        try {
            return MethodHandles.lookup()
                    .defineHiddenClass(writer.toByteArray(), true)
                    .lookupClass()
                    .asSubclass(Operation.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot call " + method, e);
        }
    }

    private static void writeConstructor(MethodVisitor code) {
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKESPECIAL, OBJECT, "<init>", "()V", false);
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
    }

    private static void writeApply(MethodVisitor code, Meaning meaning) {
        Method method = meaning.method();
        for (Object constant : meaning.constants()) {
            pushConstant(code, constant);
        }
        pushOperands(code, method.getParameterTypes(), meaning.constants().size());
        String owner = Type.getInternalName(method.getDeclaringClass());
        code.visitMethodInsn(INVOKESTATIC, owner, method.getName(), Type.getMethodDescriptor(method), false);
        if (method.getReturnType() == void.class) {
            code.visitInsn(LCONST_0);
        } else if (method.getReturnType() == int.class) {
            code.visitInsn(I2L);
        }
        code.visitInsn(LRETURN);
        code.visitMaxs(0, 0);
    }

    private static void pushConstant(MethodVisitor code, Object constant) {
        if (constant instanceof Enum<?> member) {
            Type type = Type.getType(member.getDeclaringClass());
            code.visitFieldInsn(GETSTATIC, type.getInternalName(), member.name(), type.getDescriptor());
        } else {
            code.visitLdcInsn(constant);
        }
    }

    private static void pushOperands(MethodVisitor code, Class<?>[] parameters, int first) {
        int scalars = 0;
        int vectors = 0;
        for (int i = first; i < parameters.length; i++) {
            Class<?> type = parameters[i];
            if (type == Status.class) {
                code.visitVarInsn(ALOAD, STATUS_SLOT);
            } else if (type.isPrimitive()) {
                code.visitVarInsn(LLOAD, FIRST_SCALAR_SLOT + 2 * scalars++);
                if (type == int.class) {
                    code.visitInsn(L2I);
                }
            } else {
                code.visitVarInsn(ALOAD, VECTORS_SLOT);
                code.visitIntInsn(BIPUSH, vectors++);
                code.visitInsn(AALOAD);
                code.visitTypeInsn(CHECKCAST, Type.getInternalName(type));
            }
        }
    }
}
