/** The state of an interpreted run, and the {@link hvx.sim.interpreter.state.Environment} that is its world. */
package hvx.sim.interpreter.state;
