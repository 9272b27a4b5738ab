package hvx.codegen.modulo;

import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.packet.Bypasses;
import hvx.codegen.schedule.ScheduleNode;
import hvx.core.api.Target;
import hvx.core.ir.Shapes;
import hvx.core.isa.QfloatForms;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;

/**
 * Copies that keep values past the next iteration's writes, so that a loop with slots to spare need not be unrolled.
 * A schedule made with a ring of registers for each value shows which values need one, and for which readers.
 */
record LifetimeCopies(MutableList<Copy> all, IntList cycles) {
    /** A result of an op, and the edges to the readers that come too late for its own register, with the copies that each needs. */
    record Copy(ScheduleNode writer, Reg value, MutableList<ScheduleNode.Edge> late, IntList depths) {}

    /** The schedule's ops are those of the body, in order. */
    static LifetimeCopies neededBy(ModuloSchedule schedule, List<Op> body) {
        MutableList<Copy> copies = Lists.mutable.empty();
        for (ScheduleNode writer : schedule.graph().nodes()) {
            for (Reg value : body.get(writer.index()).defs()) {
                int overwritten = schedule.interval()
                        + schedule.graph()
                                .nodes()
                                .select(node ->
                                        Bypasses.overlaps(body.get(node.index()).defs(), value))
                                .collectInt(schedule::cycle)
                                .min();
                boolean isForwarded =
                        writer.readers().stream().anyMatch(edge -> readAt(edge, schedule) == schedule.cycle(writer));
                MutableList<ScheduleNode.Edge> late = Lists.mutable
                        .withAll(writer.out())
                        .select(edge -> edge.carriesValue()
                                && Bypasses.overlaps(body.get(edge.to().index()).uses(), value)
                                && !Bypasses.overlaps(
                                        body.get(edge.to().index()).defs(), value)
                                && readAt(edge, schedule) > overwritten - (isForwarded ? 1 : 0));
                if (late.notEmpty() && schedule.graph().rotation().rotates(value)) {
                    // Each copy leaves the next some cycles to choose from.
                    int span = schedule.interval() - schedule.interval() / 4;
                    copies.add(new Copy(
                            writer,
                            value,
                            late,
                            late.collectInt(edge -> 1
                                    + Math.max(
                                            0,
                                            Shapes.ceilingQuotient(readAt(edge, schedule) - overwritten, span) - 1))));
                }
            }
        }
        return new LifetimeCopies(copies, schedule.cycles());
    }

    private static int readAt(ScheduleNode.Edge edge, ModuloSchedule schedule) {
        return schedule.cycle(edge.to()) + edge.distance() * schedule.interval();
    }

    boolean dropHiddenBits(List<Op> body, Target target) {
        return all.anySatisfy(copy ->
                QfloatForms.givesHiddenBits(body.get(copy.writer().index()).form(), target));
    }

    int slots() {
        return (int) all.sumOfInt(copy -> copy.value().units() * copy.depths().max());
    }

    /** The body with a copy right after each writer. A reader that also needs another write of the pair is left alone. */
    RevisedBody applyTo(MachineFunction function, List<Op> body, IntPredicate isLiveIn) {
        List<Op> changed = new ArrayList<>(body);
        List<List<Op>> added = Lists.mutable.withNValues(body.size(), ArrayList::new);
        RevisedBody revised = new RevisedBody(List.of());
        for (Copy copy : all) {
            Reg value = copy.value();
            MutableList<Reg> kept = Lists.mutable
                    .of(value)
                    .withAll(Shapes.listOf(copy.depths().max(), depth -> function.newReg(value.type())));
            kept.drop(1)
                    .forEachWithIndex(
                            (reg, depth) -> added.get(copy.writer().index()).add(Op.copy(reg, kept.get(depth))));
            if (copy.late().anySatisfy(edge -> edge.distance() > 0)) {
                kept.drop(1).each(reg -> revised.entry().addAll(entering(reg, value, isLiveIn)));
            }
            copy.late().forEachWithIndex((edge, at) -> {
                int reader = edge.to().index();
                if (isSoleSource(body, copy.writer().index(), reader, value)) {
                    changed.set(
                            reader,
                            changed.get(reader)
                                    .renamed(
                                            read -> redirect(
                                                    read,
                                                    value,
                                                    kept.get(copy.depths().get(at))),
                                            written -> written));
                }
            });
        }
        for (int index = 0; index < body.size(); index++) {
            revised.keep(changed.get(index), cycles.get(index));
            added.get(index).forEach(revised::add);
        }
        return revised;
    }

    /** Of a pair, one half alone may have a value before the loop. */
    private static List<Op> entering(Reg kept, Reg value, IntPredicate isLiveIn) {
        return value.units() == 1
                ? List.of(Op.copy(kept, value))
                : Shapes.listOf(2, half -> half)
                        .select(half -> isLiveIn.test(value.part(half).unit()))
                        .collect(half -> Op.copy(kept.part(half), value.part(half)));
    }

    private static boolean isSoleSource(List<Op> body, int writer, int reader, Reg value) {
        for (int at = (writer + 1) % body.size(); at != reader; at = (at + 1) % body.size()) {
            if (Bypasses.overlaps(body.get(at).defs(), value)) {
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
