/** Makes one call of a function from a seeded plan: its arguments, and the memory that it starts with. */
package hvx.sim.verify.trial;
