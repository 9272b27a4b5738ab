package hvx.sim.verify;

import hvx.core.ir.Instruction;
import hvx.sim.interpreter.Contents;
import hvx.sim.interpreter.Environment;
import hvx.sim.interpreter.Site;
import hvx.sim.memory.Access;

/** The world of an interpreted run in a trial. Registers and unnamed arguments are memory there, and vary as it does. */
interface TrialEnvironment extends Environment {
    @Override
    default int unnamedArguments() {
        return MemoryMap.UNNAMED_ARGUMENTS;
    }

    @Override
    default void readRegister(Instruction instruction, int number, Contents into) {
        read(new Site(instruction, Access.LOAD, false), MemoryMap.ofRegister(number), into, 0, into.size());
    }

    @Override
    default void writeRegister(Instruction instruction, int number, Contents from) {
        write(new Site(instruction, Access.STORE, false), MemoryMap.ofRegister(number), from, 0, from.size());
    }
}
