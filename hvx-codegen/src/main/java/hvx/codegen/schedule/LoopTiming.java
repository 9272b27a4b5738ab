package hvx.codegen.schedule;

import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.packet.Bypasses;
import hvx.codegen.schedule.ListScheduler.Issue;
import java.util.List;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;

/** Counts the cycles of a one-block loop once it is under way, with the stalls that cross its back edge. */
public record LoopTiming(Bypasses bypasses) {
    private record Write(Op op, int cycle) {}

    public int cycles(List<Issue> issues) {
        MutableIntObjectMap<Write> writes = IntObjectMaps.mutable.empty();
        int warm = run(issues, writes, 0);
        return run(issues, writes, warm) - warm;
    }

    private int run(List<Issue> issues, MutableIntObjectMap<Write> writes, int start) {
        int cycle = start;
        for (Issue issue : issues) {
            cycle++;
            for (ScheduleNode node : issue.nodes()) {
                cycle = Math.max(cycle, readyAt(node, issue, writes));
            }
            for (ScheduleNode node : issue.nodes()) {
                for (Reg def : node.op().defs()) {
                    for (int unit = def.unit(); unit < def.unit() + def.units(); unit++) {
                        writes.put(unit, new Write(node.op(), cycle));
                    }
                }
            }
        }
        return cycle;
    }

    private int readyAt(ScheduleNode node, Issue issue, MutableIntObjectMap<Write> writes) {
        int ready = 0;
        for (Reg use : node.op().uses()) {
            for (int part = 0; part < use.units(); part++) {
                Reg read = use.part(part);
                Write write = writes.get(read.unit());
                if (write != null
                        && issue.nodes().stream()
                                .noneMatch(other -> other.index() < node.index()
                                        && Bypasses.overlaps(other.op().defs(), read))) {
                    ready = Math.max(
                            ready,
                            write.cycle() + bypasses.link(write.op(), node.op()).latency());
                }
            }
        }
        return ready;
    }
}
