/** Rewrites of scalar loops: their shape, their counters and what is invariant in them. */
package hvx.core.loop;
