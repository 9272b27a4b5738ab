/**
 * Makes an instruction's meaning runnable. The expression in its row becomes a small class, which the interpreter,
 * compiled code and the IR interpreter's intrinsics all call.
 */
package hvx.sim.semantics;
