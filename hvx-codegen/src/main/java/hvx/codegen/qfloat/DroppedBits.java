package hvx.codegen.qfloat;

import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpAccess;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.prepare.Refusals;
import hvx.codegen.select.Selected;
import hvx.core.api.InputException;
import hvx.core.ir.Instruction;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.isa.Property;
import hvx.core.isa.QfloatForms;
import hvx.core.pass.PassContext;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/**
 * From v79 on a qfloat has hidden bits, which a copy or a spill drops. This finds, in allocated code, one that is used
 * after that. What the program itself stores or permutes is left to {@link MovedQfloats}.
 */
public final class DroppedBits {
    private static final int REGISTERS = 32;

    /** The places that may hold a qfloat with its hidden bits, and those that may hold one without. */
    private record State(BitSet whole, BitSet damaged) {
        State() {
            this(new BitSet(), new BitSet());
        }

        /** Returns whether this grew. */
        boolean include(State other) {
            int before = whole.cardinality() + damaged.cardinality();
            whole.or(other.whole);
            damaged.or(other.damaged);
            return whole.cardinality() + damaged.cardinality() > before;
        }

        boolean holdsQfloat(int place) {
            return whole.get(place) || damaged.get(place);
        }

        void set(int place, boolean isWhole, boolean isDamaged) {
            whole.set(place, isWhole);
            damaged.set(place, isDamaged);
        }
    }

    /** Whether any argument or call's result may be a qfloat. Then only an instruction can show that it is one. */
    private final boolean suspectsIncoming;

    private final Map<OpAccess, Integer> spillPlaces = new HashMap<>();

    private DroppedBits(boolean suspectsIncoming) {
        this.suspectsIncoming = suspectsIncoming;
    }

    public static boolean areDropped(Selected allocated) {
        return readersOfLost(allocated).notEmpty();
    }

    /** Changes the IR of a function that drops them, which must then be selected again. */
    public static void convertDropped(Selected allocated, PassContext context) {
        ListIterable<Instruction> readers = readersOfLost(allocated);
        context.remark(readers.getFirst(), "this qfloat is converted where it is made, since " + loss(context));
        QfloatConversion.atSources(allocated.source(), context.target(), readers.toSet()::contains);
    }

    /** For a function that has then dropped others. */
    public static void convertAll(Selected allocated, PassContext context) {
        context.remark(
                readersOfLost(allocated).getFirst(),
                "each qfloat is converted where it is made, since " + loss(context));
        QfloatConversion.atSources(allocated.source(), context.target(), reader -> true);
    }

    /** Throws {@link InputException} if they are dropped. */
    public static void require(Selected allocated, PassContext context) {
        readersOfLost(allocated).getFirstOptional().ifPresent(reader -> {
            throw Refusals.at(reader, "cannot compile this: " + loss(context) + "; convert it to sf or hf first");
        });
    }

    private static String loss(PassContext context) {
        return "a copy or a spill would drop the hidden bits of a "
                + context.target().cpu() + " qfloat";
    }

    /** What reads such a value as qfloat, or hands it to another function. */
    private static MutableList<Instruction> readersOfLost(Selected allocated) {
        MachineFunction function = allocated.code();
        boolean hasAny = QfloatForms.hasHiddenBits(function.target().cpu())
                && function.blocks().anySatisfy(block -> block.ops()
                        .anySatisfy(op -> QfloatForms.usesQfloat(op.form()) || QfloatForms.setsHiddenBits(op.form())));
        if (!hasAny) {
            return Lists.mutable.empty();
        }
        return new DroppedBits(false)
                .search(function)
                .withAll(new DroppedBits(true).search(function))
                .collect(op -> Objects.requireNonNullElse(
                        op.origin(), allocated.source().entry().terminator()));
    }

    private MutableList<Op> search(MachineFunction function) {
        MutableList<Op> readers = Lists.mutable.empty();
        State start = new State();
        start.whole().set(0, REGISTERS, suspectsIncoming);
        Map<MachineBlock, State> entering = new HashMap<>(Map.of(function.entry(), start));
        Deque<MachineBlock> pending = new ArrayDeque<>(List.of(function.entry()));
        while (!pending.isEmpty()) {
            MachineBlock block = pending.remove();
            State state = new State();
            state.include(entering.computeIfAbsent(block, absent -> new State()));
            for (Op op : block.ops()) {
                if (readsDamaged(op, state)) {
                    readers.add(op);
                }
                apply(op, state);
            }
            for (MachineBlock next : block.successors()) {
                boolean isNew = !entering.containsKey(next);
                if (entering.computeIfAbsent(next, absent -> new State()).include(state) || isNew) {
                    pending.add(next);
                }
            }
        }
        return readers;
    }

    private boolean readsDamaged(Op op, State state) {
        for (Operand operand : op.form().arguments()) {
            Reg read = op.input(operand);
            if (read != null
                    && QfloatForms.seesHiddenBits(operand)
                    && places(List.of(read)).anySatisfy(state.damaged()::get)) {
                return true;
            }
        }
        return !suspectsIncoming && places(op.implicitUses()).anySatisfy(state.damaged()::get);
    }

    private void apply(Op op, State state) {
        Integer slot = spillPlace(op);
        ListIterable<Integer> written =
                slot != null && op.form().isStore() ? Lists.fixedSize.of(slot) : places(op.defs());
        ListIterable<Boolean> moved = sources(op, slot).collect(state::holdsQfloat);
        boolean isWhole = QfloatForms.setsHiddenBits(op.form()) || (suspectsIncoming && op.isCall());
        // Any other permute may have an undefined operand, so only a qfloat instruction can show that it mattered.
        boolean mixes = moved.isEmpty()
                && (op.form().is(HexagonOp.V6_vmux)
                        || (suspectsIncoming && op.form().has(Property.MOVES_BYTES)))
                && places(op.uses()).anySatisfy(state::holdsQfloat);
        boolean mayKeep = op.form().guard().isPresent();
        written.forEachWithIndex((place, index) -> state.set(
                place,
                isWhole || (mayKeep && state.whole().get(place)),
                mixes
                        || (moved.notEmpty() && moved.get(index))
                        || (mayKeep && state.damaged().get(place))));
    }

    /** For a copy, a spill or a reload, where each place that it writes is filled from. */
    private static ListIterable<Integer> sources(Op op, @Nullable Integer slot) {
        if (slot != null) {
            return op.form().isStore() ? places(op.uses()) : Lists.fixedSize.of(slot);
        }
        return op.form().is(HexagonOp.V6_vassign) || op.form().is(HexagonOp.V6_vcombine)
                ? places(op.form().arguments().stream().map(op::input).toList()).toReversed()
                : Lists.fixedSize.empty();
    }

    private @Nullable Integer spillPlace(Op op) {
        boolean movesVector = places(op.uses()).notEmpty() || places(op.defs()).notEmpty();
        return movesVector
                        && op.access() instanceof OpAccess.Private access
                        && access.slot().isSpill()
                ? spillPlaces.computeIfAbsent(access, absent -> REGISTERS + spillPlaces.size())
                : null;
    }

    /** The numbers of the vector registers among these, the low half of a pair first. */
    private static ListIterable<Integer> places(List<Reg> regs) {
        return Lists.immutable
                .withAll(regs)
                .select(reg -> reg.type().single() == RegClass.VECTOR && !reg.equals(Reg.GATHERED))
                .flatCollect(reg -> reg.units() == 1 ? List.of(reg.number()) : List.of(reg.number(), reg.number() + 1));
    }
}
