package hvx.codegen.mir;

import hvx.core.packet.PacketPrinter;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;

/** Writes machine IR for people. Braces hold the ops that are planned for one packet, or are in one. */
final class MirPrinter {
    private final StringBuilder out = new StringBuilder();

    static String print(MachineFunction function) {
        MirPrinter printer = new MirPrinter();
        printer.out.append("function @").append(function.name()).append('\n');
        if (function.packets().isEmpty()) {
            function.blocks().each(printer::block);
        }
        for (PackedBlock block : function.packets()) {
            printer.out.append(block.label()).append(":\n");
            block.bundles().forEach(bundle -> printer.packet(bundle.ops(), PacketPrinter.suffix(bundle.packet())));
        }
        return printer.out.toString();
    }

    private void block(MachineBlock block) {
        out.append(block).append(block.tripCount() == null ? ":\n" : ": // trips: " + block.tripCount() + "\n");
        block.phis().each(phi -> out.append("    ").append(phi).append('\n'));
        List<Op> ops = withTarget(block);
        for (int start = 0, end = 1; start < ops.size(); start = end++) {
            int packet = ops.get(start).packet();
            if (packet == Op.UNSCHEDULED) {
                out.append("    ").append(ops.get(start)).append('\n');
                continue;
            }
            while (end < ops.size() && ops.get(end).packet() == packet) {
                end++;
            }
            packet(ops.subList(start, end), "");
        }
        if (block.successors().notEmpty()) {
            String how = block.endsHardwareLoop() ? "    endloop -> " : "    -> ";
            out.append(block.successors().makeString(how, ", ", "\n"));
        }
    }

    /** Until layout, a jump does not name where it goes. */
    private static List<Op> withTarget(MachineBlock block) {
        Op last = block.terminator();
        return Lists.mutable
                .withAll(block.body())
                .with(last.form()
                        .relocated()
                        .filter(operand -> block.successors().notEmpty())
                        .map(operand -> last.with(
                                operand, new Arg.Label(block.successors().getFirst(), false)))
                        .orElse(last));
    }

    private void packet(List<Op> ops, String suffix) {
        out.append(Lists.mutable.withAll(ops).makeString("  { ", "\n    ", " }" + suffix + "\n"));
    }
}
