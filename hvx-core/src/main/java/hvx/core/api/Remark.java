package hvx.core.api;

/** What a pass chose, at its place in the input. The text is for people, and its wording may change. */
public record Remark(String pass, Location place, String text) {
    @Override
    public String toString() {
        return place + ": " + pass + ": " + text;
    }
}
