package hvx.testkit.program;

import hvx.testkit.random.Dice;

/** How a loop counts: from a start by a step, while a comparison with a limit holds. */
record Counter(Draft draft, String start, int step, String flags, String comparison, String limit, boolean isGuarded) {
    /** A counter for about so many trips, which may be none. */
    static Counter random(Draft draft, String trips) {
        Dice dice = draft.dice;
        int step = dice.pick(1, 1, 2, 3, 4, 128) * (dice.oneIn(3) ? -1 : 1);
        String comparison =
                dice.oneIn(3) ? "ne" : dice.pick("s", "u") + (step > 0 ? "l" : "g") + dice.pick("t", "t", "e");
        boolean isSigned = comparison.startsWith("s");
        // The fixed end lies where the counter has just room to step past the limit.
        int near = isSigned ? dice.pick(0, -40, 1000) : step > 0 ? dice.pick(0, 5) : -2 * step + dice.pick(-1, 0, 1000);
        String span = draft.value("mul i32 " + trips + ", " + Math.abs(step));
        String far = draft.value(
                "add i32 " + span + ", " + (near + (comparison.equals("ne") ? 0 : dice.below(Math.abs(step)))));
        String flags = dice.oneIn(3) ? "" : isSigned || step < 0 ? "nsw " : "nuw ";
        boolean isGuarded = comparison.equals("ne") || dice.oneIn(2);
        String fixed = Integer.toString(near);
        return new Counter(draft, step > 0 ? fixed : far, step, flags, comparison, step > 0 ? far : fixed, isGuarded);
    }

    String advance(String count) {
        return draft.value("add " + flags + "i32 " + count + ", " + step);
    }

    String goesOn(String count) {
        return draft.value("icmp " + comparison + " i32 " + count + ", " + limit);
    }
}
