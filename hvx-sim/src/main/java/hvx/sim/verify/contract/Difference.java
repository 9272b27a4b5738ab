package hvx.sim.verify.contract;

import java.util.List;

/** The candidate has done what the input would not. The lines say what and where. */
public final class Difference extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<String> lines;

    Difference(List<String> lines) {
        super(lines.get(0), null, false, false);
        this.lines = List.copyOf(lines);
    }

    Difference(String... lines) {
        this(List.of(lines));
    }

    public static Difference at(CodeLocation place, String what) {
        return new Difference(what, "at fault: " + place.describe());
    }

    public List<String> lines() {
        return lines;
    }
}
