package hvx.sim.simd;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ILOAD;

import hvx.sim.bytecode.ClassDraft;

/**
 * What pushes an array of bytes, and the two terms of an offset in it. Kept apart, a constant term becomes part of the
 * host's address mode.
 */
public record ArrayPlace(Runnable array, Runnable start, Runnable distance) {
    private static ArrayPlace of(ClassDraft<?> draft, Runnable array, Runnable start, int distance) {
        return new ArrayPlace(array, start, () -> draft.push(distance));
    }

    public static ArrayPlace in(ClassDraft<?> draft, byte[] constant, int offset) {
        return of(draft, () -> draft.push(constant, byte[].class), () -> draft.push(0), offset);
    }

    /** The array and the start are in local variables. */
    public static ArrayPlace ofLocals(ClassDraft<?> draft, int array, int start, int distance) {
        return of(
                draft,
                () -> draft.code().visitVarInsn(ALOAD, array),
                () -> draft.code().visitVarInsn(ILOAD, start),
                distance);
    }

    /** Pushes the array, and the offset as one number. */
    void push(ClassDraft<?> draft) {
        array.run();
        start.run();
        distance.run();
        draft.code().visitInsn(IADD);
    }
}
