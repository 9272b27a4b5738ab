package hvx.codegen.debug;

import hvx.codegen.mir.FrameSlot;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpAccess;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.Variant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.eclipse.collections.api.block.procedure.primitive.ObjectIntProcedure;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.LongSets;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.eclipse.collections.api.set.primitive.LongSet;
import org.eclipse.collections.api.set.primitive.MutableLongSet;

/**
 * Which register or slot holds which {@linkplain ValueNames name} before each packet. An op's result has its name
 * until it is overwritten, and moves and spills pass it on. An op's input has had its name since it was last written,
 * which finds the phis whose copies are gone.
 */
final class Holdings {
    /** A single register, or as many bytes of a slot. */
    sealed interface Holder {
        record InRegister(Reg reg) implements Holder {}

        record InSlot(FrameSlot slot, int offset) implements Holder {}
    }

    private final PacketFlow flow;
    private final ValueNames names;
    private final IntSet wanted;
    private final int vectorBytes;

    /** By their numbers, in which a fact holds its place. */
    private final MutableList<Holder> holders = Lists.mutable.empty();

    private final MutableObjectIntMap<Holder> numbers = ObjectIntMaps.mutable.empty();

    /** For each packet, what its own and later inputs show. A fact is a name in its high half, and a holder. */
    private final List<LongSet> shownByInputs = new ArrayList<>();

    private final List<LongList> before;

    /** Follows only the wanted names. */
    Holdings(PacketFlow flow, ValueNames names, IntSet wanted) {
        this.flow = flow;
        this.names = names;
        this.wanted = wanted;
        this.vectorBytes = names.selected().code().target().vectorBytes();
        traceInputs();
        MutableLongSet atEntry = LongSets.mutable.empty();
        for (Op op : names.arrivals()) {
            forEachMove(op, (to, from) -> add(atEntry, names.of(((Holder.InRegister) to).reg), from));
        }
        List<LongSet> flowing = flow.solve(atEntry, this::after, (one, other) -> one.select(other::contains));
        this.before = IntStream.range(0, flow.size())
                .<LongList>mapToObj(packet ->
                        flowing.get(packet).union(shownByInputs.get(packet)).toSortedList())
                .toList();
    }

    /** Of several, one that a call would leave alone. */
    Optional<Holder> find(int name, int packet) {
        LongList facts = before.get(packet);
        int found = facts.binarySearch((long) name << Integer.SIZE);
        Holder best = null;
        for (int at = found < 0 ? ~found : found; at < facts.size() && facts.get(at) >> Integer.SIZE == name; at++) {
            Holder holder = holders.get((int) facts.get(at));
            best = best == null || (isClobberedByCalls(best) && !isClobberedByCalls(holder)) ? holder : best;
        }
        return Optional.ofNullable(best);
    }

    static boolean isMove(Op op) {
        return op.isCopy() || op.isCombine();
    }

    /** The single register from which a move takes a part of its result. */
    static Reg source(Op move, int part) {
        return move.uses().get(move.isCombine() ? 1 - part : 0);
    }

    private void traceInputs() {
        MutableLongSet facts = LongSets.mutable.empty();
        for (int packet = flow.size() - 1; packet >= 0; packet--) {
            List<Op> ops = flow.ops(packet);
            MutableLongSet known = flow.startsBlock(packet + 1) ? LongSets.mutable.empty() : surviving(facts, ops);
            for (Op op : ops) {
                forEachName(op, false, (reg, name) -> {
                    // It might read the new value.
                    if (writer(ops, op, reg).isEmpty()) {
                        add(known, name, new Holder.InRegister(reg));
                    }
                });
            }
            shownByInputs.add(known);
            facts = known;
        }
        Collections.reverse(shownByInputs);
    }

    private LongSet after(LongSet arriving, int packet) {
        List<Op> ops = flow.ops(packet);
        LongSet earlier = arriving.union(shownByInputs.get(packet));
        MutableLongSet facts = surviving(earlier, ops);
        boolean calls = ops.stream().anyMatch(Op::isCall);
        MutableLongSet made = LongSets.mutable.empty();
        for (Op op : ops) {
            if (!op.form().is(Variant.TEMPORARY)) {
                forEachName(op, true, (reg, name) -> add(op.isCall() ? facts : made, name, new Holder.InRegister(reg)));
            }
        }
        for (Op op : ops) {
            forEachMove(op, (to, from) -> {
                boolean isNew = op.form().is(Variant.NEW_VALUE);
                int source = numberOf(from);
                if (isNew
                        || !(from instanceof Holder.InRegister read)
                        || writer(ops, op, read.reg).filter(Holdings::forwards).isEmpty()) {
                    (isNew ? made : earlier)
                            .select(fact -> (int) fact == source)
                            .each(fact -> add(made, (int) (fact >> Integer.SIZE), to));
                }
            });
        }
        return facts.withAll(made.reject(fact -> calls && isClobberedByCalls(holders.get((int) fact))));
    }

