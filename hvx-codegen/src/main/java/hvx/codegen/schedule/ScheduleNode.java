package hvx.codegen.schedule;

import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpEffect;
import hvx.codegen.mir.RegClass;
import hvx.codegen.packet.Bypasses;
import hvx.codegen.packet.Forward;
import hvx.core.isa.Unit;
import java.util.ArrayList;
import java.util.List;

/** An op in a graph of dependences. */
public final class ScheduleNode {
    /**
     * The target, {@code distance} iterations later, issues at least {@code latency} packets after the source; or, if
     * the value can be forwarded, in the same packet.
     */
    public record Edge(
            ScheduleNode from, ScheduleNode to, int latency, int distance, boolean carriesValue, boolean forwards) {
        public int least() {
            return forwards ? 0 : latency;
        }

        public boolean allows(int packetsApart) {
            return packetsApart >= latency || (packetsApart == 0 && forwards);
        }
    }

    private final Op op;
    private final int index;
    private final OpEffect effect;
    private final List<Edge> in = new ArrayList<>();
    private final List<Edge> out = new ArrayList<>();
    private final List<Edge> readers = new ArrayList<>();
    private boolean escapes;

    public ScheduleNode(Op op, int index) {
        this.op = op;
        this.index = index;
        this.effect = OpEffect.of(op);
    }

    public Op op() {
        return op;
    }

    public int index() {
        return index;
    }

    public OpEffect effect() {
        return effect;
    }

    public List<Edge> in() {
        return in;
    }

    public List<Edge> out() {
        return out;
    }

    /** The edges to the readers of the vector that it loads. */
    public List<Edge> readers() {
        return readers;
    }

    /** Whether code beyond the graph reads that vector. */
    public boolean escapes() {
        return escapes;
    }

    public void noteEscape(boolean isReadBeyond) {
        escapes |= isReadBeyond;
    }

    public boolean loadsVector() {
        return op.form().unit() == Unit.VLOAD;
    }

    public void precede(ScheduleNode later, int latency, int distance) {
        add(new Edge(this, later, latency, distance, false, false));
    }

    public void feed(ScheduleNode reader, RegClass type, Bypasses.Link link, int distance) {
        Edge edge = new Edge(this, reader, link.latency(), distance, true, link.forward() != Forward.NONE);
        add(edge);
        if (loadsVector() && type.single() == RegClass.VECTOR) {
            readers.add(edge);
        }
    }

    private void add(Edge edge) {
        if (out.isEmpty() || !out.get(out.size() - 1).equals(edge)) {
            out.add(edge);
            edge.to().in.add(edge);
        }
    }
}
