package hvx.cli.report;

import static j2html.TagCreator.body;
import static j2html.TagCreator.div;
import static j2html.TagCreator.document;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.head;
import static j2html.TagCreator.html;
import static j2html.TagCreator.li;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.p;
import static j2html.TagCreator.section;
import static j2html.TagCreator.span;
import static j2html.TagCreator.style;
import static j2html.TagCreator.title;
import static j2html.TagCreator.ul;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import hvx.sim.api.Profile;
import j2html.tags.DomContent;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** A report as one page, with a column for each build. It has no scripts, and fetches nothing. */
public final class ProfilePage {
    private static final int MAX_PACKETS = 4000;
    private static final int MAX_LINES = 200;

    private final Report report;
    private final List<ProfileTables> columns;

    private ProfilePage(Report report) {
        this.report = report;
        this.columns = report.builds().stream()
                .map(build -> new ProfileTables(build.profile()))
                .toList();
    }

    public static String of(Report report) {
        return new ProfilePage(report).page();
    }

    private String page() {
        Profile first = report.before().profile();
        String parameters = first.parameters().entrySet().stream()
                .map(each -> each.getKey() + " = " + each.getValue())
                .collect(joining(", "));
        return document(html(
                                head(
                                        meta().withCharset("utf-8"),
                                        meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
                                        meta().attr("http-equiv", "Content-Security-Policy")
                                                .withContent("default-src 'none'; style-src 'unsafe-inline'"),
                                        title("Profile of " + report.title()),
                                        style(styles())),
                                body(
                                        h1("Profile of " + report.title()),
                                        p(Report.caveat(first.model())).withClass("note"),
                                        div(each(report.builds(), this::headline))
                                                .withClass("columns"),
                                        ul(each(report.advice(), sentence -> li(sentence)))
                                                .withClass("advice"),
                                        part(
                                                "Hot loops, by packet and slot",
                                                SlotPicture.legend(),
                                                ProfilePage::hotLoops),
                                        part("Source lines", span(), ProfilePage::lines),
                                        part("Blocks that each stream touches", BlockMap.legend(), BlockMap::of),
                                        part("Loops", span(), tables -> tables.loops()
                                                .html()),
                                        report.before().profile().threads().isEmpty()
                                                ? span()
                                                : part("Threads", span(), tables -> tables.threads()
                                                        .html()),
                                        part("Functions", span(), tables -> tables.functions()
                                                .html()),
                                        part("Accesses", span(), tables -> tables.accesses()
                                                .html()),
                                        part("Listing", span(), ProfilePage::listing),
                                        p("Parameters: " + parameters + ".").withClass("note")))
                        .withLang("en"))
                + "\n";
    }

    /** The bars of both builds have one scale. */
    private DomContent headline(Report.Build build) {
        long longest = report.builds().stream().mapToLong(Report.Build::cycles).reduce(1, Math::max);
        Profile.Cost total = build.profile().total();
        return div(
                        h2(build.name()),
                        div(
                                        bar("packets", total.packets(), longest),
                                        bar("stalls", total.cycles() - total.packets(), longest))
                                .withClass("bar"),
                        each(new ProfileTables(build.profile()).totals(report.hertz()), line -> p(line)))
                .withClass("headline");
    }

    private static DomContent bar(String kind, long cycles, long longest) {
        return span().withClass(kind)
                .withTitle(Figures.count(cycles) + " " + kind)
                .withStyle(Figures.format("width:%.2f%%", 100.0 * cycles / longest));
    }

    private DomContent part(String heading, DomContent legend, Function<ProfileTables, DomContent> contents) {
        return section(
                h2(heading),
                legend,
                div(each(columns, tables -> div(contents.apply(tables)))).withClass("columns"));
    }

    private static DomContent hotLoops(ProfileTables tables) {
        if (tables.hotLoops().isEmpty()) {
            return p("No loop is hot.").withClass("note");
        }
        return each(
                tables.hotLoops(),
                loop -> div(h3(loop.name() + ": " + ProfileTables.summary(loop)), SlotPicture.of(tables.body(loop))));
    }

    /** The costliest lines, in the order of the source. */
    private static DomContent lines(ProfileTables tables) {
        List<Profile.Line> shown = tables.profile.lines().stream()
                .limit(MAX_LINES)
                .sorted(Comparator.comparing(Profile.Line::file).thenComparingInt(Profile.Line::line))
                .toList();
        double hottest = shown.stream().mapToLong(Profile.Line::cycles).reduce(1, Math::max);
        return shown.isEmpty()
                ? p("The code has no source lines; build it with -g.").withClass("note")
                : div(tables.lines(shown).html(row -> shown.get(row).cycles() / hottest))
                        .withClass("listing lines");
    }

    private static DomContent listing(ProfileTables tables) {
        List<Profile.Packet> shown = tables.hotPackets(MAX_PACKETS);
        double hottest = shown.stream().mapToLong(Profile.Packet::cycles).reduce(1, Math::max);
        int all = tables.profile.listing().size();
        return div(
                        p(all > MAX_PACKETS
                                        ? Figures.format(
                                                "The costliest %,d of the %,d packets that ran.", MAX_PACKETS, all)
                                        : "")
                                .withClass("note"),
                        tables.listing(shown).html(row -> shown.get(row).cycles() / hottest))
                .withClass("listing");
    }

    private static String styles() {
        try (InputStream in = requireNonNull(ProfilePage.class.getResourceAsStream("profile.css"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
