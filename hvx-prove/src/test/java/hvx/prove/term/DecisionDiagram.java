package hvx.prove.term;

import java.util.Arrays;

/** Reduced, ordered binary decision diagrams (Bryant, 1986). Equal functions are the same node. */
final class DecisionDiagram {
    static final int FALSE = 0;
    static final int TRUE = 1;

    private static final int FIRST_CAPACITY = 1 << 8;

    /** Three numbers for each node: its level, and the nodes for false and for true. */
    private int[] nodes = new int[3 * FIRST_CAPACITY];

    private int[] unique = new int[2 * FIRST_CAPACITY];

    /** Four numbers for each remembered choice. A later one may take its place. */
    private int[] choices = new int[4 * FIRST_CAPACITY];

    private int count = 2;
    private int stepsLeft;

    DecisionDiagram() {
        nodes[3 * FALSE] = Integer.MAX_VALUE;
        nodes[3 * TRUE] = Integer.MAX_VALUE;
    }

    /** What follows throws {@link Unknown} after so many steps. */
    void allow(int steps) {
        stepsLeft = steps;
    }

    int size() {
        return count;
    }

    /** Lower levels are tested first. */
    int variable(int level) {
        return node(level, FALSE, TRUE);
    }

    int not(int one) {
        return choose(one, FALSE, TRUE);
    }

    int and(int one, int other) {
        return choose(one, other, FALSE);
    }

    int or(int one, int other) {
        return choose(one, TRUE, other);
    }

    int xor(int one, int other) {
        return one == other ? FALSE : choose(Math.max(one, other), not(Math.min(one, other)), Math.min(one, other));
    }

    int choose(int test, int yes, int no) {
        if (test <= TRUE || yes == no) {
            return test == FALSE ? no : yes;
        } else if (yes == TRUE && no == FALSE) {
            return test;
        } else if (test == yes || test == no) {
            return test == yes ? choose(test, TRUE, no) : choose(test, yes, FALSE);
        }
        int at = 4 * (hash(test, yes, no) & (choices.length / 4 - 1));
        if (choices[at] == test && choices[at + 1] == yes && choices[at + 2] == no) {
            return choices[at + 3];
        } else if (stepsLeft-- <= 0) {
            throw Unknown.because("the diagram is too large");
        }
        int level = Math.min(nodes[3 * test], Math.min(nodes[3 * yes], nodes[3 * no]));
        int low = choose(branch(test, level, 1), branch(yes, level, 1), branch(no, level, 1));
        int result = node(level, low, choose(branch(test, level, 2), branch(yes, level, 2), branch(no, level, 2)));
        at = 4 * (hash(test, yes, no) & (choices.length / 4 - 1));
        choices[at] = test;
        choices[at + 1] = yes;
        choices[at + 2] = no;
        choices[at + 3] = result;
        return result;
    }

    private int branch(int node, int level, int side) {
        return nodes[3 * node] == level ? nodes[3 * node + side] : node;
    }

    private int node(int level, int low, int high) {
        if (low == high) {
            return low;
        } else if (3 * count == nodes.length) {
            grow();
        }
        int slot = slotOf(level, low, high);
        if (unique[slot] == 0) {
            nodes[3 * count] = level;
            nodes[3 * count + 1] = low;
            nodes[3 * count + 2] = high;
            unique[slot] = count++;
        }
        return unique[slot];
    }

    private int slotOf(int level, int low, int high) {
        int slot = hash(level, low, high) & (unique.length - 1);
        while (unique[slot] != 0
                && (nodes[3 * unique[slot]] != level
                        || nodes[3 * unique[slot] + 1] != low
                        || nodes[3 * unique[slot] + 2] != high)) {
            slot = (slot + 1) & (unique.length - 1);
        }
        return slot;
    }

    private void grow() {
        nodes = Arrays.copyOf(nodes, 4 * nodes.length);
        unique = new int[4 * unique.length];
        choices = new int[4 * choices.length];
        for (int node = 2; node < count; node++) {
            unique[slotOf(nodes[3 * node], nodes[3 * node + 1], nodes[3 * node + 2])] = node;
        }
    }

    private static int hash(int first, int second, int third) {
        int mixed = first * 0x9e3779b1 + second * 0x85ebca77 + third * 0xc2b2ae3d;
        return mixed ^ (mixed >>> 15);
    }
}
