package hvx.sim.session;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Target;
import hvx.core.api.TimingModel;
import hvx.sim.backtrace.Backtrace;
import hvx.sim.debug.Debuggee;
import hvx.sim.dma.DmaEngine;
import hvx.sim.jit.Tiers;
import hvx.sim.machine.Arguments;
import hvx.sim.memory.Memory;
import hvx.sim.memory.Region;
import hvx.sim.memory.Vtcm;
import hvx.sim.profile.Recorder;
import hvx.sim.runtime.Heap;
import hvx.sim.state.RegisterFile;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.LongConsumer;

/** Loaded code that can be run, be it machine code or IR. A run ends by returning, or with a fault or an exit. */
public sealed interface Guest permits MachineGuest, IrGuest {
    Target target();

    Memory memory();

    Heap heap();

    DmaEngine dma();

    Vtcm vtcm();

    RegisterFile registers();

    boolean isProgram();

    List<String> functions();

    /** Named by {@link #variableName}. */
    List<Region> variables();

    /** The memory that is the code's own, beside its stack and its heap. */
    List<Region> ownMemory();

    /** Where the symbols that nothing defines would lie. */
    List<Region> undefinedSymbols();

    /** The routines and variables that the code names, and that nothing defines or supplies. */
    List<String> missingSymbols();

    /** Runs the constructors, unless they have run. */
    void construct();

    /** IR has one thread. */
    default void seedThreads(long seed) {}

    Outcome call(String function, Arguments arguments);

    int runProgram(List<String> arguments, List<String> environment);

    /** Returns the names of the registers that changed. */
    List<String> runSequence();

    /** Starts a new count of packets, with a limit. */
    void beginCount(long limit);

    long packets();

    /** IR is always interpreted. */
    default void useTiers(Tiers tiers) {}

    /** IR loses none but in memory that outlives the run. */
    default void checkHiddenBits(boolean checks) {}

    void trace(Trace trace);

    /** Starts to record the blocks that run, in the named function if there is one. */
    Recorder record(TimingModel model, Optional<String> function);

    Debuggee newDebuggee();

    void reportProgress(LongConsumer progress);

    /** The source line at work, or else the file. */
    Location location();

    /** The frames at work. The first is that of the access to this address, if one has faulted. */
    Backtrace backtrace(OptionalInt address);

    /** The packet or the instruction at work. */
    String describePlace();

    static String variableName(String symbol) {
        return "variable " + symbol;
    }

    static InputException noSuchFunction(String file, String function, List<String> functions) {
        int shown = Math.min(functions.size(), 8);
        String choice = String.join(", ", functions.subList(0, shown)) + (shown < functions.size() ? ", ..." : "");
        return new InputException(
                Location.of(file), "no function '" + function + "'" + (shown == 0 ? "" : "; it has " + choice));
    }
}
