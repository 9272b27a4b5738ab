package hvx.core.api;

/** What a pass chose, at its place in the input. The text is for people, and its wording may change. */
public record Remark(String pass, Location place, String text) {
    /** Stands for the pass where the input asks for something that was not done. */
    public static final String WARNING = "warning";

    public boolean isWarning() {
        return pass.equals(WARNING);
    }

    @Override
    public String toString() {
        return place + ": " + pass + ": " + text;
    }
}
