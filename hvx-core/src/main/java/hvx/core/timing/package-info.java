/** What an instruction asks of a packet, and how long its results take. */
package hvx.core.timing;
