package hvx.cli.api;

import hvx.core.api.Location;
import java.util.List;

/** A lowered module as IR text, and what the passes chose, in the order in which they did. */
public record Lowering(String ir, List<Remark> remarks) {
    public Lowering {
        remarks = List.copyOf(remarks);
    }

    /** One choice, at its place in the input. The text is for people, and its wording may change. */
    public record Remark(String pass, Location place, String text) {
        @Override
        public String toString() {
            return new hvx.core.api.Remark(pass, place, text).toString();
        }
    }
}
