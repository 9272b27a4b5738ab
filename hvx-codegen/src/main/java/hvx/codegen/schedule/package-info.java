/**
 * List scheduling of machine IR: the dependences among ops, register pressure, and the passes that order blocks and
 * traces by them.
 */
package hvx.codegen.schedule;
