package hvx.sim.dma;

/** The bytes that a transfer reads, or those that it writes. */
record DmaRows(int start, int width, int height, int stride) {
    int row(int index) {
        return start + index * stride;
    }

    /** From the first byte to the last, with the gaps between the rows. */
    long span() {
        return width == 0 || height == 0 ? 0 : (height - 1L) * stride + width;
    }

    boolean wraps() {
        return Integer.toUnsignedLong(start) + span() > 1L << Integer.SIZE;
    }

    boolean encloses(int address, int size) {
        return offsetOf(address) >= 0 && offsetOf(address) + size <= span();
    }

    /** The offset in a range of its first byte that lies in a row, or -1. */
    int firstIn(int address, int size) {
        long offset = offsetOf(address);
        if (Math.max(offset, 0) >= Math.min(offset + size, span())) {
            return -1;
        }
        long firstRow = offset < width ? 0 : (offset - width) / stride + 1;
        long first = Math.max(0, firstRow * stride - offset);
        return first < size ? (int) first : -1;
    }

    private long offsetOf(int address) {
        return Integer.toUnsignedLong(address) - Integer.toUnsignedLong(start);
    }
}
