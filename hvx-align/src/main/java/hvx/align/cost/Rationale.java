package hvx.align.cost;

import hvx.core.ir.Instruction;

/** A decision's reason, the instruction that gives it, and figures that back it (or an empty text). */
public record Rationale(Reason reason, Instruction cause, String detail) {
    public Rationale(Reason reason, Instruction cause) {
        this(reason, cause, "");
    }

    public String text() {
        return detail.isEmpty() ? reason.text() : reason.text() + ": " + detail;
    }

    public static String change(int before, int after) {
        return "modelled cycles an iteration " + (before == after ? "stay at " : "go from " + before + " to ") + after;
    }
}
