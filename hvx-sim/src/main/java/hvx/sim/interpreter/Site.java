package hvx.sim.interpreter;

import hvx.core.ir.Instruction;
import hvx.sim.memory.Access;

/** An instruction that touches memory, and how. An ordered access is volatile or atomic. */
public record Site(Instruction instruction, Access kind, boolean ordered) {}
