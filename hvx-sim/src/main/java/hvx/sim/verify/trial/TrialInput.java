package hvx.sim.verify.trial;

import hvx.core.ir.Local;
import hvx.sim.verify.feedback.NumberType;

/**
 * One number that a trial gave the function, and that a later trial may pin to another value.
 *
 * @param source the argument, the load or the call
 * @param index which of its first few results it was, or which lane of its first vector
 * @param value its bits
 */
public record TrialInput(Local source, Factor factor, int index, NumberType lane, long value) {
    public boolean isPointer() {
        return factor.role == Factor.Role.POINTER;
    }

    public boolean isCount() {
        return factor.role == Factor.Role.COUNT;
    }

    public boolean admits(long bits) {
        return factor.admits(isPointer() ? bits & (Buffers.REACH - 1) : lane.signed(bits));
    }

    public boolean isSameAs(TrialInput other) {
        return factor.equals(other.factor) && index == other.index;
    }

    public TrialInput with(long bits) {
        return new TrialInput(source, factor, index, lane, lane.cut(bits));
    }
}
