package hvx.codegen.debug;

import static java.util.Objects.requireNonNull;

import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpAccess;
import hvx.core.api.Location;
import hvx.core.ir.DebugNode;
import hvx.core.ir.Instruction;
import hvx.core.ir.MetadataTable;
import hvx.core.packet.AccessTag;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.collections.api.bag.MutableBag;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * The source lines of each packet. A packet gets a row for each line that it works on, so that a breakpoint finds it.
 * Tools take the last row of an address, so that is the one of a call or else of an access, which may fault.
 * The row of any other access has an {@link AccessTag}.
 */
final class PacketLines {
    private final PacketFlow flow;
    private final DebugNode function;
    private final DebugFiles files;
    private final MetadataTable metadata;
    private final MutableList<MutableList<Instruction>> origins = Lists.mutable.empty();
    private final Map<SourceScope, List<SourceScope>> paths = new HashMap<>();
    private final int firstLocated;

    PacketLines(PacketFlow flow, DebugNode function, DebugFiles files, MetadataTable metadata) {
        this.flow = flow;
        this.function = function;
        this.files = files;
        this.metadata = metadata;
        for (int packet = 0; packet < flow.size(); packet++) {
            origins.add(Lists.mutable
                    .withAll(flow.ops(packet))
                    .select(op -> op.origin() != null && isLocated(op.origin()))
                    .sortThisByInt(PacketLines::weight)
                    .collect(op -> requireNonNull(op.origin())));
        }
        showInlinedCalls();
        this.firstLocated = origins.detectIndex(MutableList::notEmpty);
    }

    /** An inlined call that stands for no packet would have no frame, so it takes the least weighty one that it is in. */
    private void showInlinedCalls() {
        MutableBag<DebugNode> shown = origins.select(MutableList::notEmpty)
                .flatCollect(all -> callsAround(all.getLast()))
                .toBag();
        MutableList<Integer> packets = Lists.mutable
                .fromStream(IntStream.range(0, flow.size()).boxed())
                .reject(packet -> flow.ops(packet).stream().anyMatch(Op::isCall))
                .sortThisByInt(packet -> flow.ops(packet).stream()
                        .mapToInt(PacketLines::weight)
                        .max()
                        .orElse(0));
        for (MutableList<Instruction> all : packets.collect(origins::get).select(each -> each.size() > 1)) {
            MutableList<DebugNode> left = callsAround(all.getLast());
            all.detectOptional(origin -> !shown.containsAll(callsAround(origin))
                            && left.allSatisfy(call -> shown.occurrencesOf(call) > 1
                                    || callsAround(origin).contains(call)))
                    .ifPresent(origin -> {
                        left.each(shown::remove);
                        shown.addAll(callsAround(origin));
                        all.add(origin);
                    });
        }
    }

    private MutableList<DebugNode> callsAround(Instruction origin) {
        return Lists.mutable
                .withAll(pathTo(origin))
                .collect(SourceScope::call)
                .select(DebugNode::exists)
                .distinct();
    }

    private List<SourceScope> pathTo(Instruction origin) {
        return paths.computeIfAbsent(
                SourceScope.of(origin.sourceLocation(metadata)), scope -> scope.pathFrom(function));
    }

    private boolean isLocated(Instruction origin) {
        return origin.sourceLocation(metadata).number("line") > 0
                && !pathTo(origin).isEmpty();
    }

    private static boolean mayFault(Op op) {
        return op.form().memory().isPresent()
                && !(op.access() instanceof OpAccess.Private || op.access() instanceof OpAccess.Constant);
    }

    private static int weight(Op op) {
        if (op.isCall()) {
            return 4;
        }
        return !mayFault(op) ? (op.form().isBranch() ? 0 : 1) : op.form().isStore() ? 2 : 3;
    }

    /** The instruction that stands for a packet. One that has no line takes its neighbour's in the block. */
    Optional<Instruction> origin(int packet) {
        int at = packet;
        while (origins.get(at).isEmpty() && !flow.startsBlock(at)) {
            at--;
        }
        while (origins.get(at).isEmpty() && !flow.startsBlock(at + 1)) {
            at++;
        }
        return origins.get(at).getLastOptional();
    }

    /** The scopes around it, from the function's own inward. */
    List<SourceScope> scopes(int packet) {
        return origin(packet)
                .filter(origin -> packet >= firstLocated)
                .map(this::pathTo)
                .orElse(List.of(new SourceScope(function, DebugNode.NONE)));
    }

    List<String> directivesBefore(int packet) {
        MutableList<String> rows = Lists.mutable.empty();
        if (packet == 0) {
            long line = function.number(function.has("scopeLine") ? "scopeLine" : "line");
            rows.add(".loc " + files.of(function) + " " + line + " 0 is_stmt 1");
        }
        MutableList<DebugNode> own = locations(packet);
        if (own.isEmpty() && flow.startsBlock(packet) && packet > Math.max(0, firstLocated)) {
            DebugNode borrowed = origin(packet)
                    .map(origin -> origin.sourceLocation(metadata))
                    .orElse(DebugNode.NONE);
            rows.add(row(borrowed) + " is_stmt 0");
        }
        MutableList<List<Object>> earlier = flow.startsBlock(packet)
                ? Lists.mutable.empty()
                : locations(packet - 1).collect(PacketLines::line);
        for (DebugNode location : own) {
            boolean isNew = !earlier.contains(line(location));
            String start = row(location) + (packet == firstLocated ? " prologue_end" : "") + " is_stmt ";
            MutableList<String> tags = location.equals(own.getLast()) ? Lists.mutable.empty() : tags(packet, location);
            tags.forEachWithIndex((tag, index) -> rows.add(start + (isNew && index == 0 ? 1 : 0) + tag));
            if (tags.isEmpty() && (isNew || location.equals(own.getLast()))) {
                rows.add(start + (isNew ? 1 : 0));
            }
        }
        return rows;
    }

    /** What marks the accesses that a packet makes for a line. */
    private MutableList<String> tags(int packet, DebugNode location) {
        MutableList<Location> calls = Lists.mutable.empty();
        for (DebugNode call = location.node("inlinedAt"); call.exists(); call = call.node("inlinedAt")) {
            calls.add(new Location("", (int) call.number("line"), (int) call.number("column")));
        }
        return Lists.mutable
                .withAll(flow.ops(packet))
                .select(op -> mayFault(op)
                        && op.origin() != null
                        && line(op.origin().sourceLocation(metadata)).equals(line(location)))
                .collect(op -> " discriminator "
                        + AccessTag.of(op.instruction(), calls).discriminator());
    }

    /** One for each line, the weightiest last. */
    private MutableList<DebugNode> locations(int packet) {
        return origins.get(packet)
                .collect(origin -> origin.sourceLocation(metadata))
                .reverseThis()
                .distinctBy(PacketLines::line)
                .reverseThis();
    }

    private static List<Object> line(DebugNode location) {
        return List.of(location.number("line"), location.node("scope").node("file"), location.node("inlinedAt"));
    }

    private String row(DebugNode location) {
        return ".loc " + files.of(location.node("scope")) + " " + location.number("line") + " "
                + location.number("column");
    }
}
