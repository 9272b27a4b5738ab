package hvx.sim.engine;

/** Holds when the lowest bit of a slot has the expected value. */
record Condition(int slot, int expected) {
    static final Condition ALWAYS = new Condition(Slots.ZERO, 0);

    boolean holds(int[] r) {
        return (r[slot] & 1) == expected;
    }

    boolean excludes(Condition other) {
        return slot == other.slot && expected != other.expected;
    }

    boolean isAlways() {
        return slot == Slots.ZERO;
    }

    Step guard(Step step) {
        if (isAlways()) {
            return step;
        }
        return step instanceof RegisterSteps.Add add
                ? new RegisterSteps.AddIf(slot, expected, add.to(), add.from(), add.constant())
                : new ControlSteps.Guarded(slot, expected, step);
    }
}
