/** Clean-ups of values and branches that suit any target. */
package hvx.core.transform;
