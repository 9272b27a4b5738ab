package hvx.sim.runtime;

/** The guest has ended itself. */
public final class Exit extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;

    public Exit(int status) {
        super("the guest exited with status " + (status & 0xff), null, false, false);
        this.status = status & 0xff;
    }

    public int status() {
        return status;
    }
}
