package hvx.codegen.modulo;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.FrameSlot;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpAccess;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.core.ir.Shapes;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.jspecify.annotations.Nullable;

/** Frees registers in a loop: some vectors that it only reads wait in the frame, and are loaded where they are used. */
final class Reloads {
    /** One pointer reaches so many vectors, half of them below it. */
    private static final int REACH = 16;

    /** Uses within so many cycles share a load. */
    private static final int NEAR = 10;

    private Reloads() {}

    /** Takes the vectors with the fewest uses. Null if the loop has none. */
    static @Nullable RevisedBody of(ModuloSchedule schedule, int wanted, MachineFunction function) {
        MutableList<Op> body = Lists.mutable.withAll(schedule.graph().rotation().body(0));
        ListIterable<Reg> uses =
                body.flatCollect(op -> Lists.mutable.withAll(op.uses()).distinct());
        IntSet pinned = body.flatCollect(Op::defs)
                .withAll(uses.select(use -> use.units() > 1))
                .collectInt(Reg::id)
                .toSet();
        ListIterable<Reg> chosen = uses.select(
                        use -> use.type() == RegClass.VECTOR && use.isVirtual() && !pinned.contains(use.id()))
                .distinct()
                .toSortedListBy(uses.toBag()::occurrencesOf)
                .take(Math.min(wanted, REACH));
        if (chosen.isEmpty()) {
            return null;
        }
        int size = function.target().vectorBytes();
        FrameSlot slot = function.newSlot(chosen.size() * size, size, true);
        Reg middle = function.newReg(RegClass.SCALAR);
        int below = Math.max(0, chosen.size() - REACH / 2);
        RevisedBody revised = new RevisedBody(schedule.graph().rotation().entry());
        revised.entry().add(Op.of(Forms.ADD_IMMEDIATE, middle, Reg.SP, new Arg.Slot(slot, below * size)));
        chosen.forEachWithIndex((vector, at) -> revised.entry()
                .add(Op.store(middle, Arg.imm(at - below), vector).accessing(new OpAccess.Private(slot, at * size))));
        IntList cycles = schedule.cycles();
        List<List<Op>> loads = Lists.mutable.withNValues(body.size(), ArrayList::new);
        chosen.forEachWithIndex((vector, at) -> {
            MutableList<Integer> readers = Shapes.listOf(body.size(), index -> index)
                    .select(index -> body.get(index).uses().contains(vector))
                    .sortThisByInt(cycles::get);
            while (readers.notEmpty()) {
                int start = cycles.get(readers.getFirst());
                MutableList<Integer> near = readers.takeWhile(index -> cycles.get(index) < start + NEAR);
                Reg loaded = function.newReg(RegClass.VECTOR);
                loads.get(near.min())
                        .add(Op.load(loaded, middle, Arg.imm(at - below))
                                .accessing(new OpAccess.Private(slot, at * size)));
                near.each(index -> body.set(
                        index,
                        body.get(index).renamed(read -> read.equals(vector) ? loaded : read, written -> written)));
                readers = readers.drop(near.size());
            }
        });
        body.forEachWithIndex((op, index) -> {
            loads.get(index).forEach(revised::add);
            revised.keep(op, cycles.get(index));
        });
        return revised;
    }
}
