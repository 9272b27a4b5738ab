package hvx.sim.interpreter.state;

import hvx.core.isa.Form;
import hvx.sim.interpreter.value.Marks;

/** What a run of a candidate has done with qfloat so far, besides {@linkplain Marks marking} what passed through it. */
public final class QfloatUse {
    private int steeredBy;
    private long sums;

    /** The marks that an instruction gives its results, whatever its operands. */
    public static int marksOf(Form form) {
        String syntax = form.syntax();
        if (!syntax.contains(".qf")) {
            return 0;
        }
        return (syntax.contains(".qf16") ? Marks.THROUGH_QF16 : Marks.THROUGH_QF32)
                | (syntax.matches(".*vmpy.*\\.qf.*") ? Marks.QFLOAT_FACTOR : 0);
    }

    /** Whether it adds or subtracts in qfloat. */
    public static boolean isSum(Form form) {
        return form.syntax().matches("Vd\\.qf.*v(add|sub).*");
    }

    /** The marks of all that has had a say in a branch or an access. */
    public int steeredBy() {
        return steeredBy;
    }

    /** No value has been through more of them than there were. */
    public long sums() {
        return sums;
    }

    public void steer(int marks) {
        steeredBy |= marks;
    }

    public void countSum() {
        sums++;
    }

    public void clear() {
        steeredBy = 0;
        sums = 0;
    }
}
