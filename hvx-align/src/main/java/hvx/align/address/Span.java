package hvx.align.address;

/** The bytes from {@code start} up to but not including {@code end}, as offsets from some address. */
public record Span(long start, long end) {
    public long length() {
        return end - start;
    }

    public Span plus(long offset) {
        return new Span(start + offset, end + offset);
    }

    public Span hull(Span other) {
        return new Span(Math.min(start, other.start), Math.max(end, other.end));
    }

    public boolean contains(Span other) {
        return start <= other.start && other.end <= end;
    }

    public boolean overlaps(Span other) {
        return start < other.end && other.start < end;
    }

    /** Whether no whole block fits between the two, so that each block of their hull holds a byte of one. */
    public boolean isNear(Span other, int vectorBytes) {
        return start < other.end + vectorBytes && other.start < end + vectorBytes;
    }
}
