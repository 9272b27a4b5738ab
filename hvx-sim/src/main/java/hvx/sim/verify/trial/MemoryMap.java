package hvx.sim.verify.trial;

import hvx.core.ir.GlobalVariable;
import hvx.sim.interpreter.state.Globals;
import hvx.sim.interpreter.state.RunRules;
import hvx.sim.memory.AddressSpace;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The parts of a trial's memory. From the bottom: a null page, the program's code and globals, the buffers of
 * arguments, those of loaded pointers, the unnamed arguments, the named registers, and the stacks.
 */
public final class MemoryMap {
    public static final int PROGRAM = 0x0001_0000;
    static final int ARGUMENT_BUFFERS = 0x2000_0000;
    static final int LOADED_BUFFERS = 0x6000_0000;
    static final int BUFFERS_END = 0xE000_0000;

    public static final int UNNAMED_ARGUMENTS = BUFFERS_END;
    /** How much of those the caller has on its stack. */
    public static final int UNNAMED_BYTES = 512;

    private static final int REGISTERS = BUFFERS_END + (1 << 20);

    private final NavigableMap<Integer, Globals.Variable> variables = new TreeMap<>();

    public MemoryMap(Globals globals) {
        globals.variables().forEach(variable -> variables.put(variable.address(), variable));
    }

    public static boolean isNull(int address) {
        return address >= 0 && address < PROGRAM;
    }

    public static boolean isProgram(int address) {
        return address >= PROGRAM && address < Globals.END;
    }

    public static boolean isBuffer(int address) {
        return Integer.compareUnsigned(address - ARGUMENT_BUFFERS, BUFFERS_END - ARGUMENT_BUFFERS) < 0;
    }

    public static int ofRegister(int number) {
        return REGISTERS + Integer.BYTES * number;
    }

    public static boolean isUnnamedArgument(int address) {
        return address > UNNAMED_ARGUMENTS && address <= UNNAMED_ARGUMENTS + UNNAMED_BYTES;
    }

    /** Whether the range reaches past the unnamed arguments that a call has. */
    public static boolean isPastArguments(int address, int size) {
        return address >= UNNAMED_ARGUMENTS
                && address < REGISTERS
                && address + size > UNNAMED_ARGUMENTS + UNNAMED_BYTES;
    }

    public static boolean isStack(int address) {
        return address < RunRules.STACK_TOP && address >= AddressSpace.THREAD_STACKS;
    }

    /** The variables that hold a byte of the range. */
    public Iterable<Globals.Variable> variablesIn(int address, int size) {
        Integer first = variables.floorKey(address);
        return variables.subMap(first == null ? address : first, address + size).values().stream()
                .filter(variable -> variable.address() + variable.size() > address)
                .toList();
    }

    public Optional<Globals.Variable> variableAt(int address) {
        return Optional.ofNullable(variables.floorEntry(address))
                .map(Map.Entry::getValue)
                .filter(variable -> address - variable.address() < variable.size());
    }

    /** Whether the range is code's own: its stack, or a part of the program that holds no mutable variable. */
    public boolean isPrivate(int address, int size) {
        if (!isProgram(address)) {
            return isStack(address);
        }
        for (Globals.Variable variable : variablesIn(address, size)) {
            if (variable.global().kind() == GlobalVariable.Kind.VARIABLE) {
                return false;
            }
        }
        return true;
    }
}
