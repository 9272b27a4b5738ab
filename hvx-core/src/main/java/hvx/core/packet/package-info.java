/** Instructions with their operands, in packets: their encoding, their text, and the rules of what may share a packet. */
package hvx.core.packet;
