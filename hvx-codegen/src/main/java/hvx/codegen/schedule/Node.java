package hvx.codegen.schedule;

import hvx.codegen.mir.Effect;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.RegClass;
import hvx.codegen.packet.Forward;
import hvx.codegen.packet.Wiring;
import hvx.core.isa.Unit;
import java.util.ArrayList;
import java.util.List;

/** An op in a graph of dependences. */
final class Node {
    /**
     * The target, {@code distance} iterations later, issues at least {@code latency} packets after the source; or, if
     * the value can be forwarded, in the same packet.
     */
    record Edge(Node from, Node to, int latency, int distance, boolean carriesValue, boolean forwards) {
        int least() {
            return forwards ? 0 : latency;
        }

        boolean allows(int packetsApart) {
            return packetsApart >= latency || (packetsApart == 0 && forwards);
        }
    }

    final Op op;
    final int index;
    final Effect effect;
    final List<Edge> in = new ArrayList<>();
    final List<Edge> out = new ArrayList<>();
    /** The edges to the readers of the vector that it loads. */
    final List<Edge> readers = new ArrayList<>();
    /** Whether code beyond the graph reads that vector. */
    boolean escapes;

    Node(Op op, int index) {
        this.op = op;
        this.index = index;
        this.effect = Effect.of(op);
    }

    boolean loadsVector() {
        return op.form().unit() == Unit.VLOAD;
    }

    void precede(Node later, int latency, int distance) {
        add(new Edge(this, later, latency, distance, false, false));
    }

    void feed(Node reader, RegClass type, Wiring.Link link, int distance) {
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
