package hvx.cli.report;

import static j2html.TagCreator.each;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.table;
import static j2html.TagCreator.td;
import static j2html.TagCreator.th;
import static j2html.TagCreator.tr;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import hvx.sim.api.Profile;
import hvx.sim.api.Profile.Access;
import hvx.sim.api.Profile.Block;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;

/** For each buffer, a row for each vector access and a column for each of the first blocks that any of them touches. */
final class BlockMap {
    private static final int MAX_STREAMS = 24;
    private static final int MAX_BLOCKS = 32;

    private BlockMap() {}

    static DomContent legend() {
        return p(
                        span("moved once").withClass("once"),
                        span("loaded, or stored, twice or more").withClass("again"),
                        span(
                                "A cell is filled as far as its bytes are used. A dotted line stands for blocks left out."))
                .withClass("legend");
    }

    static DomContent of(ProfileTables tables) {
        Profile profile = tables.profile;
        List<Access> streams = profile.accesses().stream()
                .filter(Access::vector)
                .sorted(Comparator.comparingLong(access -> -access.count()))
                .limit(MAX_STREAMS)
                .sorted(Comparator.comparingLong(Access::packet))
                .toList();
        if (streams.isEmpty()) {
            return p("There is no vector access.").withClass("note");
        }
        List<DomContent> rows = new ArrayList<>();
        streams.stream()
                .collect(groupingBy(Access::region, TreeMap::new, toList()))
                .forEach((region, own) -> {
                    List<Long> blocks = own.stream()
                            .flatMap(access -> access.firstBlocks().stream())
                            .map(Block::address)
                            .distinct()
                            .sorted()
                            .limit(MAX_BLOCKS)
                            .toList();
                    rows.add(tr(th(Figures.format("%s, from 0x%08x", region, blocks.get(0)))
                            .attr("colspan", MAX_BLOCKS + 1)));
                    own.stream()
                            .filter(access -> access.firstBlocks().stream()
                                    .map(Block::address)
                                    .anyMatch(blocks::contains))
                            .forEach(access -> rows.add(tr(
                                    td(access.instruction()),
                                    each(
                                            blocks,
                                            address -> cell(access, address, blocks, own, profile.vectorBytes())))));
                });
        return table(rows.toArray(DomContent[]::new)).withClass("blocks");
    }

    private static DomContent cell(
            Access access, long address, List<Long> blocks, List<Access> peers, int vectorBytes) {
        boolean followsGap = address != blocks.get(0) && !blocks.contains(address - vectorBytes);
        int touches = peers.stream()
                .filter(peer -> peer.store() == access.store())
                .flatMap(peer -> peer.firstBlocks().stream())
                .filter(block -> block.address() == address)
                .mapToInt(Block::touches)
                .sum();
        List<Block> touched = access.firstBlocks().stream()
                .filter(block -> block.address() == address)
                .toList();
        return td(each(touched, block -> span().withClass(touches == 1 ? "once" : "again")
                        .withStyle("height:" + Figures.percent(Math.max(0.1, (double) block.bytesUsed() / vectorBytes)))
                        .withTitle(
                                Figures.format("0x%08x: %d touches, %d bytes", address, touches, block.bytesUsed()))))
                .withClass(followsGap ? "block gap" : "block");
    }
}
