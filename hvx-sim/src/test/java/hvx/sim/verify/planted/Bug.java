package hvx.sim.verify.planted;

import java.util.List;

/**
 * A change to a kernel, and the calls that would confirm it as a bug.
 *
 * @param change what was done, for a report
 * @param showing calls of which one at least must behave differently
 * @param hiding calls of which none may; a needle has its neighbours here
 */
record Bug(Kind kind, String change, String code, List<Call> showing, List<Call> hiding) {
    enum Kind {
        OPERATOR,
        CONSTANT,
        PREDICATE,
        BOUND,
        SATURATION_OR_ROUNDING,
        TYPE,
        ONE_VALUE,
        ONE_SIZE,
        ONE_ALIGNMENT
    }

    boolean isNeedle() {
        return !hiding.isEmpty();
    }
}
