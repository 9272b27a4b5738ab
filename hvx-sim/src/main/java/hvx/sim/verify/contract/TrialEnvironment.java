package hvx.sim.verify.contract;

import hvx.core.ir.Instruction;
import hvx.sim.interpreter.state.AccessSite;
import hvx.sim.interpreter.state.Environment;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.memory.AccessType;
import hvx.sim.verify.trial.MemoryMap;

/** The world of an interpreted run in a trial. Registers and unnamed arguments are memory there, and vary as it does. */
public interface TrialEnvironment extends Environment {
    @Override
    default boolean isTrial() {
        return true;
    }

    @Override
    default int unnamedArguments() {
        return MemoryMap.UNNAMED_ARGUMENTS;
    }

    @Override
    default void readRegister(Instruction instruction, int number, MarkedBytes into) {
        read(new AccessSite(instruction, AccessType.LOAD, false), MemoryMap.ofRegister(number), into, 0, into.size());
    }

    @Override
    default void writeRegister(Instruction instruction, int number, MarkedBytes from) {
        write(new AccessSite(instruction, AccessType.STORE, false), MemoryMap.ofRegister(number), from, 0, from.size());
    }
}
