package hvx.sim.verify;

import hvx.core.ir.Function;
import hvx.sim.interpreter.Globals;
import java.util.List;

/** The candidate, ready to be run: IR or machine code. Its methods take the input's functions. */
interface Subject {
    /** The input's globals, laid out so that those which the candidate shares lie where it has them. */
    Globals inputGlobals();

    boolean defines(Function function);

    /** Unlike machine code, IR shows its fences, and what it calls through a pointer. */
    boolean isIr();

    /** Whether the input has a global at this address that the candidate has at another. */
    boolean keepsElsewhere(int address);

    List<VectorLoop> vectorLoops(Function function);

    /** Whether it has this variable of the input's, as large and as writable. */
    boolean keepsWritable(Globals.Variable variable);

    Landmarks landmarks(Function function);

    Runner newRunner();

    /** Runs the candidate, on one thread at a time. */
    interface Runner {
        /**
         * Runs the monitor's trial and tells the monitor all that happens, to the end.
         *
         * @throws Difference if the candidate is at fault
         * @throws Undecided if it cannot be run to the end
         */
        void run(Function function, Monitor monitor, long stepLimit);
    }
}
