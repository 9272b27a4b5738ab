package hvx.sim.interpreter.bounds;

import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.ErrorBound;
import hvx.sim.interpreter.value.LaneFormat;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.interpreter.value.WordLayout;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A cell seen as numbers of one format with their error bounds. A word of an HVX register may hold two. */
final class BoundedLanes {
    final LaneFormat format;

    private final Cell cell;
    private final int perWord;
    private final long mask;
    private final long boundedMarks;

    BoundedLanes(Cell cell, LaneFormat format) {
        this.format = format;
        this.cell = cell;
        this.perWord = cell.width() / Byte.SIZE / format.bytes();
        this.mask = WordLayout.lowBits(Byte.SIZE * format.bytes());
        this.boundedMarks = Marks.bounded(format);
    }

    /** As the numbers that its type says, if those can have a bound. */
    static Optional<BoundedLanes> of(Cell cell) {
        return LaneFormat.of(cell.type()).map(format -> new BoundedLanes(cell, format));
    }

    int count() {
        return cell.words.length * perWord;
    }

    long bits(int lane) {
        return cell.words[lane / perWord] >>> shift(lane) & mask;
    }

    double value(int lane) {
        return format.decode(bits(lane));
    }

    /** Null for an exact number. */
    @Nullable
    ErrorBound bound(int lane) {
        long marks = cell.marks[lane / perWord] >>> shift(lane) & mask;
        if (!Marks.anyPoison(marks)) {
            return null;
        }
        return marks == boundedMarks
                ? MarkedBytes.sharedBound(cell.bounds(), start(lane), format.bytes())
                : ErrorBound.OPEN;
    }

    double error(int lane) {
        ErrorBound bound = bound(lane);
        return bound == null ? 0 : bound.error();
    }

    void setBound(int lane, @Nullable ErrorBound bound) {
        int word = lane / perWord;
        long kept = perWord == 1 ? 0 : cell.marks[word] & ~(mask << shift(lane));
        cell.marks[word] = kept | (bound == null ? 0 : boundedMarks << shift(lane));
        if (bound != null) {
            Arrays.fill(cell.bounds(), start(lane), start(lane) + format.bytes(), bound);
        }
    }

    private int shift(int lane) {
        return lane % perWord * format.bytes() * Byte.SIZE;
    }

    private int start(int lane) {
        return lane / perWord * Long.BYTES + lane % perWord * format.bytes();
    }
}
