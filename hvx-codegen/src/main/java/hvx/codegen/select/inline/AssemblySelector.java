package hvx.codegen.select.inline;

import hvx.codegen.mir.Forms;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.select.inline.AssemblyConstraint.Role;
import hvx.codegen.select.value.Selection;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import hvx.core.text.IrNames;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.list.MutableList;

/**
 * Selects inline assembly. Its operands get fixed registers, and its text is assembled to see what it is. A run of plain
 * instructions becomes ops. Anything else stays text, and is treated as a call that the printer writes out in place.
 */
public final class AssemblySelector {
    private static final Pattern PARTS = Pattern.compile("asm([^\"]*)\"([^\"]*)\"\\s*,\\s*\"([^\"]*)\"");
    private static final Pattern REFERENCE = Pattern.compile("\\$(?:\\$|(\\d{1,4})|\\{(\\d{0,4}):?(\\w*)})");

    private final Selection selection;
    private final Instruction call;
    private final String template;
    private final MutableList<AssemblyConstraint> constraints;
    private final AssemblyRegisters registers;
    private final AssemblyOperands operands;

    public AssemblySelector(Selection selection, Instruction call, Value.InlineAssembly assembly) {
        Matcher parts = PARTS.matcher(assembly.text());
        if (!parts.matches() || parts.group(1).contains("unwind")) {
            throw selection.refusal("inline assembly that unwinds is not supported");
        }
        this.selection = selection;
        this.call = call;
        this.template = IrNames.unescape(parts.group(2));
        this.constraints = AssemblyConstraint.parseAll(IrNames.unescape(parts.group(3)));
        this.registers = new AssemblyRegisters(selection, constraints);
        this.operands = new AssemblyOperands(selection, call, constraints, registers);
    }

    public void select() {
        String written = REFERENCE.matcher(template).replaceAll(found -> Matcher.quoteReplacement(substitute(found)));
        AssemblyText text = new AssemblyText(selection, registers.around(written));
        // A statement that clobbers a callee's registers may be there to have them saved.
        Optional<List<Op>> ops = registers.savedClobbers().isEmpty() ? text.asOps(registers) : Optional.empty();
        if (ops.filter(List::isEmpty).isPresent()) {
            selectEmpty();
            return;
        }
        registers.enter();
        if (ops.isPresent()) {
            registers.undefinedAtStart().each(reg -> selection.emit(Op.undefined(reg)));
            ops.get().forEach(selection::emit);
        } else {
            selection.emit(text.copied()
                    .asOp()
                    .withImplicit(registers.read(), registers.written())
                    .pinned());
        }
        selection.define(call, operands.leave());
    }

    /** An empty text orders memory, has its inputs computed, or reads and sets named registers. */
    private void selectEmpty() {
        if (constraints.anySatisfy(each -> each.isIndirect() || each.code().equals("{memory}"))) {
            selection.emit(Op.of(Forms.NOP).pinned());
        }
        if (constraints.anySatisfy(
                each -> each.role() != Role.CLOBBER && each.named().isPresent())) {
            registers.enter();
            registers.undefinedAtStart().each(reg -> selection.emit(Op.undefined(reg)));
            selection.define(call, operands.leave());
            return;
        }
        for (Reg value : operands.consumed()) {
            for (int part = 0; part < value.units(); part++) {
                selection.pin(Op.copy(selection.fresh(value.type().single()), value.part(part)));
            }
        }
        selection.define(call, operands.unchanged());
    }

    private String substitute(MatchResult reference) {
        String number =
                Objects.requireNonNullElse(reference.group(1), Objects.requireNonNullElse(reference.group(2), ""));
        String modifier = Objects.requireNonNullElse(reference.group(3), "");
        if (!number.isEmpty()) {
            return operands.text(Integer.parseInt(number), modifier);
        }
        return switch (modifier) {
            case "" -> "$";
            // No pass duplicates a statement, so its place in the input tells it from every other.
            case "uid" -> "%d%03d".formatted(call.line(), call.column());
            case "comment" -> "//";
            case "private" -> ".L";
            default -> throw selection.refusal("inline assembly with " + reference.group() + " is not supported");
        };
    }
}
