package hvx.sim.verify;

import java.util.List;

/** The candidate has done what the input would not. The lines say what and where. */
final class Difference extends RuntimeException {
    private static final long serialVersionUID = 1;

    enum Kind {
        /** Of the contract, the order of events or the ABI. */
        BREACH,
        EXACT_VALUE,
        /** A float beyond the tolerance. */
        INEXACT_VALUE
    }

    final Kind kind;
    private final transient List<String> lines;

    Difference(Kind kind, List<String> lines) {
        super(lines.get(0), null, false, false);
        this.kind = kind;
        this.lines = List.copyOf(lines);
    }

    Difference(String... lines) {
        this(Kind.BREACH, List.of(lines));
    }

    static Difference at(Place place, String what) {
        return new Difference(what, "at fault: " + place.describe());
    }

    /** In a value, of which the input's byte has this mark. */
    static Difference inValue(byte mark, List<String> lines) {
        return new Difference(mark == 0 ? Kind.EXACT_VALUE : Kind.INEXACT_VALUE, lines);
    }

    List<String> lines() {
        return lines;
    }
}
