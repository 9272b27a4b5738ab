package hvx.sim.verify.trial;

import hvx.sim.interpreter.state.ByteSet;
import hvx.sim.interpreter.value.MarkedBytes;

/** The memory of a run in progress, interpreted or simulated, as the check reaches it. */
public interface RunMemory {
    MarkedBytes peek(int address, int size);

    /** Does to every exposed page what {@link InitialMemory#disturb} says. */
    void disturb(ByteSet written);
}
