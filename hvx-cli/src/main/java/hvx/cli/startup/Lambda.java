package hvx.cli.startup;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.H_INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.H_INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.invoke.LambdaMetafactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * A lambda, in the terms of {@link LambdaMetafactory}. It becomes a class that holds the captured values, and a bridge
 * in the class that wrote the lambda, which has the right to call its body.
 */
record Lambda(String method, Type factory, Type erased, Handle body, Type instantiated) {
    static final String FACTORY = "capture";

    private static final Type OBJECT = Type.getType(Object.class);

    /** Whether a call site makes a lambda with one interface and one method. Nothing here is ever serialized. */
    static boolean isPlain(Handle bootstrap, Object[] arguments) {
        return bootstrap.getOwner().equals(Type.getInternalName(LambdaMetafactory.class))
                && Stream.of(arguments).skip(4).allMatch(count -> count.equals(0));
    }

    /** The captured values, and then the interface method's parameters. */
    String bridgeType() {
        return Type.getMethodDescriptor(erased.getReturnType(), afterCaptured(erased));
    }

    void writeBridge(MethodVisitor target) {
        GeneratorAdapter code = new GeneratorAdapter(target, ACC_STATIC, "", bridgeType());
        Type owner = Type.getObjectType(body.getOwner());
        Type result = Type.getReturnType(body.getDesc());
        List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(body.getDesc())));
        if (body.getTag() == H_NEWINVOKESPECIAL) {
            code.newInstance(owner);
            code.dup();
            result = owner;
        } else if (body.getTag() != H_INVOKESTATIC) {
            parameters.add(0, owner);
        }
        for (int i = 0; i < parameters.size(); i++) {
            Type exact = afterCaptured(instantiated)[i];
            code.loadArg(i);
            convert(code, code.getArgumentTypes()[i], exact);
            // A cast to a wider type would hide the receiver's own from the check of a protected method.
            if (isPrimitive(exact) || isPrimitive(parameters.get(i)) || exact.equals(OBJECT)) {
                convert(code, exact, parameters.get(i));
            }
        }
        code.visitMethodInsn(opcode(), body.getOwner(), body.getName(), body.getDesc(), body.isInterface());
        if (erased.getReturnType().getSort() != Type.VOID) {
            convert(code, result, erased.getReturnType());
        }
        code.returnValue();
        code.endMethod();
    }

    byte[] writeClass(String name, Handle bridge) {
        Type self = Type.getObjectType(name);
        Type[] captured = factory.getArgumentTypes();
        Method constructor = new Method("<init>", Type.VOID_TYPE, captured);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        String[] interfaces = {factory.getReturnType().getInternalName()};
        writer.visit(V17, ACC_FINAL | ACC_SYNTHETIC, name, null, OBJECT.getInternalName(), interfaces);

        GeneratorAdapter create = new GeneratorAdapter(0, constructor, null, null, writer);
        GeneratorAdapter call =
                new GeneratorAdapter(ACC_PUBLIC, new Method(method, erased.getDescriptor()), null, null, writer);
        create.loadThis();
        create.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
        for (int i = 0; i < captured.length; i++) {
            writer.visitField(ACC_FINAL, "value" + i, captured[i].getDescriptor(), null, null);
            create.loadThis();
            create.loadArg(i);
            create.putField(self, "value" + i, captured[i]);
            call.loadThis();
            call.getField(self, "value" + i, captured[i]);
        }
        call.loadArgs();
        call.visitMethodInsn(INVOKESTATIC, bridge.getOwner(), bridge.getName(), bridge.getDesc(), bridge.isInterface());

        GeneratorAdapter capture =
                new GeneratorAdapter(ACC_STATIC, new Method(FACTORY, factory.getDescriptor()), null, null, writer);
        capture.newInstance(self);
        capture.dup();
        capture.loadArgs();
        capture.invokeConstructor(self, constructor);
        for (GeneratorAdapter code : List.of(create, call, capture)) {
            code.returnValue();
            code.endMethod();
        }
        return writer.toByteArray();
    }

    private int opcode() {
        return switch (body.getTag()) {
            case H_INVOKESTATIC -> INVOKESTATIC;
            case H_INVOKEINTERFACE -> INVOKEINTERFACE;
            case H_INVOKESPECIAL, H_NEWINVOKESPECIAL -> INVOKESPECIAL;
            default -> INVOKEVIRTUAL;
        };
    }

    private Type[] afterCaptured(Type signature) {
        return Stream.concat(Stream.of(factory.getArgumentTypes()), Stream.of(signature.getArgumentTypes()))
                .toArray(Type[]::new);
    }

    private static void convert(GeneratorAdapter code, Type from, Type to) {
        if (isPrimitive(from) && isPrimitive(to)) {
            code.cast(from, to);
        } else if (isPrimitive(from)) {
            code.valueOf(from);
        } else if (isPrimitive(to) && from.equals(Type.getType(Character.class))) {
            code.unbox(Type.CHAR_TYPE);
            code.cast(Type.CHAR_TYPE, to);
        } else if (isPrimitive(to)) {
            code.unbox(to);
        } else if (!from.equals(to)) {
            code.checkCast(to);
        }
    }

    private static boolean isPrimitive(Type type) {
        return type.getSort() < Type.ARRAY;
    }
}
