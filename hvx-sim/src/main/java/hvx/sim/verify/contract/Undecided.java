package hvx.sim.verify.contract;

/** A run of the candidate that shows nothing either way. */
public final class Undecided extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Undecided(String why) {
        super(why, null, false, false);
    }
}
