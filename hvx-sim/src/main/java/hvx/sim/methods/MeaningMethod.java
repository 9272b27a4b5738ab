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

import hvx.core.isa.HexagonOp;
import hvx.core.meaning.ValueKind;
import hvx.sim.bytecode.ClassDraft;
import hvx.sim.operand.OperationCode;
import hvx.sim.operand.Status;
import hvx.sim.operand.VectorPair;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * A static method of this package that a row names, with its leading constants: {@code VectorFloats.add(1, HF)}.
 *
 * <p>The other parameters are, in order: the {@link Status} if the method needs it, the vector results, and the
 * arguments in the order of the syntax. A scalar result is returned, and a second one goes to the status. The method
 * writes each vector result whole, may assume that no result is also an argument, and allocates nothing.
 */
public final class MeaningMethod {
    private final Method method;
    private final List<String> constants;
    private final List<ValueKind> results;
    private final List<ValueKind> arguments;

    public MeaningMethod(HexagonOp op, String call) {
        List<String> words = List.of(call.split("[.(,) ]+"));
        method = find(words.get(0), words.get(1));
        constants = words.subList(2, words.size());
        List<ValueKind> operands = new ArrayList<>();
        int resultCount = op.form().results().size() + op.implicitWrites().size();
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
        for (int i = 0; i < constants.size(); i++) {
            Class<?> type = method.getParameterTypes()[i];
            String constant = constants.get(i);
            if (type.isEnum()) {
                code.visitFieldInsn(GETSTATIC, Type.getInternalName(type), constant, Type.getDescriptor(type));
            } else {
                code.visitLdcInsn(type == int.class ? Integer.valueOf(constant) : Boolean.valueOf(constant));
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

    private static Method find(String owner, String name) {
        try {
            for (Method method : Class.forName(MeaningMethod.class.getPackageName() + "." + owner)
                    .getDeclaredMethods()) {
                if (method.getName().equals(name) && !Modifier.isPrivate(method.getModifiers())) {
                    return method;
                }
            }
            throw new NoSuchMethodException(name);
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError("the instruction table names " + owner + "." + name, missing);
        }
    }

    private static ValueKind kindOf(Class<?> type) {
        if (type.isPrimitive()) {
            return type == int.class ? ValueKind.WORD : ValueKind.DOUBLE_WORD;
        }
        return type == VectorPair.class ? ValueKind.VECTOR_PAIR : ValueKind.VECTOR;
    }
}
