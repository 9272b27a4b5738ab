package hvx.sim.verify.search;

/** The trials and the steps of the input that one part of a check may still spend. It counts no time, and so is repeatable. */
final class TrialBudget {
    private long runs;
    private long steps;

    TrialBudget(double runs, double steps) {
        this.runs = (long) runs;
        this.steps = (long) steps;
    }

    boolean isSpent() {
        return runs <= 0 || steps <= 0;
    }

    long runs() {
        return runs;
    }

    long steps() {
        return steps;
    }

    void charge(Probe probe) {
        runs--;
        steps -= probe.steps();
    }
}
