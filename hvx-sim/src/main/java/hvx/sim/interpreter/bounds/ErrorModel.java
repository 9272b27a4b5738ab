package hvx.sim.interpreter.bounds;

import hvx.core.ir.FloatFreedom;
import hvx.core.ir.Instruction;
import hvx.sim.interpreter.value.ErrorBound;
import hvx.sim.interpreter.value.LaneFormat;
import hvx.sim.interpreter.value.QfloatHistory;
import java.util.Optional;

/**
 * What a run with error bounds takes the other side to have done, besides what the input's flags allow.
 *
 * @param qfloat how it may have used qfloat
 * @param onlyWhereAllowed whether that goes only for operations that {@linkplain FloatFreedom allow qfloat}
 * @param freezes whether freezing fixes poison, and with it what rounding leaves open
 */
public record ErrorModel(Optional<QfloatHistory> qfloat, boolean onlyWhereAllowed, boolean freezes) {
    public ErrorModel through(QfloatHistory qfloats) {
        return new ErrorModel(Optional.of(qfloats), onlyWhereAllowed, freezes);
    }

    /** The bound of a float that the input only copies, and that the other side added to zero in qfloat. */
    public Optional<ErrorBound> ofCopy(LaneFormat format, double value) {
        if (qfloat.isEmpty() || onlyWhereAllowed) {
            return Optional.empty();
        }
        ErrorArithmetic arithmetic = new ErrorArithmetic(format, qfloat);
        return Optional.of(arithmetic.sum(arithmetic.entering(value), arithmetic.entering(0)));
    }

    public Optional<QfloatHistory> qfloatAt(Instruction operation) {
        return qfloat.filter(each -> !onlyWhereAllowed || FloatFreedom.allowsQfloat(operation));
    }
}
