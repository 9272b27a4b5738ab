package hvx.codegen.driver;

import hvx.core.api.Remark;
import java.util.List;
import java.util.function.Consumer;

/**
 * What a run tells of itself. Both consumers are called on the caller's thread, in the order of the input's functions.
 *
 * @param printAfter the passes after which the printer gets the code
 * @param checks whether what each pass leaves is checked. A fault found so is the toolkit's, and never the input's.
 */
public record Diagnostics(Consumer<Remark> remarks, List<String> printAfter, Consumer<String> printer, boolean checks) {
    /** The tests set this property. */
    private static final boolean ALWAYS_CHECKS = Boolean.getBoolean("hvx.checkPasses");

    public static final Diagnostics NONE = new Diagnostics(remark -> {}, List.of(), text -> {}, ALWAYS_CHECKS);

    public Diagnostics withRemarks(Consumer<Remark> remarks) {
        return new Diagnostics(remarks, printAfter, printer, checks);
    }

    /** Throws {@link IllegalArgumentException}, with the right names, at a wrong one. */
    public Diagnostics withPrinting(List<String> passes, Consumer<String> printer) {
        return new Diagnostics(remarks, PassList.requireAmong(PassList.names(), passes), printer, checks);
    }

    public Diagnostics withChecks(boolean asked) {
        return new Diagnostics(remarks, printAfter, printer, asked || ALWAYS_CHECKS);
    }
}
