package hvx.codegen.modulo;

import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.jspecify.annotations.Nullable;

/**
 * The body of a one-block loop, with its values passed round a ring of registers, one for each copy of an unrolled
 * kernel (modulo variable expansion: Lam, PLDI 1988). A value can then outlive an iteration, and the copies that carry
 * it to the next are dropped: their readers look one register back instead.
 */
final class Rotation {
    /** A register, as it was some iterations ago. */
    private record Past(Reg reg, int age) {}

    private record Write(int op, Reg reg) {}

    private final MachineFunction function;
    private final List<Op> original;
    private final int copies;
    private final IntPredicate isLiveIn;
    private final MutableIntObjectMap<MutableList<Write>> writes = IntObjectMaps.mutable.empty();
    private final MutableIntObjectMap<List<Reg>> rings = IntObjectMaps.mutable.empty();
    private final MutableIntObjectMap<Past> repeats = IntObjectMaps.mutable.empty();
    private final MutableList<Reg> rotating = Lists.mutable.empty();
    private final List<List<Op>> versions = new ArrayList<>();
    private List<Op> entry = List.of();
    private boolean isSound = true;

    private Rotation(MachineFunction function, List<Op> body, int copies, IntPredicate isLiveIn, boolean dropsCopies) {
        this.function = function;
        this.original = body;
        this.copies = copies;
        this.isLiveIn = isLiveIn;
        if (copies > 1) {
            findRings();
        }
        if (dropsCopies) {
            findRepeats();
        }
        for (int iteration = 0; iteration < copies; iteration++) {
            versions.add(copies == 1 ? body : rename(iteration));
        }
    }

    /** The body as it is. */
    static Rotation none(MachineFunction function, List<Op> body) {
        return new Rotation(function, body, 1, unit -> false, false);
    }

    /** So many registers for each value, and every op kept. */
    static Rotation roomy(MachineFunction function, List<Op> body, int registers, IntPredicate isLiveIn) {
        return new Rotation(function, body, registers, isLiveIn, false);
    }

    /** Sets the ops that must run before a body that does not rotate. */
    Rotation enteredBy(List<Op> ops) {
        entry = ops;
        return this;
    }

    boolean rotates(Reg reg) {
        return rings.containsKey(reg.id());
    }

    /** Null if some value is needed for longer than so many registers can keep it. */
    static @Nullable Rotation of(MachineFunction function, List<Op> body, int copies, IntPredicate isLiveIn) {
        Rotation rotation = new Rotation(function, body, copies, isLiveIn, true);
        Set<Past> seeded = new HashSet<>();
        for (Reg reg : rotation.rotating) {
            // Its last value must still be in the ring after the loop, and its first needs a place of its own there.
            Past past = rotation.resolve(reg, 1);
            rotation.isSound &= past.age() <= copies && (!isLiveIn.test(reg.unit()) || seeded.add(past));
        }
        return rotation.isSound ? rotation : null;
    }

    int copies() {
        return copies;
    }

    /** The ops of an iteration; the first is 0. */
    List<Op> body(int iteration) {
        return versions.get(Math.floorMod(iteration, copies));
    }

    /** Fills the rings with what the first iterations read from before the loop. */
    List<Op> entry() {
        return copies == 1
                ? entry
                : rotating.select(reg -> isLiveIn.test(reg.unit()))
                        .collect(reg -> Op.copy(name(resolve(reg, 1), 0), reg));
    }

    /** Gives the old registers the values that are needed after the last iteration. */
    List<Op> exit(int lastIteration, IntPredicate isNeeded) {
        return rotating.select(reg -> isNeeded.test(reg.unit()))
                .collect(reg -> Op.copy(reg, name(resolve(reg, 0), lastIteration)));
    }

    /** A register rotates if each iteration makes its value afresh; an accumulator does not. */
    private void findRings() {
        MutableList<Reg> written = Lists.mutable.empty();
        for (int index = 0; index < original.size(); index++) {
            for (Reg def : original.get(index).defs()) {
                writes.getIfAbsentPut(def.id(), Lists.mutable::empty).add(new Write(index, def));
                written.add(function.reg(def.id()));
            }
        }
        for (Reg reg : written.distinct()) {
            MutableList<Write> own = writes.get(reg.id());
            boolean isCarried =
                    isLiveIn.test(reg.unit()) || isLiveIn.test(reg.high().unit());
            boolean isFresh = own.size() == 1
                    && own.getOnly().reg().equals(reg)
                    && original.get(own.getOnly().op()).uses().stream().noneMatch(reg::overlaps);
            if (reg.type() != RegClass.MODIFIER && (!isCarried || isFresh)) {
                rings.put(reg.id(), Lists.mutable.withNValues(copies, () -> function.newReg(reg.type())));
                rotating.addAll(reg.units() == 1 ? List.of(reg) : List.of(reg.low(), reg.high()));
            }
        }
    }

    private void findRepeats() {
        for (int index = 0; index < original.size(); index++) {
            Op op = original.get(index);
            if (op.isCopy()) {
                Reg to = op.defs().get(0);
                Reg from = op.uses().get(0);
                int at = index;
                if (rings.containsKey(to.id())
                        && rings.containsKey(from.id())
                        && to.equals(function.reg(to.id()))
                        && writes.get(to.id()).size() == 1
                        && !resolve(from, 0).reg().equals(to)
                        && (ageAt(from, index) == 1 || writesOf(from).allSatisfy(write -> write.op() < at))) {
                    repeats.put(to.unit(), new Past(from, ageAt(from, index)));
                }
            }
        }
    }

    private List<Op> rename(int iteration) {
        List<Op> renamed = new ArrayList<>();
        for (int index = 0; index < original.size(); index++) {
            Op op = original.get(index);
            int at = index;
            if (!op.isCopy() || !repeats.containsKey(op.defs().get(0).unit())) {
                renamed.add(op.renamed(reg -> read(reg, at, iteration), reg -> name(new Past(reg, 0), iteration)));
            }
        }
        return renamed;
    }

    private Reg read(Reg reg, int op, int iteration) {
        if (!rings.containsKey(reg.id())) {
            return reg;
        }
        Past past = resolve(reg, ageAt(reg, op));
        isSound &= past.age() < copies || (past.age() == copies && ageAt(past.reg(), op) == 1);
        return name(past, iteration);
    }

    /** 1 if the op reads what the iteration before left in the register. */
    private int ageAt(Reg reg, int op) {
        return writesOf(reg).anySatisfy(write -> write.op() < op) ? 0 : 1;
    }

    private MutableList<Write> writesOf(Reg reg) {
        return writes.get(reg.id()).select(write -> write.reg().overlaps(reg));
    }

    private Past resolve(Reg reg, int age) {
        Past source = repeats.get(reg.unit());
        return source == null ? new Past(reg, age) : resolve(source.reg(), age + source.age());
    }

    private Reg name(Past past, int iteration) {
        Reg reg = past.reg();
        List<Reg> ring = rings.get(reg.id());
        return ring == null
                ? reg
                : new Reg(
                        reg.type(),
                        ring.get(Math.floorMod(iteration - past.age(), copies)).unit() + reg.unit() % 2);
    }
}
