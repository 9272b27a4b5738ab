package hvx.sim.verify.trial;

import hvx.sim.interpreter.state.Globals;

/** Which of the input's globals the candidate has too, and where. */
public interface SharedGlobals {
    /** The input's globals, laid out so that those which the candidate shares lie where it has them. */
    Globals inputGlobals();

    /** Whether the input has a global at this address that the candidate has at another. */
    boolean keepsElsewhere(int address);

    /** Whether it has this variable of the input's, as large and as writable. */
    boolean keepsWritable(Globals.Variable variable);
}
