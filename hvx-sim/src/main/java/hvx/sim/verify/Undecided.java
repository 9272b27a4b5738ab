package hvx.sim.verify;

/** A run of the candidate that shows nothing either way. */
final class Undecided extends RuntimeException {
    private static final long serialVersionUID = 1;

    Undecided(String why) {
        super(why, null, false, false);
    }
}
