package hvx.sim.simd;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ILOAD;

import hvx.sim.bytecode.ClassDraft;
import java.lang.invoke.MethodHandles;
import org.objectweb.asm.MethodVisitor;

/**
 * Copies one HVX vector, in the pieces that kernels use. After a copy in narrower pieces, as {@code arraycopy} makes, a
 * kernel's loads would wait for the stores to reach the cache.
 */
public interface Mover {
    void move(byte[] from, int fromOffset, byte[] to, int toOffset);

    /** Makes a new class; {@link VectorApi#mover} shares one. */
    static Mover of(VectorApi api, int vectorBytes) {
        ClassDraft<Mover> draft = new ClassDraft<>(MethodHandles.lookup(), Mover.class, "Simd_move");
        MethodVisitor code = draft.code();
        for (int piece = 0; piece < vectorBytes; piece += api.bytes()) {
            int start = piece;
            api.load(draft, () -> code.visitVarInsn(ALOAD, 1), () -> pushOffset(draft, 2, start));
            api.store(draft, () -> code.visitVarInsn(ALOAD, 3), () -> pushOffset(draft, 4, start));
        }
        return Recipe.finishOutOfLine(draft);
    }

    private static void pushOffset(ClassDraft<?> draft, int local, int start) {
        draft.code().visitVarInsn(ILOAD, local);
        draft.push(start);
        draft.code().visitInsn(IADD);
    }
}
