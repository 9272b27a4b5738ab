package hvx.sim.interpreter.state;

import hvx.core.ir.Instruction;
import hvx.sim.memory.AccessType;

/** An instruction that touches memory, and how. An ordered access is volatile or atomic. */
public record AccessSite(Instruction instruction, AccessType kind, boolean ordered) {}
