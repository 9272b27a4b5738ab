package hvx.sim.verify;

import hvx.core.ir.Detail;
import hvx.core.ir.Type;
import hvx.sim.interpreter.Contents;
import java.util.List;
import java.util.Optional;

/** Something that the input does and that the candidate must do too, in the same order. */
sealed interface Event {
    Place place();

    /** A volatile or atomic access, with the value if it is a store. */
    record Ordered(Place place, int address, int size, Optional<Contents> stored) implements Event {}

    /** A fence, with what was written for others to see since the last one. */
    record Fence(Place place, Snapshot visible) implements Event {}

    /**
     * A call of a function that the module does not define.
     *
     * @param passed the types of the result and of all arguments, unnamed ones too
     * @param visible what the callee may read, of the bytes written since the last such call
     * @param disturbs whether the callee may write memory
     */
    record Call(
            Place place,
            String callee,
            Type.Signature passed,
            Detail.Call form,
            List<Contents> arguments,
            Contents result,
            Optional<Snapshot> visible,
            boolean disturbs)
            implements Event {}
}
