package hvx.sim.simd;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.POP;

import hvx.sim.bytecode.ClassDraft;
import hvx.sim.simd.Formula.HostOperator;
import java.lang.invoke.MethodHandles;

/** Fills one of the host's vectors with bytes from two others. One such kernel serves every permutation. */
interface PieceShuffler {
    /** The masks are two of the host's vectors, which say what to take of each source once that is in its order. */
    void fill(
            byte[] to,
            int at,
            byte[] masks,
            byte[] first,
            int firstAt,
            Object firstOrder,
            byte[] second,
            int secondAt,
            Object secondOrder);

    static PieceShuffler of(VectorApi api) {
        ClassDraft<PieceShuffler> draft = new ClassDraft<>(MethodHandles.lookup(), PieceShuffler.class, "Simd_shuffle");
        Runnable both = () -> api.calls.combine(
                draft,
                HostOperator.OR,
                HostElement.BYTE,
                () -> pushShare(api, draft, 0),
                () -> pushShare(api, draft, 1));
        api.store(draft, both, ArrayPlace.ofLocals(draft, 1, 2, 0));
        return KernelWriter.finishOutOfLine(draft);
    }

    private static void pushShare(VectorApi api, ClassDraft<?> draft, int source) {
        int array = 4 + 3 * source;
        Class<?> orders = VectorApi.order(new int[api.bytes()]).getClass();
        Runnable ordered = () -> api.calls.rearrange(
                draft, () -> api.load(draft, ArrayPlace.ofLocals(draft, array, array + 1, 0)), () -> {
                    VectorApi.pushExact(draft, array + 2, orders, PublicCalls.PACKAGE + "VectorShuffle");
                    // The compiler takes only an order that it knows not to be null.
                    draft.code().visitInsn(DUP);
                    draft.call(ClassDraft.method(Object.class, "getClass"));
                    draft.code().visitInsn(POP);
                });
        ArrayPlace masks = new ArrayPlace(
                () -> draft.code().visitVarInsn(ALOAD, 3), () -> draft.push(0), () -> draft.push(source * api.bytes()));
        api.calls.combine(draft, HostOperator.AND, HostElement.BYTE, ordered, () -> api.load(draft, masks));
    }
}
