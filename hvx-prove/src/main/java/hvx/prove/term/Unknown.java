package hvx.prove.term;

import java.util.function.Supplier;

/** A proof cannot go on. The message says why, in words that follow "unknown:". */
public final class Unknown extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean isFinal;

    private Unknown(String why, boolean isFinal) {
        super(why, null, false, false);
        this.isFinal = isFinal;
    }

    /** For what one path does. */
    public static Unknown because(String why) {
        return new Unknown(why, false);
    }

    /** The result of something that is only tried. A limit still ends the proof. */
    public static <T> T orElse(Supplier<T> attempt, T otherwise) {
        try {
            return attempt.get();
        } catch (Unknown obstacle) {
            if (obstacle.isFinal) {
                throw obstacle;
            }
            return otherwise;
        }
    }

    static Unknown limit(String which) {
        return new Unknown("the " + which + " was reached", true);
    }

    /** Whether no other path can be tried either. */
    public boolean isFinal() {
        return isFinal;
    }

    public String why() {
        return String.valueOf(getMessage());
    }
}
