package hvx.sim.dwarf;

/** A table is malformed, or in a form that we do not know. What was read before it still serves. */
final class DamagedDwarf extends RuntimeException {
    private static final long serialVersionUID = 1;

    DamagedDwarf() {
        super(null, null, false, false);
    }

    /** Reads a table for as far as it can be read. */
    static void tolerate(Runnable reading) {
        try {
            reading.run();
        } catch (DamagedDwarf ignored) {
            // Debug information only adds to a report, so its faults must not replace that report.
        }
    }
}
