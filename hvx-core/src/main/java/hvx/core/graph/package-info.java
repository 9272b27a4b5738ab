/**
 * Depth-first order, dominators and loops of any directed graph: the blocks of IR, those of machine IR, or the packets
 * of a run. Start at {@link hvx.core.graph.ControlFlow}.
 */
package hvx.core.graph;
