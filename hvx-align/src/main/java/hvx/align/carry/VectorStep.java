package hvx.align.carry;

import hvx.core.ir.Builder;
import hvx.core.ir.Value;
import java.util.Optional;

/** One vector step that is being emitted. Each of its lanes is an iteration of the scalar loop. */
public interface VectorStep {
    Builder ir();

    int lanes();

    /** The number of the iteration in lane zero. */
    Value index();

    /** The lanes of a value of the scalar loop. */
    Value vector(Value scalar);

    /** The mask of the lanes that are iterations, unless all are. */
    Optional<Value> active();

    /** The first value in the lanes that are iterations, and the second in the others. */
    default Value whereActive(Value inside, Value outside) {
        return active().map(mask -> ir().select(mask, inside, outside)).orElse(inside);
    }
}
