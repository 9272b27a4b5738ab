package hvx.core.api;

/** Bad input. The message reads {@code file:line:column: error: what}, then the source line if there is one. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int QUOTE_WIDTH = 160;

    private final transient Location location;
    private final String what;

    public InputException(Location location, String what) {
        this(location, what, "");
    }

    public InputException(Location location, String what, String sourceLine) {
        super(location + ": error: " + what + quote(sourceLine, location.column()));
        this.location = location;
        this.what = what;
    }

    public Location location() {
        return location;
    }

    /** The cause alone, without the place. */
    public String what() {
        return what;
    }

    private static String quote(String line, int column) {
        if (line.isBlank()) {
            return "";
        }
        int caret = Math.min(Math.max(0, column - 1), line.length());
        int from = caret < QUOTE_WIDTH ? 0 : caret - QUOTE_WIDTH / 2;
        String shown = line.substring(from, Math.min(line.length(), from + QUOTE_WIDTH));
        return "\n" + shown.replaceAll("\\p{Cc}", " ") + "\n" + " ".repeat(caret - from) + "^";
    }
}
