package hvx.sim.verify.contract;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The differences that some trials have let pass.
 *
 * @param telling the trials among those in which the bounds held the candidate to something
 * @param blind those in which next to nothing had a bound
 * @param suspect those in which many values that had none were far from the input's, though all were finite
 */
public record ToleranceReport(Set<Kind> kinds, int telling, int blind, int suspect) {
    enum Kind {
        QFLOAT("values that pass through qfloat were compared within an error bound"),
        FLAGS("floats whose rounding the input leaves open were compared within an error bound"),
        SHARE("computed floats were compared within the tolerance that was asked for"),
        NOT_FINITE("inexact lanes with a non-finite input or an overflow were not compared"),
        OPEN("what rounding could change by any amount, as through a close comparison, was not compared");

        private final String note;

        Kind(String note) {
            this.note = note;
        }
    }

    public static final ToleranceReport NONE = new ToleranceReport(Set.of(), 0, 0, 0);
    public static final ToleranceReport UNSETTLED = new ToleranceReport(Set.of(Kind.OPEN), 0, 1, 0);

    /** One in this many trials is a few of them. */
    private static final int FEW = 20;

    /** Right code is suspect in some trials too, which have values too large for it. */
    private static final int MANY = 5;

    public ToleranceReport plus(ToleranceReport other) {
        Set<Kind> all = EnumSet.noneOf(Kind.class);
        all.addAll(kinds);
        all.addAll(other.kinds);
        return new ToleranceReport(all, telling + other.telling, blind + other.blind, suspect + other.suspect);
    }

    public List<String> notes() {
        return kinds.stream().sorted().map(kind -> kind.note).toList();
    }

    /** Why this many trials that agreed make no pass. */
    public Optional<String> doubt(int agreed) {
        return (FEW * blind > agreed && FEW * telling < blind) || (MANY * suspect > agreed && telling < suspect)
                ? Optional.of("the results differ, and the input's floats have no error bound that could tell why")
                : Optional.empty();
    }
}
