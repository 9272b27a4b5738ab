package hvx.codegen.layout;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Bundle;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.InlineText;
import hvx.codegen.mir.Liveness;
import hvx.codegen.mir.LoopNest;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.PackedBlock;
import hvx.codegen.modulo.LoopRemarks;
import hvx.codegen.schedule.ListScheduler.Issue;
import hvx.codegen.schedule.LoopTiming;
import hvx.codegen.schedule.MachineModel;
import hvx.codegen.schedule.RegionScheduler;
import hvx.codegen.schedule.ScheduleRegion;
import hvx.core.isa.Operand;
import hvx.core.packet.PacketInstruction;
import hvx.core.packet.SlotAssignment;
import hvx.core.pass.PassContext;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Lays out an allocated function and puts its ops in their final packets. Branches that fall short get extenders. */
public final class Packetizer {
    private final MachineModel model;
    private final MutableList<Superblock> superblocks;
    private final MutableList<PackedBlock> packed;
    private final int[] stalls;

    private Packetizer(MachineModel model, LoopNest nest) {
        this.model = model;
        MachineFunction function = model.function();
        this.stalls = new int[function.blockIdLimit()];
        this.superblocks = Superblock.of(BlockOrder.of(function, nest), nest, new Liveness(function, nest.flow()));
        this.packed = superblocks.collect(this::pack);
    }

    public static void run(MachineModel model, PassContext context) {
        LoopNest nest = new LoopNest(model.function());
        Packetizer packetizer = new Packetizer(model, nest);
        boolean grew = true;
        while (grew) {
            grew = packetizer.lengthenBranches();
        }
        int[] packets = new int[packetizer.stalls.length];
        packetizer.packed.each(
                block -> packets[block.label().id()] = block.bundles().size());
        LoopRemarks.report(nest, block -> packets[block.id()], block -> packetizer.stalls[block.id()], context);
        model.function().setPackets(packetizer.packed);
    }

    private PackedBlock pack(Superblock superblock) {
        ScheduleRegion region = superblock.region();
        MutableList<Bundle> bundles = Lists.mutable.empty();
        if (!region.ops().isEmpty()) {
            RegionScheduler scheduler = new RegionScheduler(region, model, null);
            List<Issue> issues = superblock.isLoop() ? scheduler.bestForLoop() : scheduler.best();
            if (superblock.isLoop()) {
                stalls[superblock.label().id()] = new LoopTiming(model.bypasses()).cycles(issues) - issues.size();
            }
            for (Issue issue : new BranchPeepholes(model.former(), region).apply(issues)) {
                Op last = issue.nodes().get(issue.nodes().size() - 1).op();
                int counter = last.isLoopEnd() ? last.uses().get(0).number() : 0;
                bundles.add(bundle(issue.formed(), counter == 1, counter == 3));
            }
        }
        return new PackedBlock(superblock.label(), bundles, superblock.successors());
    }

    /** The end of loop 0 is marked in the first of two words at least, and that of loop 1 in the second of three. */
    private Bundle bundle(List<Op> formed, boolean endsLoop0, boolean endsLoop1) {
        List<Op> ops = new ArrayList<>(formed);
        int leastWords = endsLoop1 ? 3 : endsLoop0 ? 2 : 1;
        for (int words = words(ops); words < leastWords; words++) {
            ops.add(Op.of(Forms.NOP));
        }
        List<PacketInstruction> instructions = ops.stream().map(Op::instruction).toList();
        List<Op> inSlots = SlotAssignment.arrange(
                        instructions, model.function().target().cpu(), false)
                .orElseThrow(() -> new IllegalStateException("no slots for " + ops))
                .stream()
                .map(instruction -> ops.get(instructions.indexOf(instruction)))
                .toList();
        return new Bundle(inSlots, endsLoop0, endsLoop1);
    }

    private static int words(List<Op> ops) {
        int words = 0;
        for (Op op : ops) {
            words += op.words();
        }
        return words;
    }

    private static int mostBytes(Bundle bundle) {
        int bytes = Integer.BYTES * words(bundle.ops());
        for (Op op : bundle.ops()) {
            bytes += InlineText.of(op).map(InlineText::mostBytes).orElse(0);
        }
        return bytes;
    }

    private boolean lengthenBranches() {
        int[] addressOf = new int[model.function().blockIdLimit()];
        int address = 0;
        for (PackedBlock block : packed) {
            addressOf[block.label().id()] = address;
            address += block.bundles().stream().mapToInt(Packetizer::mostBytes).sum();
        }
        boolean grew = false;
        for (int i = 0; i < packed.size(); i++) {
            List<MachineBlock> missed = outOfReach(packed.get(i), addressOf);
            if (!missed.isEmpty()) {
                missed.forEach(superblocks.get(i)::reachFar);
                packed.set(i, pack(superblocks.get(i)));
                grew = true;
            }
        }
        return grew;
    }

    private static List<MachineBlock> outOfReach(PackedBlock block, int[] addressOf) {
        List<MachineBlock> missed = new ArrayList<>();
        int address = addressOf[block.label().id()];
        for (Bundle bundle : block.bundles()) {
            for (Op op : bundle.ops()) {
                for (Operand operand : op.form().operands()) {
                    if (op.arg(operand) instanceof Arg.Label label
                            && operand.kind() == Operand.Kind.PC_RELATIVE
                            && !label.isFar()
                            && !operand.accepts(addressOf[label.block().id()] - address)) {
                        missed.add(label.block());
                    }
                }
            }
            address += mostBytes(bundle);
        }
        return missed;
    }
}
