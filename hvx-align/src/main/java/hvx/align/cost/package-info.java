/** What an instruction is expected to cost, and the reasons for realigning or declining. */
package hvx.align.cost;
