package hvx.sim.state;

import hvx.sim.memory.Memory;
import java.util.function.LongSupplier;

/** Everything that steps act on. */
public record CoreState(RegisterFile registers, Memory memory, Host host, LongSupplier packets) {}
