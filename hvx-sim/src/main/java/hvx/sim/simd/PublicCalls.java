package hvx.sim.simd;

import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.I2B;
import static org.objectweb.asm.Opcodes.I2S;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.NOP;

import hvx.sim.bytecode.ClassDraft;
import hvx.sim.simd.Formula.HostOperator;
import org.objectweb.asm.Type;

/** Calls the Vector API as it is documented. */
final class PublicCalls implements VectorCalls {
    static final String PACKAGE = "jdk/incubator/vector/";

    private static final String SPECIES = "L" + PACKAGE + "VectorSpecies;";
    private static final String VECTOR = "L" + PACKAGE + "Vector;";
    private static final String BINARY = "L" + PACKAGE + "VectorOperators$Binary;";
    private static final String CONVERSION = "L" + PACKAGE + "VectorOperators$Conversion;";

    /** Past about twice this, the compiler of JDK 17 meets its limit of nodes in the middle of a call. */
    @Override
    public int budget() {
        return 14;
    }

    @Override
    public void load(ClassDraft<?> draft, ArrayPlace place) {
        pushSpecies(draft, HostElement.BYTE);
        place.push(draft);
        call(draft, INVOKESTATIC, HostElement.BYTE, "fromArray", SPECIES + "[BI", HostElement.BYTE);
    }

    @Override
    public void store(ClassDraft<?> draft, Runnable bytes, ArrayPlace place) {
        bytes.run();
        place.push(draft);
        draft.code().visitMethodInsn(INVOKEVIRTUAL, HostElement.BYTE.vector(), "intoArray", "([BI)V", false);
    }

    @Override
    public void broadcast(ClassDraft<?> draft, HostElement type, Runnable value) {
        pushSpecies(draft, type);
        call(draft, INVOKESTATIC, type, "broadcast", SPECIES + pushNarrowed(draft, type, value), type);
    }

    @Override
    public void reinterpret(ClassDraft<?> draft, HostElement from, HostElement to, Runnable vector) {
        vector.run();
        call(draft, INVOKEVIRTUAL, from, "reinterpretAs" + to.title + "s", "", to);
    }

    @Override
    public void toFloats(ClassDraft<?> draft, Runnable vector) {
        vector.run();
        draft.code().visitFieldInsn(GETSTATIC, PACKAGE + "VectorOperators", "I2F", CONVERSION);
        draft.push(0);
        draft.code()
                .visitMethodInsn(INVOKEVIRTUAL, PACKAGE + "Vector", "convert", "(" + CONVERSION + "I)" + VECTOR, false);
        draft.code().visitTypeInsn(CHECKCAST, HostElement.FLOAT.vector());
    }

    @Override
    public void combine(ClassDraft<?> draft, HostOperator operator, HostElement type, Runnable left, Runnable right) {
        left.run();
        pushOperator(draft, operator);
        right.run();
        call(draft, INVOKEVIRTUAL, type, "lanewise", BINARY + VECTOR, type);
    }

    @Override
    public void shift(
            ClassDraft<?> draft, HostOperator operator, HostElement type, Runnable vector, Runnable distance) {
        vector.run();
        pushOperator(draft, operator);
        call(draft, INVOKEVIRTUAL, type, "lanewise", BINARY + pushNarrowed(draft, type, distance), type);
    }

    @Override
    public void rearrange(ClassDraft<?> draft, Runnable bytes, Runnable order) {
        bytes.run();
        order.run();
        call(draft, INVOKEVIRTUAL, HostElement.BYTE, "rearrange", "L" + PACKAGE + "VectorShuffle;", HostElement.BYTE);
    }

    /** Returns the descriptor of what it pushed. */
    private static String pushNarrowed(ClassDraft<?> draft, HostElement type, Runnable value) {
        value.run();
        draft.code().visitInsn(type == HostElement.BYTE ? I2B : type == HostElement.SHORT ? I2S : NOP);
        return Type.getDescriptor(type.primitive);
    }

    private static void pushOperator(ClassDraft<?> draft, HostOperator operator) {
        draft.push(
                VectorApi.constant(VectorApi.type("VectorOperators"), operator.name()),
                VectorApi.type("VectorOperators$Binary"));
    }

    private static void pushSpecies(ClassDraft<?> draft, HostElement type) {
        draft.code().visitFieldInsn(GETSTATIC, type.vector(), "SPECIES_PREFERRED", SPECIES);
    }

    private static void call(
            ClassDraft<?> draft, int opcode, HostElement type, String name, String parameters, HostElement result) {
        draft.code()
                .visitMethodInsn(opcode, type.vector(), name, "(" + parameters + ")L" + result.vector() + ";", false);
    }
}
