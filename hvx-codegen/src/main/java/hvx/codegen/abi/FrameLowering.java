package hvx.codegen.abi;

import static java.util.Objects.requireNonNull;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.FrameSlot;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpAccess;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.prepare.Refusals;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import java.util.BitSet;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.eclipse.collections.api.set.MutableSet;

/**
 * Gives an allocated function its frame: addresses for its slots, a prologue and epilogues. The frame is made only on
 * the paths that need it, so an early return or a fast path that keeps to caller-saved registers runs without one.
 */
public final class FrameLowering {
    private static final Form ALLOCATE = HexagonOp.allocframe.form();
    private static final Form DEALLOCATE = HexagonOp.deallocframe.form();

    private static final Form DEALLOCATE_AND_RETURN = HexagonOp.dealloc_return.form();

    private static final Reg LINK = Reg.physical(RegClass.PAIR, Reg.FP.number());

    private final MachineFunction function;
    private final FrameNeeds frame;
    private final FrameLayout layout;
    private final FrameSlot saveArea;

    private FrameLowering(MachineFunction function, FrameNeeds frame) {
        this.function = function;
        this.frame = frame;
        MutableObjectIntMap<FrameSlot> uses = ObjectIntMaps.mutable.empty();
        BitSet written = new BitSet();
        written.set(FrameNeeds.BASE.number() / 2, frame.isDynamic());
        for (Op op : function.blocks().flatCollect(MachineBlock::ops)) {
            SlotAddresses.slotOf(op).ifPresent(slot -> uses.addToValue(slot.slot(), 1));
            op.defs().stream()
                    .filter(reg -> Reg.isCalleeSaved(reg.unit()) && !isVariable(reg))
                    .forEach(reg -> written.set(reg.number() / 2));
        }
        MutableList<Reg> saved =
                Lists.mutable.fromStream(written.stream().mapToObj(pair -> Reg.physical(RegClass.PAIR, 2 * pair)));
        this.layout = new FrameLayout(frame, uses, saved);
        this.saveArea = function.newSlot(Long.BYTES * saved.size(), Long.BYTES, true);
        frame.settle(layout, saveArea);
    }

    public static void run(MachineFunction function, FrameNeeds frame) {
        if (!frame.isForgone()) {
            new FrameLowering(function, frame).lower();
            return;
        }
        function.blocks()
                .flatCollect(MachineBlock::ops)
                .detectOptional(Op::namesSlot)
                .ifPresent(op -> {
                    throw Refusals.at(
                            requireNonNull(function.analyses()).function(),
                            "cannot compile @" + function.name()
                                    + ": a 'naked' function has no frame to keep values in");
                });
    }

    private void lower() {
        MutableSet<MachineBlock> framed = FramedBlocks.of(function, frame);
        ListIterable<MachineBlock> blocks = function.blocks().toList();
        for (MachineBlock block : blocks) {
            boolean hasFrame = framed.contains(block);
            SlotAddresses.resolve(
                    block,
                    slot -> hasFrame ? layout.of(slot) : new FrameLayout.Place(Reg.SP, 0),
                    function.target().vectorBytes());
        }
        if (framed.contains(function.entry())) {
            function.entry().ops().addAll(0, prologue());
        }
        MutableMap<MachineBlock, MachineBlock> crossings = Maps.mutable.empty();
        for (MachineBlock block : blocks) {
            boolean hasFrame = framed.contains(block);
            for (MachineBlock target : block.successors()
                    .select(next -> framed.contains(next) != hasFrame)
                    .distinct()) {
                block.retarget(target, crossings.getIfAbsentPut(target, () -> crossingTo(target, hasFrame)));
            }
        }
        blocks.select(block -> framed.contains(block) && block.exit() == MachineBlock.Exit.LEAVE)
                .each(this::addEpilogue);
    }

    /** A block that makes or drops the frame on the way to the target, or that returns in the target's stead. */
    private MachineBlock crossingTo(MachineBlock target, boolean fromFrame) {
        MachineBlock crossing = function.newBlock();
        if (FramedBlocks.onlyLeaves(target)) {
            crossing.leave(target.terminator());
        } else {
            crossing.jump(target);
        }
        if (fromFrame) {
            addEpilogue(crossing);
        } else if (!FramedBlocks.onlyLeaves(target)) {
            prologue().each(crossing::add);
        }
        return crossing;
    }

    private MutableList<Op> prologue() {
        boolean fits = ALLOCATE.operands().get(1).accepts(layout.size());
        MutableList<Op> ops = Lists.mutable.of(Op.of(ALLOCATE, Reg.SP, Arg.imm(fits ? layout.size() : 0)));
        if (!fits) {
            ops.add(Op.of(Forms.ADD_IMMEDIATE, Reg.SP, Reg.SP, Arg.imm(-layout.size()))
                    .pinned());
        }
        if (layout.alignment() > Long.BYTES) {
            ops.add(Op.of(HexagonOp.A2_andir.form(), Reg.SP, Reg.SP, Arg.imm(-layout.alignment())));
        }
        layout.saved()
                .forEachWithIndex(
                        (pair, index) -> ops.add(saved(Op.store(Reg.FP, offset(pair, index), keptOf(pair)), index)));
        return frame.isDynamic() ? ops.with(Op.copy(FrameNeeds.BASE, Reg.SP)) : ops;
    }

    private void addEpilogue(MachineBlock block) {
        Op last = block.terminator();
        if (last.is(Forms.NOP)) {
            return;
        }
        layout.saved()
                .forEachWithIndex(
                        (pair, index) -> block.add(saved(Op.load(keptOf(pair), Reg.FP, offset(pair, index)), index)));
        List<Reg> kept = Lists.mutable.withAll(last.implicitUses()).withAll(layout.saved());
        if (last.isPlainReturn()) {
            block.leave(last.replacedBy(DEALLOCATE_AND_RETURN, LINK, Reg.FP).withImplicit(kept, List.of()));
        } else {
            block.add(Op.of(DEALLOCATE, LINK, Reg.FP)
                    .withImplicit(List.copyOf(layout.saved().toList()), List.of()));
        }
    }

    /** What is saved and restored of a pair. */
    private Reg keptOf(Reg pair) {
        return isVariable(pair.low()) ? pair.high() : isVariable(pair.high()) ? pair.low() : pair;
    }

    /** Whether it holds a global register variable, which keeps what the function writes to it. */
    private boolean isVariable(Reg reg) {
        return function.reserved().anySatisfy(reg::overlaps) && !(frame.isDynamic() && reg.equals(FrameNeeds.BASE));
    }

    private Op saved(Op access, int index) {
        return access.accessing(new OpAccess.Private(saveArea, Long.BYTES * index));
    }

    private Arg.Imm offset(Reg pair, int index) {
        return Arg.imm(-Long.BYTES * (index + 1) + (isVariable(pair.low()) ? Integer.BYTES : 0));
    }
}
