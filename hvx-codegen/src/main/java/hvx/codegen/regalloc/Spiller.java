package hvx.codegen.regalloc;

import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpEffect;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;

/**
 * Gives each register that found no room a {@link SpillPlace}, and cuts its range into pieces that are filled from there. A
 * piece that finds no room either is cut finer, down to a single op.
 */
final class Spiller {
    /** How long the pieces of a range are, from the longest to the shortest. */
    enum SplitScope {
        /** An inner loop, or else as the next. */
        LOOP(32),
        LONG_RUN(32),
        SHORT_RUN(6),
        OP(0);

        /** The most ops between two references of a piece within a block. */
        final int gap;

        SplitScope(int gap) {
            this.gap = gap;
        }

        SplitScope finer() {
            return this == LOOP ? LONG_RUN : this == LONG_RUN ? SHORT_RUN : OP;
        }
    }

    /** An op that names the register, with a bit for each part that it reads and that it writes. */
    record Reference(int op, int read, int written) {}

    record Piece(Reg reg, SpillPlace home, SplitScope scope) {}

    private final MachineFunction function;
    private final MutableIntObjectMap<Piece> pieces = IntObjectMaps.mutable.empty();

    Spiller(MachineFunction function) {
        this.function = function;
    }

    boolean canSpill(Reg reg) {
        Piece piece = pieces.get(reg.id());
        return piece == null || piece.scope() != SplitScope.OP;
    }

    void spill(MutableList<AllocationCandidate> candidates, LiveRanges ranges, SplitScope coarsest) {
        MutableIntObjectMap<MutableList<Reference>> references = IntObjectMaps.mutable.empty();
        candidates.each(candidate -> references.put(candidate.reg.id(), Lists.mutable.empty()));
        ranges.ops().forEachWithIndex((op, number) -> {
            note(op.uses(), number, false, references);
            note(op.defs(), number, true, references);
        });
        Edits edits = new Edits(ranges);
        for (AllocationCandidate candidate : candidates) {
            if (!candidate.canSpill()) {
                throw new IllegalStateException("no register for " + candidate.reg + " in " + function.name());
            }
            MutableList<Reference> own = references.get(candidate.reg.id());
            Piece whole = describe(candidate, own, ranges, coarsest);
            for (Piece piece : new RangeSplitter(function, ranges, edits, whole).cut(own)) {
                pieces.put(piece.reg().id(), piece);
            }
        }
        edits.apply();
    }

    private static void note(
            List<Reg> regs, int number, boolean writes, MutableIntObjectMap<MutableList<Reference>> references) {
        for (Reg reg : regs) {
            MutableList<Reference> list = references.get(reg.id());
            if (list != null) {
                int parts = reg.units() == 2 ? 0b11 : 1 << reg.unit() % 2;
                Reference known = list.notEmpty() && list.getLast().op() == number
                        ? list.remove(list.size() - 1)
                        : new Reference(number, 0, 0);
                list.add(new Reference(
                        number, known.read() | (writes ? 0 : parts), known.written() | (writes ? parts : 0)));
            }
        }
    }

    private Piece describe(
            AllocationCandidate candidate, MutableList<Reference> references, LiveRanges ranges, SplitScope coarsest) {
        Reg reg = candidate.reg;
        Piece earlier = pieces.get(reg.id());
        SplitScope scope = earlier == null || earlier.scope().compareTo(coarsest) < 0
                ? coarsest
                : earlier.scope().finer();
        if (earlier != null && earlier.home().isLasting()) {
            return new Piece(reg, earlier.home(), scope);
        }
        MutableList<Op> defs = references
                .select(reference -> reference.written() != 0)
                .collect(reference -> ranges.ops().get(reference.op()));
        if (defs.size() == 1 && isRecipe(defs.getOnly(), reg)) {
            return new Piece(reg, new SpillPlace.Rematerialized(defs.getOnly()), scope);
        }
        return switch (reg.type()) {
            case PREDICATE, MODIFIER -> new Piece(reg, holder(RegClass.SCALAR), SplitScope.OP);
            case VECTOR_PREDICATE -> new Piece(reg, holder(RegClass.VECTOR), SplitScope.OP);
            default -> {
                boolean wantsLowNumber = earlier == null && candidate.isRestricted && reg.units() == 1;
                yield new Piece(reg, wantsLowNumber ? holder(RegClass.SCALAR) : slotFor(reg), scope);
            }
        };
    }

    private static boolean isRecipe(Op op, Reg reg) {
        return op.defs().equals(List.of(reg)) && op.uses().isEmpty() && OpEffect.of(op) == OpEffect.NONE;
    }

    private SpillPlace holder(RegClass type) {
        return new SpillPlace.Holder(function.newReg(type), function);
    }

    private SpillPlace slotFor(Reg reg) {
        boolean isScalar = reg.type().single() == RegClass.SCALAR;
        int partBytes = isScalar ? Integer.BYTES : function.target().vectorBytes();
        int bytes = partBytes * reg.units();
        return new SpillPlace.Stack(function.newSlot(bytes, isScalar ? bytes : partBytes, true), 0, partBytes);
    }
}
