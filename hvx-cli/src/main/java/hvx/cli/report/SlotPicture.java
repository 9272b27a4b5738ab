package hvx.cli.report;

import static j2html.TagCreator.each;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.table;
import static j2html.TagCreator.td;
import static j2html.TagCreator.th;
import static j2html.TagCreator.tr;

import hvx.core.packet.SlotAssignment;
import hvx.sim.api.Profile;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;

/** A loop as a grid: a row for each packet and for its stalls, and a column for each slot. */
final class SlotPicture {
    private static final List<String> KINDS =
            List.of("memory", "unaligned", "permute", "shift", "multiply", "vector", "scalar", "stalls");

    private SlotPicture() {}

    static DomContent legend() {
        return p(each(KINDS, kind -> span(kind).withClass(kind))).withClass("legend");
    }

    static DomContent of(List<Profile.Packet> body) {
        List<DomContent> rows = new ArrayList<>(List.of(tr(th("slot 3"), th("slot 2"), th("slot 1"), th("slot 0"))));
        for (Profile.Packet packet : body) {
            rows.add(tr(cells(packet).toArray(DomContent[]::new))
                    .withTitle((packet.place() + " " + packet.source()).strip()));
            double stalled = (double) (packet.cycles() - packet.count()) / packet.count();
            if (stalled >= 0.05) {
                String text = Figures.format("+%.1f: %s", stalled, ProfileTables.stalls(packet));
                rows.add(tr(td(text).attr("colspan", SlotAssignment.COUNT).withClass("stalls")));
            }
        }
        return table(rows.toArray(DomContent[]::new)).withClass("slots");
    }

    private static List<DomContent> cells(Profile.Packet packet) {
        List<DomContent> cells = new ArrayList<>();
        int slot = SlotAssignment.COUNT - 1;
        while (slot >= 0) {
            int highest = slot;
            Profile.Instruction found = packet.instructions().stream()
                    .filter(each -> each.slot() + each.slots() - 1 == highest)
                    .findFirst()
                    .orElseGet(() -> new Profile.Instruction("", highest, 1, "empty"));
            cells.add(td(found.text()).attr("colspan", found.slots()).withClass(found.kind()));
            slot -= found.slots();
        }
        return cells;
    }
}