    private static boolean forwards(Op op) {
        return op.form().is(Variant.CURRENT) || op.form().is(Variant.TEMPORARY);
    }

    private static Optional<Op> writer(List<Op> ops, Op reader, Reg reg) {
        return ops.stream()
                .filter(op ->
                        !op.equals(reader) && !op.isCall() && op.defs().stream().anyMatch(reg::overlaps))
                .findFirst();
    }

    /** The facts whose holders the packet does not write. */
    private MutableLongSet surviving(LongSet facts, List<Op> ops) {
        BitSet written = new BitSet();
        for (Op op : ops) {
            op.defs().forEach(reg -> IntStream.range(0, reg.units())
                    .forEach(part -> written.set(numberOf(new Holder.InRegister(reg.part(part))))));
            forEachMove(op, (to, from) -> written.set(numberOf(to)));
        }
        boolean calls = ops.stream().anyMatch(Op::isCall);
        return facts.reject(
                fact -> written.get((int) fact) || (calls && isClobberedByCalls(holders.get((int) fact))),
                LongSets.mutable.empty());
    }

    private static boolean isClobberedByCalls(Holder holder) {
        return holder instanceof Holder.InRegister in && !Reg.isCalleeSaved(in.reg.unit());
    }

    /** Gives each holder that a copy, a spill or a reload writes, and the one that it reads. */
    private void forEachMove(Op op, BiConsumer<Holder, Holder> action) {
        if (isMove(op)) {
            Reg to = op.defs().get(0);
            for (int part = 0; part < to.units(); part++) {
                action.accept(new Holder.InRegister(to.part(part)), new Holder.InRegister(source(op, part)));
            }
        } else if (op.access() instanceof OpAccess.Private access
                && !names.selected().frame().isSaveArea(access.slot())
                && op.form().guard().isEmpty()
                && op.arg(op.form().memory().orElseThrow().value()) instanceof Reg reg) {
            for (int part = 0; part < reg.units(); part++) {
                int bytes = reg.type().single() == RegClass.VECTOR ? vectorBytes : Integer.BYTES;
                Holder slot = new Holder.InSlot(access.slot(), access.offset() + part * bytes);
                Holder register = new Holder.InRegister(reg.part(part));
                action.accept(op.form().isStore() ? slot : register, op.form().isStore() ? register : slot);
            }
        }
    }

    /** Gives each single register that the op writes, or else reads, and the name that it had in SSA form. */
    private void forEachName(Op op, boolean written, ObjectIntProcedure<Reg> action) {
        Op original = op.original();
        if (original == null || !op.form().is(original.form().op())) {
            return;
        }
        List<Reg> now = written ? op.defs() : op.uses();
        List<Reg> then = written ? original.defs() : original.uses();
        for (int index = 0; index < now.size() && now.size() == then.size(); index++) {
            Reg reg = now.get(index);
            for (int part = 0; part < reg.units() && (written || !isMovedBase(reg, op, original)); part++) {
                action.value(reg.part(part), names.of(then.get(index).part(part)));
            }
        }
    }

    /** The scheduler may move an access past the increment of its base, and change its offset to suit. */
    private static boolean isMovedBase(Reg reg, Op op, Op original) {
        MemoryAccess.Address address =
                op.form().memory().map(MemoryAccess::address).orElse(null);
        return address != null
                && address.base() != null
                && address.offset() != null
                && reg.equals(op.input(address.base()))
                && !op.arg(address.offset()).equals(original.arg(address.offset()));
    }

    private void add(MutableLongSet facts, int name, Holder holder) {
        if (wanted.contains(name)) {
            facts.add((long) name << Integer.SIZE | numberOf(holder));
        }
    }

    private int numberOf(Holder holder) {
        return numbers.getIfAbsentPut(holder, () -> holders.with(holder).size() - 1);
    }
}
