package hvx.codegen.shuffle.route;

import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.util.OptionalInt;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;

/** A register, pair or predicate in a {@link Circuit}. */
sealed interface CircuitNode {
    default ImmutableIntList inputs() {
        return IntLists.immutable.empty();
    }

    default int cost() {
        return 0;
    }

    /** One of the registers that hold a vector. */
    record Source(Value vector, int index) implements CircuitNode {}

    /** A scalar of so many bytes, repeated. */
    record Splat(Value scalar, int period) implements CircuitNode {}

    record Bytes(ImmutableIntList values) implements CircuitNode {
        @Override
        public int cost() {
            return Cost.CONSTANT;
        }
    }

    /** An intrinsic, whose arguments are some nodes and then perhaps a number. */
    record Operation(HexagonOp op, ImmutableIntList inputs, OptionalInt scalar, int cost) implements CircuitNode {}
}
