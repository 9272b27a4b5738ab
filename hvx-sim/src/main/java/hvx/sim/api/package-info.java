/**
 * Runs and profiles Hexagon code, with {@link hvx.sim.api.Simulator},
 * and checks it against IR, with {@link hvx.sim.api.Verifier}.
 */
package hvx.sim.api;
