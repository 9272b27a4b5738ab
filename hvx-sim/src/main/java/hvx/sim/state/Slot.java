package hvx.sim.state;

import java.util.List;

/**
 * Numbers for everything that a packet reads or writes. Those below {@link #WORDS} index one flat array of words: the
 * scalar, predicate and control registers, a staged copy of each, and the engine's own temporaries.
 */
public final class Slot {
    public static final int SP = 29;
    public static final int FP = 30;
    public static final int LR = 31;
    public static final int P0 = 32;
    public static final int C0 = 36;
    public static final int SA0 = C0;
    public static final int LC0 = C0 + 1;
    public static final int SA1 = C0 + 2;
    public static final int LC1 = C0 + 3;
    /** The four predicates as one control register. It has no value of its own. */
    public static final int ALL_PREDICATES = C0 + 4;

    public static final int M0 = C0 + 6;
    public static final int USR = C0 + 8;
    public static final int PC = C0 + 9;
    public static final int UGP = C0 + 10;
    public static final int GP = C0 + 11;
    public static final int CS0 = C0 + 12;
    public static final int UPCYCLE = C0 + 14;
    public static final int FRAMELIMIT = C0 + 16;
    public static final int FRAMEKEY = C0 + 17;
    public static final int PKTCOUNT = C0 + 18;
    public static final int UTIMER = C0 + 30;

    /** Added to a register's number, gives the word that holds its new value until the packet commits. */
    public static final int STAGED = C0 + 32;

    public static final int ZERO = 2 * STAGED;
    /** Takes results that nobody wants. */
    public static final int DISCARD = ZERO + 1;
    /** Holds a value between two steps of one instruction. */
    public static final int TEMPORARY = ZERO + 2;

    public static final int CONDITION = ZERO + 3;
    public static final int NEXT_PC = ZERO + 4;
    /** The address of the last locked load, plus one; zero when nothing is reserved. */
    public static final int RESERVATION = ZERO + 5;

    /** The field of USR that counts the iterations which a pipelined loop has left before it sets p3. */
    public static final int PROLOGUE = ZERO + 6;

    /** The packets that compiled code may still run. */
    public static final int FUEL = ZERO + 7;

    public static final int WORDS = ZERO + 8;

    public static final int V0 = WORDS;
    public static final int Q0 = V0 + 32;
    /** What a gather hands to the store in its packet. */
    public static final int GATHERED = Q0 + 4;

    /** The names of c0 to c19. */
    private static final List<String> CONTROL_NAMES = List.of(
            "sa0 lc0 sa1 lc1 p3:0 c5 m0 m1 usr pc ugp gp cs0 cs1 upcyclelo upcyclehi framelimit framekey pktcountlo pktcounthi"
                    .split(" "));

    private Slot() {}

    /** A register's name in assembly. */
    public static String name(int slot) {
        if (slot >= V0) {
            return slot >= Q0 ? "q" + (slot - Q0) : "v" + (slot - V0);
        } else if (slot >= C0) {
            return slot - C0 < CONTROL_NAMES.size() ? CONTROL_NAMES.get(slot - C0) : "c" + (slot - C0);
        }
        return slot >= P0 ? "p" + (slot - P0) : "r" + slot;
    }

    public static boolean outlastsPacket(int slot) {
        return slot < STAGED || slot >= NEXT_PC;
    }

    public static boolean isPredicate(int slot) {
        return slot >= P0 && slot < C0;
    }

    public static boolean isVector(int slot) {
        return slot >= V0;
    }
}
