package hvx.sim.simd;

import hvx.sim.bytecode.ClassDraft;
import java.lang.invoke.MethodHandles;

/**
 * Copies one HVX vector, in the pieces that kernels use. After a copy in narrower pieces, as {@code arraycopy} makes, a
 * kernel's loads would wait for the stores to reach the cache.
 */
public interface Mover {
    void move(byte[] from, int fromOffset, byte[] to, int toOffset);

    /** Makes a new class; {@link VectorApi#mover} shares one. */
    static Mover of(VectorApi api, int vectorBytes) {
        ClassDraft<Mover> draft = new ClassDraft<>(MethodHandles.lookup(), Mover.class, "Simd_move");
        for (int piece = 0; piece < vectorBytes; piece += api.bytes()) {
            ArrayPlace from = ArrayPlace.ofLocals(draft, 1, 2, piece);
            api.store(draft, () -> api.load(draft, from), ArrayPlace.ofLocals(draft, 3, 4, piece));
        }
        return KernelWriter.finishOutOfLine(draft);
    }
}
