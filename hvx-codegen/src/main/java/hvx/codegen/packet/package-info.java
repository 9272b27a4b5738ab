/** What may share a packet, and how a value gets from one op to the next. Every scheduler asks here. */
package hvx.codegen.packet;
