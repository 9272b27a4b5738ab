package hvx.codegen.schedule;

import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.packet.Wiring;
import hvx.core.api.Target;
import hvx.core.isa.QfloatForms;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * Copies that keep values past the next iteration's writes, so that a loop with slots to spare need not be unrolled.
 * A schedule made with a ring of two registers for each value shows which values need one, and for which readers.
 */
record Relays(MutableList<Relay> all) {
    /** A result of an op, and the edges to the readers that come too late for its own register. */
    record Relay(Node writer, Reg value, MutableList<Node.Edge> late) {}

    /** The schedule's ops are those of the body, in order. */
    static Relays neededBy(ModuloSchedule schedule, List<Op> body) {
        MutableList<Relay> relays = Lists.mutable.empty();
        for (Node writer : schedule.graph().nodes()) {
            for (Reg value : body.get(writer.index).defs()) {
                int overwritten = schedule.interval()
                        + schedule.graph()
                                .nodes()
                                .select(node ->
                                        Wiring.overlaps(body.get(node.index).defs(), value))
                                .collectInt(schedule::cycle)
                                .min();
                boolean isForwarded =
                        writer.readers.stream().anyMatch(edge -> readAt(edge, schedule) == schedule.cycle(writer));
                MutableList<Node.Edge> late = Lists.mutable
                        .withAll(writer.out)
                        .select(edge -> edge.carriesValue()
                                && Wiring.overlaps(body.get(edge.to().index).uses(), value)
                                && !Wiring.overlaps(body.get(edge.to().index).defs(), value)
                                && readAt(edge, schedule) > overwritten - (isForwarded ? 1 : 0));
                if (late.notEmpty() && schedule.graph().rotation().rotates(value)) {
                    relays.add(new Relay(writer, value, late));
                }
            }
        }
        return new Relays(relays);
    }

    private static int readAt(Node.Edge edge, ModuloSchedule schedule) {
        return schedule.cycle(edge.to()) + edge.distance() * schedule.interval();
    }

    boolean dropHiddenBits(List<Op> body, Target target) {
        return all.anySatisfy(relay ->
                QfloatForms.givesHiddenBits(body.get(relay.writer().index).form(), target));
    }

    int slots() {
        return (int) all.sumOfInt(relay -> relay.value().units());
    }

    /** The body with a copy right after each writer. A reader that also needs another write of the pair is left alone. */
    Rotation applyTo(MachineFunction function, List<Op> body) {
        List<Op> changed = new ArrayList<>(body);
        List<List<Op>> added = Lists.mutable.withNValues(body.size(), ArrayList::new);
        List<Op> entry = new ArrayList<>();
        for (Relay relay : all) {
            Reg value = relay.value();
            Reg kept = function.newReg(value.type());
            added.get(relay.writer().index).add(Op.copy(kept, value));
            if (relay.late().anySatisfy(edge -> edge.distance() > 0)) {
                entry.add(Op.copy(kept, value));
            }
            for (Node.Edge edge : relay.late()) {
                int reader = edge.to().index;
                if (isSoleSource(body, relay.writer().index, reader, value)) {
                    changed.set(
                            reader,
                            changed.get(reader).renamed(read -> redirect(read, value, kept), written -> written));
                }
            }
        }
        List<Op> ops = new ArrayList<>();
        for (int index = 0; index < body.size(); index++) {
            ops.add(changed.get(index));
            ops.addAll(added.get(index));
        }
        return Rotation.none(function, ops).enteredBy(entry);
    }

    private static boolean isSoleSource(List<Op> body, int writer, int reader, Reg value) {
        for (int at = (writer + 1) % body.size(); at != reader; at = (at + 1) % body.size()) {
            if (Wiring.overlaps(body.get(at).defs(), value)) {
                return false;
            }
        }
        return true;
    }

    private static Reg redirect(Reg read, Reg value, Reg kept) {
        return read.equals(value)
                ? kept
                : read.units() == 1 && read.overlaps(value) ? kept.part(read.unit() % 2) : read;
    }
}
