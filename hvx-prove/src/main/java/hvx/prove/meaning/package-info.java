/** What the instructions of the IR and of the machine compute, as formulas for one symbolic lane. */
package hvx.prove.meaning;
