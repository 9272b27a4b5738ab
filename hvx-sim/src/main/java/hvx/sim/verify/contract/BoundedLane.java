package hvx.sim.verify.contract;

import hvx.sim.interpreter.bounds.ErrorModel;
import hvx.sim.interpreter.value.ErrorBound;
import hvx.sim.interpreter.value.LaneFormat;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.Marks;
import java.util.Optional;

/**
 * A number that a run with error bounds expects, beside the candidate's.
 *
 * @param distance how far apart the two are
 */
record BoundedLane(LaneFormat format, int start, double value, ErrorBound bound, double distance) {
    /** That which holds a byte; none if the byte must be exact. A byte that is open and of no number is one by itself. */
    static Optional<BoundedLane> at(int index, MarkedBytes wanted, MarkedBytes actual, Optional<ErrorModel> forCopies) {
        byte mark = wanted.marks()[index];
        int start = index - Marks.place(mark);
        LaneFormat format = Marks.format(mark)
                .filter(found -> start >= 0 && start + found.bytes() <= wanted.size())
                .orElse(null);
        if (format == null) {
            return Optional.of(of(LaneFormat.I8, index, wanted, actual, ErrorBound.OPEN))
                    .filter(lane -> Marks.isPoison(mark));
        }
        Optional<ErrorBound> bound = Marks.isPoison(mark)
                ? Optional.of(wanted.bound(start, format))
                : forCopies.flatMap(model -> model.ofCopy(format, format.decode(wanted.number(start, format.bytes()))));
        return bound.map(found -> of(format, start, wanted, actual, found));
    }

    private static BoundedLane of(
            LaneFormat format, int start, MarkedBytes wanted, MarkedBytes actual, ErrorBound bound) {
        long bits = wanted.number(start, format.bytes());
        double distance = format.distance(bits, actual.number(start, format.bytes()));
        return new BoundedLane(format, start, format.decode(bits), bound, distance);
    }

    /** Whether a float has half of its bits right, or an integer all. */
    boolean isClose() {
        return distance == 0 || (format.isFloat() && distance <= Math.sqrt(format.unit()) * Math.abs(value));
    }
}
