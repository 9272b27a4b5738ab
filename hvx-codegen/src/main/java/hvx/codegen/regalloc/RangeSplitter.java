package hvx.codegen.regalloc;

import hvx.codegen.mir.LoopNest;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.regalloc.Spiller.Piece;
import hvx.codegen.regalloc.Spiller.Reference;
import hvx.codegen.regalloc.Spiller.SplitScope;
import hvx.core.graph.Loop;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Cuts one spilled register into pieces. Between pieces, its home holds every part that is live. */
final class RangeSplitter {
    private static final int BOTH = 0b11;

    private final MachineFunction function;
    private final LiveRanges ranges;
    private final LoopNest nest;
    private final Edits edits;
    private final Reg spilled;
    private final SpillPlace home;
    private final SplitScope scope;
    private final MutableList<Piece> pieces = Lists.mutable.empty();
    /** Those of a piece that is cut again, which its own pieces replace. */
    private final MutableList<Reference> transfers = Lists.mutable.empty();

    RangeSplitter(MachineFunction function, LiveRanges ranges, Edits edits, Piece whole) {
        this.function = function;
        this.ranges = ranges;
        this.nest = ranges.nest();
        this.edits = edits;
        this.spilled = whole.reg();
        this.home = whole.home();
        this.scope = whole.scope();
    }

    MutableList<Piece> cut(MutableList<Reference> references) {
        Map<Loop<MachineBlock>, MutableList<Reference>> byLoop = new LinkedHashMap<>();
        MutableList<Reference> rest = Lists.mutable.empty();
        for (Reference reference : references) {
            Loop<MachineBlock> loop = nest.around(ranges.blockOf(reference.op()));
            if (home.isTransfer(ranges.ops().get(reference.op()))) {
                edits.remove(reference.op());
                transfers.add(reference);
            } else if (scope == SplitScope.LOOP
                    && loop != null
                    && loop.children().isEmpty()) {
                byLoop.computeIfAbsent(loop, key -> Lists.mutable.empty()).add(reference);
            } else {
                rest.add(reference);
            }
        }
        byLoop.forEach((loop, inside) -> {
            if (canKeepThrough(loop)) {
                keepThrough(loop, inside);
            } else {
                rest.addAll(inside);
            }
        });
        cutIntoRuns(rest.sortThisByInt(Reference::op));
        return pieces;
    }

    private boolean canKeepThrough(Loop<MachineBlock> loop) {
        return liveParts(loop.header()) != 0
                && loop.ownBlocks()
                        .noneSatisfy(block -> ranges.hasCall(ranges.firstOp(block), ranges.lastOp(block) + 1))
                && exits(loop)
                        .allSatisfy(
                                exit -> nest.flow().predecessors(exit).allSatisfy(from -> nest.contains(loop, from)));
    }

    private void keepThrough(Loop<MachineBlock> loop, MutableList<Reference> inside) {
        Reg piece = newPiece(inside, SplitScope.LOOP);
        int named = inside.injectIntoInt(0, (parts, reference) -> parts | reference.read() | reference.written());
        int written = inside.injectIntoInt(0, (parts, reference) -> parts | reference.written());
        for (MachineBlock entrance : loop.entrances()) {
            edits.loadBefore(ranges.lastOp(entrance), load(piece, named & liveParts(loop.header())));
        }
        for (MachineBlock exit : exits(loop)) {
            edits.storeBefore(ranges.firstOp(exit), transfer(piece, written & liveParts(exit), home::store));
        }
    }

    private MutableList<MachineBlock> exits(Loop<MachineBlock> loop) {
        return loop.ownBlocks()
                .flatCollect(MachineBlock::successors)
                .reject(block -> nest.contains(loop, block))
                .distinct();
    }

    private void cutIntoRuns(MutableList<Reference> references) {
        int start = 0;
        for (int end = 1; end <= references.size(); end++) {
            if (end == references.size() || !areClose(references.get(end - 1), references.get(end))) {
                if (end > start + 1 || !foldCopy(references.get(start))) {
                    keepThrough(references.subList(start, end));
                }
                start = end;
            }
        }
    }

