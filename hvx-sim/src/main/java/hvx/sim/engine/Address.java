package hvx.sim.engine;

/** An effective address: base + (index << shift) + offset, or the base with its low half reversed. */
record Address(int base, int index, int shift, int offset, boolean isReversed) {
    static Address of(int base, int offset) {
        return new Address(base, Slots.ZERO, 0, offset, false);
    }

    int get(int[] r) {
        return isReversed
                ? (r[base] & 0xffff0000) | Integer.reverse(r[base]) >>> Short.SIZE
                : r[base] + (r[index] << shift) + offset;
    }
}
