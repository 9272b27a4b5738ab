package hvx.codegen.debug;

import hvx.core.ir.DebugNode;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Over which packets a function's scopes reach, and where its variables are in each run of packets. */
final class Extents {
    /** The packets from the first up to the one before the end. */
    record Run(int first, int end) {}

    record Stay(Run run, List<Located> pieces) {}

    /** A scope that has code. */
    static final class Extent {
        final SourceScope scope;
        final MutableList<Run> runs = Lists.mutable.empty();
        final Map<SourceScope, Extent> inner = new LinkedHashMap<>();
        final Map<DebugNode, MutableList<Stay>> variables = new LinkedHashMap<>();

        private Extent(SourceScope scope) {
            this.scope = scope;
        }

        Stream<Extent> withAllInner() {
            return Stream.concat(Stream.of(this), inner.values().stream().flatMap(Extent::withAllInner));
        }
    }

    final Extent whole;

    /** The packets at which something starts or ends, and so must have a label. */
    private final BitSet boundaries = new BitSet();

    private final IntFunction<String> labels;

    Extents(
            DebugNode function,
            int packets,
            PacketLines lines,
            BindingHistory bindings,
            Locator locator,
            IntFunction<String> labels) {
        this.whole = new Extent(new SourceScope(function, DebugNode.NONE));
        this.labels = labels;
        for (int packet = 0; packet < packets; packet++) {
            BindingHistory.Point point =
                    lines.origin(packet).map(bindings::pointOf).orElse(null);
            Extent extent = null;
            for (SourceScope scope : lines.scopes(packet)) {
                extent = extent == null ? whole : extent.inner.computeIfAbsent(scope, Extent::new);
                boolean goesOn = extent.runs.notEmpty() && extent.runs.getLast().end == packet;
                extent.runs.add(new Run(goesOn ? removeLast(extent.runs).first : packet, packet + 1));
                for (BindingHistory.Variable variable : bindings.in(scope)) {
                    stay(
                            extent.variables.computeIfAbsent(variable.node(), absent -> Lists.mutable.empty()),
                            packet,
                            locator.find(variable, point, packet));
                }
            }
        }
        boundaries.set(0);
        boundaries.set(packets);
        whole.withAllInner()
                .flatMap(extent -> Stream.concat(
                        extent.runs.stream(),
                        extent.variables.values().stream().flatMap(List::stream).map(Stay::run)))
                .flatMapToInt(run -> IntStream.of(run.first, run.end))
                .forEach(boundaries::set);
    }

    private static void stay(MutableList<Stay> stays, int packet, List<Located> pieces) {
        if (!pieces.isEmpty()) {
            boolean goesOn = stays.notEmpty()
                    && stays.getLast().run.end == packet
                    && stays.getLast().pieces.equals(pieces);
            stays.add(new Stay(new Run(goesOn ? removeLast(stays).run.first : packet, packet + 1), pieces));
        }
    }

    private static <T> T removeLast(List<T> list) {
        return list.remove(list.size() - 1);
    }

    boolean needsLabel(int packet) {
        return boundaries.get(packet);
    }

    String label(int packet) {
        return labels.apply(packet);
    }
}
