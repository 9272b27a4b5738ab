package hvx.cli.startup;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;

import java.util.List;
import java.util.Map;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Writes a record's {@code equals} or {@code hashCode} as a static method, with the results that the JDK's give. */
record RecordMethods(String owner, List<Handle> fields, MethodVisitor code) {
    private static final String OBJECT = "Ljava/lang/Object;";
    private static final Map<String, String> WRAPPERS = Map.of(
            "Z",
            "Boolean",
            "C",
            "Character",
            "B",
            "Byte",
            "S",
            "Short",
            "I",
            "Integer",
            "J",
            "Long",
            "F",
            "Float",
            "D",
            "Double");

    static boolean covers(Handle bootstrap, String method) {
        return bootstrap.getOwner().equals("java/lang/runtime/ObjectMethods") && !method.equals("toString");
    }

    void write(String method) {
        if (method.equals("equals")) {
            writeEquals();
        } else {
            writeHashCode();
        }
        code.visitInsn(IRETURN);
        code.visitMaxs(0, 0);
    }

    private void writeEquals() {
        Label differs = new Label();
        code.visitVarInsn(ALOAD, 1);
        code.visitTypeInsn(INSTANCEOF, owner);
        code.visitJumpInsn(IFEQ, differs);
        for (Handle field : fields) {
            push(0, field);
            push(1, field);
            boolean isPrimitive = WRAPPERS.containsKey(field.getDesc());
            call(field, isPrimitive ? "compare" : "equals", 2, isPrimitive ? "I" : "Z");
            code.visitJumpInsn(isPrimitive ? IFNE : IFEQ, differs);
        }
        code.visitInsn(ICONST_1);
        code.visitInsn(IRETURN);
        code.visitLabel(differs);
        code.visitFrame(F_SAME, 0, null, 0, null);
        code.visitInsn(ICONST_0);
    }

    private void writeHashCode() {
        code.visitInsn(ICONST_0);
        for (Handle field : fields) {
            code.visitLdcInsn(31);
            code.visitInsn(IMUL);
            push(0, field);
            call(field, "hashCode", 1, "I");
            code.visitInsn(IADD);
        }
    }

    private void push(int parameter, Handle field) {
        code.visitVarInsn(ALOAD, parameter);
        code.visitTypeInsn(CHECKCAST, owner);
        code.visitFieldInsn(GETFIELD, owner, field.getName(), field.getDesc());
    }

    /** Calls a static method of the field's wrapper class, or of {@code Objects}. */
    private void call(Handle field, String method, int arity, String result) {
        String wrapper = WRAPPERS.get(field.getDesc());
        String descriptor = "(" + (wrapper == null ? OBJECT : field.getDesc()).repeat(arity) + ")" + result;
        code.visitMethodInsn(
                INVOKESTATIC,
                wrapper == null ? "java/util/Objects" : "java/lang/" + wrapper,
                method,
                descriptor,
                false);
    }
}
