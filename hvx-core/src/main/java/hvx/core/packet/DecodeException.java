package hvx.core.packet;

/** Words that are not a packet of the chosen processor. */
public final class DecodeException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String what;

    DecodeException(int address, String what) {
        super("at 0x" + Integer.toHexString(address) + ": " + what);
        this.what = what;
    }

    /** The cause alone, without the address. */
    public String what() {
        return what;
    }
}
