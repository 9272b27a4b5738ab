package hvx.sim.interpreter.state;

import hvx.core.isa.Form;
import hvx.core.isa.LaneType;
import hvx.core.isa.Property;
import hvx.core.isa.QfloatForms;
import hvx.sim.interpreter.value.Marks;

/** What a run of a candidate has done with qfloat so far, besides {@linkplain Marks marking} what passed through it. */
public final class QfloatUse {
    private int steeredBy;
    private long sums;

    /** The marks that an instruction gives its results, whatever its operands. */
    public static int marksOf(Form form) {
        if (!QfloatForms.usesQfloat(form)) {
            return 0;
        }
        boolean hasHalves = form.operands().stream().anyMatch(operand -> operand.lanes() == LaneType.QF16);
        return (hasHalves ? Marks.THROUGH_QF16 : Marks.THROUGH_QF32)
                | (form.has(Property.FLOAT_PRODUCT) && QfloatForms.takesQfloat(form) ? Marks.QFLOAT_FACTOR : 0);
    }

    /** Whether it adds or subtracts in qfloat. */
    public static boolean isSum(Form form) {
        return QfloatForms.givesQfloat(form) && (form.has(Property.FLOAT_SUM) || form.has(Property.FLOAT_DIFFERENCE));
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
