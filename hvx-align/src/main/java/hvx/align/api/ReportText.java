package hvx.align.api;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import hvx.align.api.AlignReport.Access;
import hvx.align.api.AlignReport.Address;
import hvx.align.api.AlignReport.Decision;
import hvx.align.api.AlignReport.Group;
import hvx.align.api.AlignReport.Loop;
import hvx.align.api.AlignReport.Place;
import hvx.align.api.AlignReport.Plan;
import hvx.align.api.AlignReport.Shift;
import hvx.align.api.AlignReport.Stream;
import hvx.align.cost.Reason;
import hvx.core.api.Location;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Writes a report for people, with each decision in the form of a compiler's remark. Scalar accesses are only counted. */
final class ReportText {
    private final StringBuilder text = new StringBuilder();

    private ReportText() {}

    static String of(AlignReport report) {
        ReportText writer = new ReportText();
        report.functions().forEach(writer::function);
        return writer.text.toString();
    }

    private void function(AlignReport.Function function) {
        MutableList<Access> vectors = Lists.mutable.withAll(function.accesses()).select(Access::vector);
        line(
                "%sfunction @%s (%s, %d-byte vectors): %s, %s",
                text.isEmpty() ? "" : "\n",
                function.name(),
                function.target().cpu(),
                function.target().vectorBytes(),
                count(vectors.size(), "vector access", "vector accesses"),
                count(function.accesses().size() - vectors.size(), "other", "others"));
        vectors.stream()
                .collect(groupingBy(access -> access.address().base(), LinkedHashMap::new, toList()))
                .forEach((base, accesses) -> {
                    line("  base %s", base);
                    accesses.forEach(this::access);
                });
        function.loops().forEach(this::loop);
        function.groups().forEach(this::group);
    }

    private void access(Access access) {
        line(
                "    %s: %s %s at %s%s; alignment %d, needs %d",
                place(access.place()),
                access.kind(),
                access.type(),
                address(access.address()),
                Lists.mutable
                        .withAll(access.address().steps())
                        .collect(step -> ", step " + step.bytes() + " in " + step.loop())
                        .makeString(""),
                access.alignmentHeld(),
                access.alignmentNeeded());
    }

    private void loop(Loop loop) {
        decision(loop.place(), "loop " + loop.header(), loop.decision());
        Plan plan = loop.plan();
        if (plan != null) {
            plan.streams().forEach(this::stream);
        }
        if (plan != null && loop.decision().realigned()) {
            line(
                    "    taken from %d iterations on%s%s",
                    plan.leastTrips(),
                    plan.overlapTests() == 0
                            ? ""
                            : ", after " + count(plan.overlapTests(), "overlap test", "overlap tests"),
                    plan.copies() == 1 ? "" : "; each of the input's is " + plan.copies() + " steps");
        }
        loop.leftOut().forEach(refusal -> line("    %s: in no stream: %s", place(refusal.cause()), refusal.reason()));
    }

    private void stream(Stream stream) {
        line(
                "    %s stream %s, step %d, %s, %s%s",
                stream.store() ? "store" : "load",
                address(stream.address()),
                stream.step(),
                offsets(stream.offsets()),
                shift(stream.shift()),
                stream.setsPhase() ? " (sets the phase)" : "");
    }

    private void group(Group group) {
        decision(group.place(), group.store() ? "store group" : "load group", group.decision());
        line("    %s, %s, %s", address(group.address()), offsets(group.offsets()), shift(group.shift()));
    }

    private void decision(Place place, String subject, Decision decision) {
        line("  %s: %s %s: %s", place(place), Reason.verb(decision.code()), subject, decision.reason());
        if (!decision.cause().equals(place)
                && !decision.realigned()
                && !decision.code().endsWith("no-gain")) {
            line("    %s: note: because of this instruction", place(decision.cause()));
        }
    }

    private static String address(Address address) {
        int offset = address.offset();
        return Lists.mutable.of(address.base()).withAll(address.terms()).makeString(" + ")
                + (offset == 0 ? "" : (offset < 0 ? " - " : " + ") + Math.abs((long) offset));
    }

    private static String offsets(List<Integer> offsets) {
        return Lists.mutable.withAll(offsets).makeString(offsets.size() == 1 ? "offset " : "offsets ", " ", "");
    }

    private static String shift(Shift shift) {
        return switch (shift) {
            case NONE -> "no shift";
            case CONSTANT -> "constant shifts";
            case RUN_TIME -> "run-time shift";
        };
    }

    private static String place(Place place) {
        Location source = place.source();
        return source == null ? place.ir().toString() : place.ir() + " (" + source + ")";
    }

    private static String count(int count, String one, String many) {
        return count + " " + (count == 1 ? one : many);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be this module's only use of its library.
    private void line(String format, Object... arguments) {
        text.append(String.format(Locale.ROOT, format, arguments)).append('\n');
    }
}
