package hvx.sim.methods;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.NOP;

import hvx.core.meaning.ValueKind;
import hvx.sim.bytecode.ClassDraft;
import hvx.sim.operand.OperationCode;
import hvx.sim.operand.Status;
import hvx.sim.operand.VectorPair;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** What one operation computes: a {@link Semantics} method with its leading constants. */
public final class MeaningMethod {
    private final Method method;
    private final List<Object> constants;
    private final List<ValueKind> results;
    private final List<ValueKind> arguments;

    MeaningMethod(Method method, List<Object> constants) {
        this.method = method;
        this.constants = List.copyOf(constants);
        List<ValueKind> operands = new ArrayList<>();
        int resultCount = method.getAnnotation(Semantics.class).results();
        if (method.getReturnType() != void.class) {
            operands.add(kindOf(method.getReturnType()));
            if (resultCount == 2) {
                operands.add(ValueKind.WORD);
            }
        }
        Class<?>[] parameters = method.getParameterTypes();
        for (int i = constants.size(); i < parameters.length; i++) {
            if (parameters[i] != Status.class) {
                operands.add(kindOf(parameters[i]));
            }
        }
        results = List.copyOf(operands.subList(0, resultCount));
        arguments = List.copyOf(operands.subList(resultCount, operands.size()));
    }

    public List<ValueKind> results() {
        return results;
    }

    public List<ValueKind> arguments() {
        return arguments;
    }

    /**
     * Writes a class that calls the method. Unlike reflection it boxes nothing, and unlike a method handle it is cheap
     * to make in a cold JVM and lets the JIT compiler see the constants.
     */
    public OperationCode implement() {
        ClassDraft<OperationCode> draft =
                new ClassDraft<>(MethodHandles.lookup(), OperationCode.class, method.getName());
        MethodVisitor code = draft.code();
        for (Object constant : constants) {
            if (constant instanceof Enum<?> member) {
                Type type = Type.getType(member.getDeclaringClass());
                code.visitFieldInsn(GETSTATIC, type.getInternalName(), member.name(), type.getDescriptor());
            } else {
                code.visitLdcInsn(constant);
            }
        }
        pushOperands(draft);
        draft.call(method);
        if (method.getReturnType() != long.class) {
            code.visitInsn(method.getReturnType() == int.class ? I2L : LCONST_0);
        }
        code.visitInsn(LRETURN);
        return draft.finish();
    }

    private void pushOperands(ClassDraft<OperationCode> draft) {
        MethodVisitor code = draft.code();
        Class<?>[] parameters = method.getParameterTypes();
        int scalars = 0;
        int vectors = 0;
        for (int i = constants.size(); i < parameters.length; i++) {
            if (parameters[i] == Status.class) {
                code.visitVarInsn(ALOAD, OperationCode.STATUS_LOCAL);
            } else if (parameters[i].isPrimitive()) {
                code.visitVarInsn(LLOAD, OperationCode.FIRST_SCALAR_LOCAL + 2 * scalars++);
                code.visitInsn(parameters[i] == int.class ? L2I : NOP);
            } else {
                code.visitVarInsn(ALOAD, OperationCode.VECTORS_LOCAL);
                draft.push(vectors++);
                code.visitInsn(AALOAD);
                code.visitTypeInsn(CHECKCAST, Type.getInternalName(parameters[i]));
            }
        }
    }

    private static ValueKind kindOf(Class<?> type) {
        if (type.isPrimitive()) {
            return type == int.class ? ValueKind.WORD : ValueKind.DOUBLE_WORD;
        }
        return type == VectorPair.class ? ValueKind.VECTOR_PAIR : ValueKind.VECTOR;
    }
}
