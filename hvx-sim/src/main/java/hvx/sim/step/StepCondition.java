package hvx.sim.step;

import hvx.sim.state.Slot;

/** Holds when the lowest bit of a slot has the expected value. */
public record StepCondition(int slot, int expected) {
    public static final StepCondition ALWAYS = new StepCondition(Slot.ZERO, 0);

    boolean holds(int[] r) {
        return (r[slot] & 1) == expected;
    }

    public boolean excludes(StepCondition other) {
        return slot == other.slot && expected != other.expected;
    }

    public boolean isAlways() {
        return slot == Slot.ZERO;
    }

    public Step guard(Step step) {
        if (isAlways()) {
            return step;
        }
        return step instanceof RegisterSteps.Add add
                ? new RegisterSteps.AddIf(slot, expected, add.to(), add.from(), add.constant())
                : new ControlSteps.Guarded(slot, expected, step);
    }
}
