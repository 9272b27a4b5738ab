package hvx.align.group;

import hvx.align.address.Span;
import hvx.core.analysis.Congruence;

/**
 * Cuts a group's bytes into <i>windows</i> of one register, counted from an origin. Block {@code j} is the one in which
 * window {@code j} starts, so each window is two neighbouring blocks shifted by the origin's misalignment. Where that is
 * known, the origin is chosen to make it zero.
 *
 * @param origin the constant part of the origin's address
 */
public record Grid(int origin, Congruence lowBits, int vectorBytes) {
    /** At which misalignments a block holds a byte of some span. */
    enum Contact {
        ALWAYS,
        SOMETIMES,
        NEVER
    }

    public boolean isAligned() {
        return lowBits.modulo(vectorBytes).isPresent();
    }

    /** Counts a span from the origin. */
    Span relative(Span span) {
        return span.plus(-(long) origin);
    }

    int windowAt(long relativeByte) {
        return (int) Math.floorDiv(relativeByte, vectorBytes);
    }

    /** How far into its window the byte at this constant offset lies. */
    int within(int offset) {
        return Math.floorMod(offset - origin, vectorBytes);
    }

    int startOf(int window) {
        return window * vectorBytes;
    }

    Contact contact(int block, Span relative) {
        int least = lowBits.remainder() & (vectorBytes - 1);
        int most = least + Math.max(0, vectorBytes - lowBits.modulus());
        long start = startOf(block);
        if (start - most >= relative.end() || start + vectorBytes - least <= relative.start()) {
            return Contact.NEVER;
        }
        return start - least < relative.end() && start + vectorBytes - most > relative.start()
                ? Contact.ALWAYS
                : Contact.SOMETIMES;
    }

    /** A byte of the span that lies in the block whenever any does. */
    int nearest(int block, Span relative) {
        return (int) Math.max(relative.start(), Math.min(startOf(block), relative.end() - 1));
    }
}
