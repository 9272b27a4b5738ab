package hvx.sim.engine;

import hvx.sim.memory.Memory;
import java.util.function.LongSupplier;

/** Everything that steps act on. */
record Core(Registers registers, Memory memory, Host host, LongSupplier packets) {}
