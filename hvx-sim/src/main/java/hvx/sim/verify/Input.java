package hvx.sim.verify;

import hvx.core.ir.Local;
import hvx.sim.verify.feedback.Lane;

/**
 * One number that a trial gave the function, and that a later trial may pin to another value.
 *
 * @param source the argument, the load or the call
 * @param index which of its first few results it was, or which lane of its first vector
 * @param value its bits
 */
record Input(Local source, Knob knob, int index, Lane lane, long value) {
    boolean isPointer() {
        return knob.role == Knob.Role.POINTER;
    }

    boolean admits(long bits) {
        return knob.admits(isPointer() ? bits & (Buffers.REACH - 1) : lane.signed(bits));
    }

    boolean isSameAs(Input other) {
        return knob.equals(other.knob) && index == other.index;
    }

    Input with(long bits) {
        return new Input(source, knob, index, lane, lane.cut(bits));
    }
}
