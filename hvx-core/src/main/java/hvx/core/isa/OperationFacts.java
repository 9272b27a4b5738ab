package hvx.core.isa;

import hvx.core.api.Cpu;
import hvx.core.api.Target;
import java.util.Optional;

/** What the tables say of an operation. The constants are generated, so their methods are here. */
public sealed interface OperationFacts permits HexagonOp {
    /** Its first unguarded form, which it must have. */
    default Form form() {
        return findForm().orElseThrow(() -> new IllegalArgumentException(this + " has no form"));
    }

    /** Intrinsics that are other spellings, pseudo-instructions, loads or stores have none. */
    default Optional<Form> findForm() {
        return row().form();
    }

    default Unit unit() {
        return row().unit();
    }

    default Cpu since() {
        return row().since();
    }

    default boolean existsOn(Target target) {
        return unit().version(target).isAtLeast(since());
    }

    /**
     * The least w such that rotating every vector operand, each half of a pair and every vector predicate by a multiple
     * of w bytes rotates the result alike; 0 if it crosses lanes, touches memory or is scalar.
     */
    default int laneBytes() {
        return row().laneBytes();
    }

    default MemoryEffect memoryEffect() {
        return row().memoryEffect();
    }

    default StatusUse statusUse() {
        return row().statusUse();
    }

    private Intrinsic row() {
        return Intrinsics.row((HexagonOp) this);
    }
}
