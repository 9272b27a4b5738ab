package hvx.sim.verify.candidate;

import hvx.core.ir.Function;
import hvx.sim.verify.contract.Monitor;
import hvx.sim.verify.trial.CodeConstants;
import hvx.sim.verify.trial.SharedGlobals;
import java.util.List;

/** The candidate, ready to be run: IR or machine code. Its methods take the input's functions. */
public interface CandidateCode extends SharedGlobals {

    boolean defines(Function function);

    /** Unlike machine code, IR shows its fences, and what it calls through a pointer. */
    boolean isIr();

    List<VectorLoop> vectorLoops(Function function);

    CodeConstants constants(Function function);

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
