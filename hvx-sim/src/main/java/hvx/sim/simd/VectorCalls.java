package hvx.sim.simd;

import hvx.sim.bytecode.ClassDraft;
import hvx.sim.simd.Formula.HostOperator;

/** Writes the few operations on the host's vectors that all others are made of. Each {@code Runnable} pushes an operand. */
interface VectorCalls {
    /** How many of these the JVM's compiler takes in one method, with a margin. Past its limit it allocates the vectors. */
    int budget();

    /** Gives a vector of bytes. */
    void load(ClassDraft<?> draft, ArrayPlace place);

    void store(ClassDraft<?> draft, Runnable bytes, ArrayPlace place);

    /** The value is an {@code int}, of which the low bits count. */
    void broadcast(ClassDraft<?> draft, HostElement type, Runnable value);

    void reinterpret(ClassDraft<?> draft, HostElement from, HostElement to, Runnable vector);

    /** From lanes of {@code int} to lanes of {@code float}. */
    void toFloats(ClassDraft<?> draft, Runnable vector);

    void combine(ClassDraft<?> draft, HostOperator operator, HostElement type, Runnable left, Runnable right);

    /** The distance is an {@code int}, and less than a lane's width. */
    void shift(ClassDraft<?> draft, HostOperator operator, HostElement type, Runnable vector, Runnable distance);

    /** The order is one that {@link VectorApi#order} made. */
    void rearrange(ClassDraft<?> draft, Runnable bytes, Runnable order);
}
