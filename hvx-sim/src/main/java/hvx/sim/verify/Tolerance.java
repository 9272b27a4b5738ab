package hvx.sim.verify;

import hvx.sim.interpreter.Contents;
import hvx.sim.interpreter.ErrorBound;
import hvx.sim.interpreter.LaneFormat;
import hvx.sim.interpreter.Marks;
import hvx.sim.verify.Leniency.Kind;
import hvx.sim.verify.Matcher.Mismatch;
import java.util.EnumSet;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntSupplier;

/**
 * Decides which differences of one trial are rounding. Each byte is held to the bound for the precision that it had in
 * the candidate, which its {@linkplain Marks mark} tells. See docs/tolerance.md.
 */
final class Tolerance {
    /** Rounding decides what the input does, so the trial shows nothing. */
    static final class Unsettled extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unsettled() {
            super(null, null, false, false);
        }
    }

    /** A trial says little if fewer than one in this many of its inexact bytes are finite, or if more are far off. */
    private static final int FEW = 20;

    private final BoundedRuns runs;
    private final OptionalDouble share;
    private final Set<Kind> used = EnumSet.noneOf(Kind.class);
    private IntSupplier steeredBy = () -> 0;
    private long held;
    private long notFinite;
    private long far;

    /**
     * Takes the runs of the input to consult.
     *
     * @param share what the caller wants in place of the bound
     */
    Tolerance(BoundedRuns runs, OptionalDouble share) {
        this.runs = runs;
        this.share = share;
    }

    /** Takes the qfloat formats that have had a say in the candidate's branches and accesses so far. */
    void follow(IntSupplier steeredBy) {
        this.steeredBy = steeredBy;
    }

    Leniency leniency() {
        boolean isSuspect = FEW * far > held;
        boolean isBlind = !isSuspect && used.contains(Kind.NOT_FINITE) && FEW * held < notFinite;
        boolean isTelling = !used.isEmpty() && !isSuspect && !isBlind;
        return new Leniency(Set.copyOf(used), isTelling ? 1 : 0, isBlind ? 1 : 0, isSuspect ? 1 : 0);
    }

    /** Whether rounding may have sent the candidate another way than the input. */
    boolean isUnsettled() {
        return isUnsettled(steeredBy.getAsInt());
    }

    Optional<Mismatch> mismatch(Contents expected, Contents actual, Function<BoundedRuns.Run, Contents> counterpart) {
        int steering = steeredBy.getAsInt();
        for (int index = 0; index < expected.size(); index++) {
            if (Marks.isPoison(expected.marks()[index])) {
                continue;
            } else if (Marks.isPoison(actual.marks()[index])) {
                return Optional.of(Mismatch.at(index));
            }
            int qfloats = (actual.marks()[index] & Marks.THROUGH_QFLOAT) | steering;
            boolean differs = expected.bytes()[index] != actual.bytes()[index];
            Optional<BoundedRuns.Run> run = differs || qfloats != 0 ? runFor(qfloats) : Optional.empty();
            if (run.isPresent()) {
                Optional<Mismatch> found = judge(run.get(), counterpart.apply(run.get()), actual, index, qfloats);
                if (differs && found.isPresent()) {
                    return found;
                }
            } else if (differs && isUnsettled(qfloats)) {
                throw new Unsettled();
            } else if (differs) {
                return Optional.of(Mismatch.at(index));
            }
        }
        return Optional.empty();
    }

    private boolean isExact() {
        return share.isPresent() && share.getAsDouble() == 0;
    }

    private boolean isUnsettled(int qfloats) {
        return !isExact() && runFor(qfloats).isEmpty();
    }

    /** A share is for all that the input computes, however the candidate does. */
    private Optional<BoundedRuns.Run> runFor(int qfloats) {
        return runs.forValuesThrough(isExact() ? 0 : qfloats | (share.isPresent() ? Marks.THROUGH_QF32 : 0));
    }

    /** Empty if the byte may be what it is. */
    private Optional<Mismatch> judge(BoundedRuns.Run run, Contents wanted, Contents actual, int index, int qfloats) {
        byte mark = wanted.marks()[index];
        boolean differs = wanted.bytes()[index] != actual.bytes()[index];
        LaneFormat format = Marks.format(mark).orElse(null);
        int start = index - Marks.place(mark);
        if (format == null || start < 0 || start + format.bytes() > wanted.size()) {
            return Marks.isPoison(mark) ? open(index, differs, !differs) : exactly(index);
        }
        long bits = wanted.number(start, format.bytes());
        Optional<ErrorBound> known = Marks.isPoison(mark)
                ? Optional.of(wanted.bound(start, format))
                : run.model().ofCopy(format, format.decode(bits)).filter(bound -> qfloats != 0);
        if (known.isEmpty()) {
            return exactly(index);
        }
        ErrorBound bound = known.get();
        boolean usesShare = share.isPresent() && (format.isFloat() || isExact());
        double distance = format.distance(bits, actual.number(start, format.bytes()));
        if (bound.isNotFinite() && !(usesShare && (qfloats == 0 || isExact()))) {
            notFinite++;
            return skip(Kind.NOT_FINITE, index, differs);
        } else if (bound.isOpen() && !usesShare) {
            double close = format.isFloat() ? Math.sqrt(format.unit()) * Math.abs(format.decode(bits)) : 0;
            return open(index, differs, distance <= close);
        }
        held++;
        double allowed = usesShare ? shareOf(format.decode(bits)) : bound.error();
        if (distance > allowed) {
            return Optional.of(new Mismatch(index, Optional.of(format), index - start, OptionalDouble.of(allowed)));
        } else if (differs && distance > 0) {
            used.add(usesShare ? Kind.SHARE : qfloats == 0 ? Kind.FLAGS : Kind.QFLOAT);
        }
        return Optional.empty();
    }

    private double shareOf(double value) {
        return Double.isFinite(value) ? share.orElse(0) * Math.max(1, Math.abs(value)) : 0;
    }

    private Optional<Mismatch> exactly(int index) {
        held++;
        return Optional.of(Mismatch.at(index));
    }

    /** A value without a bound is not compared, but speaks for the candidate if it is close all the same. */
    private Optional<Mismatch> open(int index, boolean differs, boolean isClose) {
        held += isClose ? 1 : 0;
        far += isClose ? 0 : 1;
        return skip(Kind.OPEN, index, differs);
    }

    private Optional<Mismatch> skip(Kind why, int index, boolean differs) {
        if (differs) {
            used.add(why);
        }
        return isExact() ? Optional.of(Mismatch.at(index)) : Optional.empty();
    }
}
