package hvx.codegen.select;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.asm.Assembler;
import hvx.core.elf.ObjectFile;
import hvx.core.elf.Section;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import hvx.core.isa.Decoder;
import hvx.core.isa.Form;
import hvx.core.isa.Forwarding;
import hvx.core.isa.Operand;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * Selects inline assembly. Its operands get fixed registers, and its text is assembled to see what it is. A run of plain
 * instructions becomes ops. Anything else stays text, and is treated as a call that the printer writes out in place.
 */
public final class InlineAssembly {
    /** The variant of the symbol whose name is such a text. */
    public static final String TEXT = "text";

    private static final Pattern PARTS = Pattern.compile("asm([^\"]*)\"([^\"]*)\"\\s*,\\s*\"([^\"]*)\"");
    private static final Pattern REFERENCE = Pattern.compile("\\$(?:\\$|(\\d{1,4})|\\{(\\d{0,4}):?(\\w*)})");

    private final Selection selection;
    private final Instruction call;
    private final String template;
    private final AssemblyOperands operands;

    InlineAssembly(Selection selection, Instruction call, Value.InlineAssembly assembly) {
        Matcher parts = PARTS.matcher(assembly.text());
        if (!parts.matches() || parts.group(1).contains("unwind")) {
            throw selection.refusal("inline assembly that unwinds is not supported");
        }
        this.selection = selection;
        this.call = call;
        this.template = Symbols.unescape(parts.group(2));
        this.operands = new AssemblyOperands(selection, call, Symbols.unescape(parts.group(3)));
    }

    void select() {
        String text = REFERENCE.matcher(template).replaceAll(found -> Matcher.quoteReplacement(substitute(found)));
        Optional<List<Op>> ops = asOps(assemble(text));
        if (ops.filter(List::isEmpty).isPresent()) {
            if (operands.clobbersMemory()) {
                selection.emit(Op.of(Forms.NOP).pinned());
            }
            selection.define(call, operands.unchanged());
            return;
        }
        operands.enter();
        if (ops.isPresent()) {
            operands.outputsOnly().each(reg -> selection.emit(Op.undefined(reg)));
            ops.get().forEach(selection::emit);
        } else {
            selection.emit(Op.of(Forms.CALL, new Arg.Symbol(text, 0, TEXT))
                    .withImplicit(operands.read(), operands.written())
                    .pinned());
        }
        selection.define(call, operands.leave());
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
            case "uid" -> Integer.toUnsignedString(selection.function().name().hashCode()) + call.id();
            default -> throw selection.refusal("inline assembly with " + reference.group() + " is not supported");
        };
    }

    private ObjectFile assemble(String text) {
        try {
            return new Assembler(TargetOverride.of(selection.function().target()))
                    .assemble(new Source("asm", text + "\n"));
        } catch (InputException fault) {
            throw selection.refusal("in its inline assembly, " + fault.what());
        }
    }

    private Optional<List<Op>> asOps(ObjectFile object) {
        ListIterable<Section> sections =
                Lists.mutable.withAll(object.sections()).select(section -> section.size() > 0);
        MutableList<Op> ops = Lists.mutable.empty();
        if (sections.size() > 1
                || object.symbols().stream()
                        .anyMatch(symbol ->
                                !symbol.name().isEmpty() && !symbol.name().startsWith("."))) {
            return Optional.empty();
        }
        for (Section code : sections) {
            if (code.lines().size() * Integer.BYTES != code.size()
                    || !code.relocations().isEmpty()) {
                return Optional.empty();
            }
            ByteBuffer words = ByteBuffer.wrap(code.contents()).order(ByteOrder.LITTLE_ENDIAN);
            for (int address = 0; address < code.size(); address += Integer.BYTES) {
                List<hvx.core.isa.Instruction> packet = new Decoder(
                                selection.function().target().cpu())
                        .decode(words::getInt, address)
                        .expanded();
                if (packet.size() != 1 || !isPlain(packet.get(0))) {
                    return Optional.empty();
                }
                ops.add(asOp(packet.get(0)));
            }
        }
        return Optional.of(ops);
    }

    /** Whether the table tells all that the instruction does to registers. */
    private boolean isPlain(hvx.core.isa.Instruction instruction) {
        Form form = instruction.form();
        String operation = form.operation();
        boolean isKnown =
                operation.matches("[A-Z].*|hint|nop|load|store") && !operation.matches("V6_(vw?hist|vgather).*");
        return isKnown
                && form.guard().isEmpty()
                && form.forwarding() == Forwarding.NONE
                && form.operands().stream()
                        .allMatch(operand -> operand.kind() == Operand.Kind.IMMEDIATE
                                || (operand.kind() != Operand.Kind.VECTOR_QUAD
                                        && operand.kind().isRegister()
                                        && operands.permits(
                                                Reg.of(instruction.register(operand)),
                                                operand.role().writes())));
    }

    private static Op asOp(hvx.core.isa.Instruction instruction) {
        Op op = Op.of(
                instruction.form(),
                instruction.form().operands().stream()
                        .filter(operand -> !operand.field().isFixed())
                        .map(operand -> operand.kind().isRegister()
                                ? Reg.of(instruction.register(operand))
                                : Arg.imm(instruction.value(operand)))
                        .toArray(Arg[]::new));
        return instruction.form().syntax().contains("fetch") ? op : op.pinned();
    }
}
