/**
 * What an integer instruction computes, as an expression over lanes. The text stands in the instruction's row of the
 * table, and docs/design/instructions.md describes it. Here it becomes a {@link hvx.core.meaning.Meaning}, from which the
 * simulator's code and the compiler's constant folding derive.
 */
package hvx.core.meaning;
