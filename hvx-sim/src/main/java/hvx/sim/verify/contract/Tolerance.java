package hvx.sim.verify.contract;

import hvx.sim.interpreter.state.QfloatUse;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.interpreter.value.QfloatHistory;
import hvx.sim.verify.contract.ByteMatcher.Mismatch;
import hvx.sim.verify.contract.ToleranceReport.Kind;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;

/**
 * Decides which differences of one trial are rounding. Each byte is held to the bound for the precision that it had in
 * the candidate, which its {@linkplain Marks mark} tells. See docs/guide/verify.md.
 */
public final class Tolerance {
    /** Rounding decides what the input does, so the trial shows nothing. */
    public static final class Unsettled extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unsettled() {
            super(null, null, false, false);
        }
    }

    /** A trial says little if fewer than one in this many of its inexact bytes are finite, or if more are far off. */
    private static final int FEW = 20;

    private final BoundedRuns runs;
    private final Optional<StatedTolerance> stated;
    private final Set<Kind> used = EnumSet.noneOf(Kind.class);
    private QfloatUse use = new QfloatUse();
    private long held;
    private long notFinite;
    private long far;

    /**
     * Takes the runs of the input to consult.
     *
     * @param stated what the caller wants in place of the bound
     */
    public Tolerance(BoundedRuns runs, Optional<StatedTolerance> stated) {
        this.runs = runs;
        this.stated = stated;
    }

    /** Takes the record that the candidate's run keeps. */
    void follow(QfloatUse use) {
        this.use = use;
    }

    ToleranceReport tolerated() {
        boolean isOff = FEW * far > held;
        boolean isSuspect = isOff && notFinite == 0;
        boolean isBlind = used.contains(Kind.NOT_FINITE) && FEW * held < notFinite;
        boolean isTelling = !used.isEmpty() && !isOff && !isBlind;
        return new ToleranceReport(Set.copyOf(used), isTelling ? 1 : 0, isBlind ? 1 : 0, isSuspect ? 1 : 0);
    }

    /** Whether rounding may have sent the candidate another way than the input. */
    public boolean isUnsettled() {
        return isUnsettled(use.steeredBy());
    }

    Optional<Mismatch> mismatch(
            MarkedBytes expected, MarkedBytes actual, Function<BoundedRuns.Run, MarkedBytes> counterpart) {
        Map<Integer, Optional<BoundedRuns.Run>> byMarks = new HashMap<>();
        for (int index = 0; index < expected.size(); index++) {
            int qfloats = (actual.marks()[index] & Marks.THROUGH_QFLOAT) | use.steeredBy();
            boolean differs = expected.bytes()[index] != actual.bytes()[index];
            if (Marks.isPoison(expected.marks()[index])) {
                continue;
            } else if (Marks.isPoison(actual.marks()[index])) {
                return Optional.of(Mismatch.at(index));
            } else if (!differs && qfloats == 0) {
                continue;
            }
            int at = index;
            Optional<BoundedRuns.Run> run = byMarks.computeIfAbsent(qfloats, this::runFor);
            Optional<BoundedLane> lane = run.flatMap(found -> BoundedLane.at(
                    at,
                    counterpart.apply(found),
                    actual,
                    Optional.of(found.model()).filter(model -> qfloats != 0)));
            if (lane.isPresent()) {
                OptionalDouble room = roomFor(lane.get(), qfloats, differs);
                if (differs && room.isPresent() && lane.get().distance() > room.getAsDouble()) {
                    return Optional.of(new Mismatch(
                            index,
                            Optional.of(lane.get().format()),
                            index - lane.get().start(),
                            room));
                }
            } else if (differs && isUnsettled(qfloats)) {
                throw new Unsettled();
            } else if (differs) {
                return Optional.of(Mismatch.at(index));
            } else {
                held++;
            }
        }
        return Optional.empty();
    }

    private boolean isExact() {
        return stated.isPresent() && stated.get().isExact();
    }

    private boolean isUnsettled(int qfloats) {
        return !isExact() && runFor(qfloats).isEmpty();
    }

    /** A stated tolerance is for all that the input computes, however the candidate does. */
    private Optional<BoundedRuns.Run> runFor(int qfloats) {
        boolean isThrough = !isExact() && (qfloats != 0 || stated.isPresent());
        return runs.forValues(isThrough ? Optional.of(QfloatHistory.of(qfloats, use.sums())) : Optional.empty());
    }

    /** How far the candidate's number may be from the input's; empty if it is not compared. Counts the byte. */
    private OptionalDouble roomFor(BoundedLane lane, int qfloats, boolean differs) {
        boolean usesStated = stated.isPresent() && (lane.format().isFloat() || isExact());
        Kind kind = usesStated ? Kind.SHARE : qfloats == 0 ? Kind.FLAGS : Kind.QFLOAT;
        if (lane.bound().isNotFinite() && !(usesStated && (qfloats == 0 || isExact()))) {
            kind = Kind.NOT_FINITE;
            notFinite++;
        } else if (lane.bound().isOpen() && !usesStated) {
            kind = Kind.OPEN;
            // It is not compared, but speaks for the candidate if it is close all the same.
            held += lane.isClose() ? 1 : 0;
            far += lane.isClose() ? 0 : 1;
        } else {
            held++;
        }
        if (differs && lane.distance() > 0) {
            used.add(kind);
        }
        return switch (kind) {
            case NOT_FINITE, OPEN -> OptionalDouble.empty();
            case SHARE -> OptionalDouble.of(stated.orElseThrow().around(lane.value(), lane.format()));
            case FLAGS, QFLOAT -> OptionalDouble.of(lane.bound().error());
        };
    }
}