    /** A copy from or to the spilled register becomes the load or the store. */
    private boolean foldCopy(Reference reference) {
        Op copy = edits.current(reference.op());
        if (!copy.isCopy()
                || !(home instanceof SpillPlace.Stack stack)
                || (reference.read() != 0 && reference.written() != 0)) {
            return false;
        }
        List<Op> transfer = reference.read() != 0
                ? stack.load(copy.defs().get(0), reference.read() >> 1)
                : stack.store(copy.uses().get(0), reference.written() >> 1);
        edits.change(reference.op(), op -> transfer.get(0));
        return true;
    }

    private boolean areClose(Reference earlier, Reference later) {
        return later.op() - earlier.op() <= scope.gap
                && ranges.blockOf(earlier.op()).equals(ranges.blockOf(later.op()))
                && !ranges.hasCall(earlier.op(), later.op());
    }

    private void keepThrough(MutableList<Reference> run) {
        Reg piece =
                newPiece(run, run.size() == 1 ? SplitScope.OP : scope == SplitScope.LOOP ? SplitScope.LONG_RUN : scope);
        int held = 0;
        for (Reference reference : run) {
            edits.loadBefore(reference.op(), load(piece, reference.read() & ~held));
            held |= home instanceof SpillPlace.Rematerialized ? BOTH : reference.read() | reference.written();
        }
        // The home outlives a piece, so what was stored within the run is still wanted, though the piece is dead after
        // it.
        int wanted = transfers
                .select(each -> each.op() > run.getFirst().op()
                        && each.op() < run.getLast().op())
                .injectIntoInt(partsLiveAfter(run.getLast().op()), (parts, each) -> parts | each.read());
        int stored = 0;
        for (Reference reference : run.asReversed()) {
            int needed = reference.written() & ~stored & wanted;
            if (needed != 0 && !ranges.ops().get(reference.op()).isUndefined()) {
                edits.storeBefore(reference.op() + 1, transfer(piece, needed, home::store));
            } else if (needed != 0 && home instanceof SpillPlace.Holder holder) {
                edits.storeBefore(reference.op() + 1, List.of(Op.undefined(holder.holder())));
            }
            stored |= reference.written();
        }
    }

    /** Renames the references. Those that keep to one half of a pair get a single register. */
    private Reg newPiece(MutableList<Reference> references, SplitScope pieceScope) {
        int named = references.injectIntoInt(0, (parts, reference) -> parts | reference.read() | reference.written());
        boolean isHalf = spilled.units() == 2 && named != BOTH && home instanceof SpillPlace.Stack;
        Reg piece = function.newReg(isHalf ? spilled.type().single() : spilled.type());
        pieces.add(new Piece(piece, isHalf ? ((SpillPlace.Stack) home).of(named >> 1) : home, pieceScope));
        for (Reference reference : references) {
            edits.change(
                    reference.op(),
                    op -> op.renamed(reg -> reg.id() != spilled.id()
                            ? reg
                            : reg.type() == piece.type() ? piece : piece.part(reg.unit() % 2)));
        }
        return piece;
    }

    private List<Op> load(Reg piece, int parts) {
        return transfer(piece, parts != 0 && home instanceof SpillPlace.Rematerialized ? BOTH : parts, home::load);
    }

    private List<Op> transfer(Reg piece, int parts, BiFunction<Reg, Integer, List<Op>> move) {
        if (parts == BOTH && (spilled.units() == 1 || home.movesWhole(piece.type()))) {
            return move.apply(piece, 0);
        }
        MutableList<Op> code = Lists.mutable.empty();
        for (int part = 0; part < spilled.units(); part++) {
            if ((parts >> part & 1) != 0) {
                code.addAll(move.apply(piece.part(part), part));
            }
        }
        return code;
    }

    private int liveParts(MachineBlock block) {
        return parts(unit -> ranges.liveness().isLiveIn(block, unit));
    }

    private int partsLiveAfter(int op) {
        return parts(unit -> ranges.isLiveAt(unit, 2 * op + 2));
    }

    private int parts(IntPredicate holds) {
        return (holds.test(spilled.unit()) ? 1 : 0) | (spilled.units() == 2 && holds.test(spilled.unit() + 1) ? 2 : 0);
    }
}
