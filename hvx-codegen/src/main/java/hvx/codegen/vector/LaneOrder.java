package hvx.codegen.vector;

/**
 * Where the lanes of a vector lie in its registers.
 *
 * <p>HVX widens for free into two registers, one with the even lanes and one with the odd, and narrows back likewise.
 * The {@code baseWidth} names an order by the width at which such steps, taken from it, leave the lanes in sequence:
 *
 * <pre>
 * width 2, base width 2    0 1 2 3 | 4 5 6 7      in sequence, as in memory
 * width 2, base width 1    0 2 4 6 | 1 3 5 7      narrows to bytes in sequence
 * width 1, base width 2    0 4 1 5 2 6 3 7        widens to halfwords in sequence
 * </pre>
 *
 * Values of one base width thus combine, widen and narrow with no permute, and only a change of base width needs any.
 *
 * @param width the bytes in a lane; for a mask, those of the lanes that it is laid out to select
 */
record LaneOrder(int lanes, int width, int baseWidth, int vectorBytes) {
    LaneOrder withWidth(int other) {
        return new LaneOrder(lanes, other, baseWidth, vectorBytes);
    }

    LaneOrder withBaseWidth(int other) {
        return new LaneOrder(lanes, width, other, vectorBytes);
    }

    int bits() {
        return width * Byte.SIZE;
    }

    int perRegister() {
        return vectorBytes / width;
    }

    /** Among how many registers neighbouring lanes are dealt. */
    int ways() {
        return Math.max(1, width / baseWidth);
    }

    /** The registers that hold any lane, which are the first ones. */
    int count() {
        int perRound = perRegister() * ways();
        return lanes / perRound * ways() + Math.min(ways(), lanes % perRound);
    }

    /** The lane at a position of a register, which may be past the last. */
    int laneAt(int register, int position) {
        if (baseWidth > width) {
            return withWidth(2 * width)
                    .laneAt(position % 2 == 0 ? evenHalf(register) : oddHalf(register), position / 2);
        }
        return (register / ways() * perRegister() + position) * ways() + register % ways();
    }

    /** The register of twice the width that takes the even positions of one of these. */
    int evenHalf(int register) {
        return register / ways() * 2 * ways() + register % ways();
    }

    int oddHalf(int register) {
        return evenHalf(register) + ways();
    }
}
