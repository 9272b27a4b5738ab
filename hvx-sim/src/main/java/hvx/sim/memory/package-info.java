/** The guest's address space: pages, permissions, faults, and observers of accesses. */
package hvx.sim.memory;
