package hvx.sim.interpreter.value;

/** The end of a run that cannot go on. The interpreter knows the instruction at work. */
public final class Halt extends RuntimeException {
    private static final long serialVersionUID = 1;

    public enum Kind {
        /** The program has undefined behaviour. */
        UNDEFINED,
        /** The interpreter lacks something that the program uses. */
        UNSUPPORTED,
        /** The run has taken more steps or memory than it may. */
        LIMIT
    }

    private final Kind kind;
    private final String what;

    private Halt(Kind kind, String what) {
        super(what, null, false, false);
        this.kind = kind;
        this.what = what;
    }

    public static Halt undefined(String what) {
        return new Halt(Kind.UNDEFINED, what);
    }

    public static Halt unsupported(Object what) {
        return new Halt(Kind.UNSUPPORTED, "cannot run " + what);
    }

    public static Halt stepLimit(long limit) {
        return new Halt(Kind.LIMIT, "still running after " + limit + " steps");
    }

    public static Halt callLimit(long calls) {
        return new Halt(Kind.LIMIT, "still running after " + calls + " calls of unknown functions");
    }

    public static Halt memoryLimit(long bytes) {
        return new Halt(Kind.LIMIT, "still running after touching " + (bytes >> 20) + " MiB of memory");
    }

    public Kind kind() {
        return kind;
    }

    @Override
    public String getMessage() {
        return what;
    }
}
