/** Hexagon's calling convention, defined once for the code generator and the simulator. */
package hvx.core.abi;
