package hvx.codegen.print;

import static java.util.Objects.requireNonNull;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Bundle;
import hvx.codegen.mir.InlineText;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.PackedBlock;
import hvx.codegen.select.Selected;
import hvx.codegen.select.value.SymbolNames;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.isa.Operand;
import hvx.core.packet.PacketPrinter;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.set.MutableSet;

/** Writes a packed function as assembly, then its vector constants and jump tables. */
final class FunctionWriter {
    private static final int COMMENT_COLUMN = 52;

    private final StringBuilder out;
    private final SymbolNames symbols;
    private final Placements placements;
    private final SourceLines lines;
    private final Selected function;
    private final List<PackedBlock> code;

    FunctionWriter(
            StringBuilder out, SymbolNames symbols, Placements placements, SourceLines lines, Selected function) {
        this.out = out;
        this.symbols = symbols;
        this.placements = placements;
        this.lines = lines;
        this.function = function;
        this.code = function.code().packets();
    }

    /** Takes the lines that stand before each packet, and after the last. */
    void write(IntFunction<List<String>> annotations) {
        Function source = function.source();
        String name = symbols.name(source);
        DirectiveWriter directives = new DirectiveWriter(out, symbols);
        directives.section(placements.of(source));
        int alignment =
                Math.max(source.attributes().alignment(), source.properties().alignment());
        directives.begin(source, "function", Math.max(16, alignment));
        MutableSet<MachineBlock> targets = targets();
        int packet = 0;
        for (PackedBlock block : code) {
            if (targets.contains(block.label())) {
                out.append(label(block.label())).append(":\n");
            }
            for (Bundle bundle : block.bundles()) {
                annotations.apply(packet++).forEach(line -> out.append(line).append('\n'));
                write(bundle);
            }
        }
        annotations.apply(packet).forEach(line -> out.append(line).append('\n'));
        out.append("\t.size ").append(name).append(", .-").append(name).append('\n');
        writeConstants(directives);
    }

    private MutableSet<MachineBlock> targets() {
        MutableSet<MachineBlock> targets =
                tables().flatCollect(MachineBlock::successors).toSet();
        for (Op op :
                Lists.mutable.withAll(code).flatCollect(PackedBlock::bundles).flatCollect(Bundle::ops)) {
            for (Operand operand : op.form().operands()) {
                if (op.arg(operand) instanceof Arg.Label label) {
                    targets.add(label.block());
                }
            }
        }
        return targets;
    }

    private ListIterable<MachineBlock> tables() {
        return function.code().blocks().select(block -> block.exit() == MachineBlock.Exit.TABLE);
    }

    /** Inline assembly stands where a call would, so it follows the rest of its packet. */
    private void write(Bundle bundle) {
        List<Op> ops =
                bundle.ops().stream().filter(op -> inlineText(op).isEmpty()).toList();
        for (int index = 0; index < ops.size(); index++) {
            int start = out.length();
            out.append(index == 0 ? "\t{ " : "\t  ").append(text(ops.get(index)));
            if (index == ops.size() - 1) {
                out.append(" }")
                        .append(PacketPrinter.suffix(new Bundle(ops, bundle.endsLoop0(), bundle.endsLoop1()).packet()));
            }
            Instruction origin = ops.get(index).origin();
            if (origin != null && origin.line() > 0) {
                out.append(" ".repeat(Math.max(1, COMMENT_COLUMN - (out.length() - start))))
                        .append("// ")
                        .append(lines.describe(origin));
            }
            out.append('\n');
        }
        bundle.ops().forEach(op -> inlineText(op)
                .ifPresent(text -> out.append('\t').append(text).append('\n')));
    }

    private static Optional<String> inlineText(Op op) {
        return InlineText.of(op).map(InlineText::text);
    }

    private String text(Op op) {
        return PacketPrinter.text(op.instruction(), (instruction, operand) -> {
            Arg arg = op.arg(operand);
            if (arg instanceof Arg.Symbol symbol) {
                return Optional.of(symbol.toString());
            }
            return arg instanceof Arg.Label label ? Optional.of(label(label.block())) : Optional.empty();
        });
    }

    private String label(MachineBlock block) {
        return symbols.label(function.source(), Integer.toString(block.id()));
    }

    private void writeConstants(DirectiveWriter directives) {
        Placement section = placements.constantsOf(function.source());
        if (function.pool().notEmpty()) {
            directives.label(
                    section,
                    symbols.pool(function.source()),
                    function.code().target().vectorBytes());
            function.pool().each(new DataWriter(out, symbols, function.source())::write);
        }
        for (MachineBlock block : tables()) {
            String table = symbols.table(
                    function.source(), requireNonNull(block.terminator().origin()));
            directives.label(section, table, Integer.BYTES);
            for (MachineBlock target : block.successors()) {
                out.append("\t.word ")
                        .append(label(target))
                        .append(symbols.isPositionIndependent() ? "-" + table : "")
                        .append('\n');
            }
        }
    }
}
