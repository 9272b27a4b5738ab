package hvx.codegen.regalloc;

import hvx.codegen.mir.Effect;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;

/**
 * Gives each register that found no room a {@link Home}, and cuts its range into pieces that are filled from there. A
 * piece that finds no room either is cut finer, down to a single op.
 */
final class Spiller {
    /** How long the pieces of a range are, from the longest to the shortest. */
    enum Grain {
        /** An inner loop, or else as the next. */
        LOOP(32),
        LONG_RUN(32),
        SHORT_RUN(6),
        OP(0);

        /** The most ops between two references of a piece within a block. */
        final int gap;

        Grain(int gap) {
            this.gap = gap;
        }

        Grain finer() {
            return this == LOOP ? LONG_RUN : this == LONG_RUN ? SHORT_RUN : OP;
        }
    }

    /** An op that names the register, with a bit for each part that it reads and that it writes. */
    record Reference(int op, int read, int written) {}

    record Piece(Reg reg, Home home, Grain grain) {}

    private final MachineFunction function;
    private final MutableIntObjectMap<Piece> pieces = IntObjectMaps.mutable.empty();

    Spiller(MachineFunction function) {
        this.function = function;
    }

    boolean canSpill(Reg reg) {
        Piece piece = pieces.get(reg.id());
        return piece == null || piece.grain() != Grain.OP;
    }

    void spill(MutableList<Candidate> candidates, LiveRanges ranges, Grain coarsest) {
        MutableIntObjectMap<MutableList<Reference>> references = IntObjectMaps.mutable.empty();
        candidates.each(candidate -> references.put(candidate.reg.id(), Lists.mutable.empty()));
        ranges.ops().forEachWithIndex((op, number) -> {
            note(op.uses(), number, false, references);
            note(op.defs(), number, true, references);
        });
        Edits edits = new Edits(ranges);
        for (Candidate candidate : candidates) {
            if (!candidate.canSpill()) {
                throw new IllegalStateException("no register for " + candidate.reg + " in " + function.name());
            }
            MutableList<Reference> own = references.get(candidate.reg.id());
            Piece whole = describe(candidate, own, ranges, coarsest);
            for (Piece piece : new Cutter(function, ranges, edits, whole).cut(own)) {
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

    private Piece describe(Candidate candidate, MutableList<Reference> references, LiveRanges ranges, Grain coarsest) {
        Reg reg = candidate.reg;
        Piece earlier = pieces.get(reg.id());
        Grain grain = earlier == null || earlier.grain().compareTo(coarsest) < 0
                ? coarsest
                : earlier.grain().finer();
        if (earlier != null && earlier.home().isLasting()) {
            return new Piece(reg, earlier.home(), grain);
        }
        MutableList<Op> defs = references
                .select(reference -> reference.written() != 0)
                .collect(reference -> ranges.ops().get(reference.op()));
        if (defs.size() == 1 && isRecipe(defs.getOnly(), reg)) {
            return new Piece(reg, new Home.Recipe(defs.getOnly()), grain);
        }
        return switch (reg.type()) {
            case PREDICATE, MODIFIER -> new Piece(reg, holder(RegClass.SCALAR), Grain.OP);
            case VECTOR_PREDICATE -> new Piece(reg, holder(RegClass.VECTOR), Grain.OP);
            default -> {
                boolean wantsLowNumber = earlier == null && candidate.isRestricted && reg.units() == 1;
                yield new Piece(reg, wantsLowNumber ? holder(RegClass.SCALAR) : slotFor(reg), grain);
            }
        };
    }

    private static boolean isRecipe(Op op, Reg reg) {
        return op.defs().equals(List.of(reg)) && op.uses().isEmpty() && Effect.of(op) == Effect.NONE;
    }

    private Home holder(RegClass type) {
        return new Home.Holder(function.newReg(type), function);
    }

    private Home slotFor(Reg reg) {
        boolean isScalar = reg.type().single() == RegClass.SCALAR;
        int partBytes = isScalar ? Integer.BYTES : function.target().vectorBytes();
        int bytes = partBytes * reg.units();
        return new Home.Stack(function.newSlot(bytes, isScalar ? bytes : partBytes, true), 0, partBytes);
    }
}
