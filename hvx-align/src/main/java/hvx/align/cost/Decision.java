package hvx.align.cost;

import hvx.core.ir.Instruction;
import java.util.Optional;
import java.util.function.Function;

/** A result, or the reason why there is none. */
public sealed interface Decision<T> {
    record Accepted<T>(T value) implements Decision<T> {}

    record Refused<T>(Rationale rationale) implements Decision<T> {}

    static <T> Decision<T> accept(T value) {
        return new Accepted<>(value);
    }

    static <T> Decision<T> refuse(Reason reason, Instruction cause) {
        return refuse(new Rationale(reason, cause));
    }

    static <T> Decision<T> refuse(Rationale rationale) {
        return new Refused<>(rationale);
    }

    default <R> R fold(Function<T, R> ifAccepted, Function<Rationale, R> ifRefused) {
        return this instanceof Accepted<T> accepted
                ? ifAccepted.apply(accepted.value())
                : ifRefused.apply(((Refused<T>) this).rationale());
    }

    default <R> Decision<R> then(Function<T, Decision<R>> next) {
        return fold(next, Refused::new);
    }

    default Optional<T> accepted() {
        return fold(Optional::of, refusal -> Optional.empty());
    }
}
