package hvx.cli.report;

import hvx.sim.api.Profile;
import java.util.List;

/** A report for a terminal. It shows the first build in full, and of a second its totals, lines and loops. */
public final class ProfileText {
    /** The listing of a loop is of use only whole, so it may be this much longer than a table. */
    private static final int LISTING_FACTOR = 4;

    private final Report report;
    private final int top;
    private final StringBuilder text = new StringBuilder();

    /** Shows the {@code top} rows of each table. */
    public ProfileText(Report report, int top) {
        this.report = report;
        this.top = top;
    }

    public String text() {
        ProfileTables tables = new ProfileTables(report.before().profile());
        int packets = (int) Math.min(Integer.MAX_VALUE, (long) LISTING_FACTOR * top);
        line("Profile of " + report.title());
        line(Report.caveat(tables.profile.model()));
        section("Total", tables.totals(report.hertz()));
        section("Threads", tables.threads(), top);
        section("Functions", tables.functions(), top);
        section("Source lines", tables.lines(tables.profile.lines()), top);
        section("Loops", tables.loops(), top);
        for (Profile.Loop loop : tables.hotLoops()) {
            section(
                    "Loop " + loop.name() + ": " + ProfileTables.summary(loop),
                    tables.listing(tables.body(loop)),
                    packets);
            line("  Slots 3 to 0 in use: " + Figures.slots(loop.cost())
                    + (Figures.units(loop.cost()).isEmpty() ? "" : "; " + Figures.units(loop.cost())));
        }
        if (tables.hotLoops().isEmpty()) {
            section("Costliest packets", tables.listing(tables.hotPackets(packets)), packets);
        }
        section("Accesses", tables.accesses(), top);
        report.after().ifPresent(after -> {
            ProfileTables others = new ProfileTables(after.profile());
            section("Total with " + after.name(), others.totals(report.hertz()));
            section("Source lines with " + after.name(), others.lines(others.profile.lines()), top);
            section("Loops with " + after.name(), others.loops(), top);
        });
        List<String> advice = report.advice();
        section(
                "Advice",
                advice.isEmpty()
                        ? List.of("Nothing stands out.")
                        : advice.stream().map("- "::concat).toList());
        return text.toString();
    }

    private void section(String heading, List<String> lines) {
        text.append('\n');
        line(heading);
        lines.forEach(each -> line("  " + each));
    }

    private void section(String heading, TextTable table, int maxRows) {
        if (!table.rows().isEmpty()) {
            section(heading, List.of());
            text.append(table.text(maxRows));
        }
    }

    private void line(String line) {
        text.append(TextTable.printable(line)).append('\n');
    }
}
