package hvx.sim.verify;

import hvx.sim.interpreter.ByteSet;
import hvx.sim.interpreter.Contents;

/** The memory of a run in progress, interpreted or simulated, as the check reaches it. */
interface RunMemory {
    Contents peek(int address, int size);

    /** Does to every exposed page what {@link InitialMemory#disturb} says. */
    void disturb(ByteSet written);
}
