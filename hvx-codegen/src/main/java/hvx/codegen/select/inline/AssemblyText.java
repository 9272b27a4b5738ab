package hvx.codegen.select.inline;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.InlineText;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.select.value.Selection;
import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.asm.Assembler;
import hvx.core.elf.ObjectFile;
import hvx.core.elf.Section;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.isa.Property;
import hvx.core.isa.Unit;
import hvx.core.packet.Decoder;
import hvx.core.packet.PacketInstruction;
import hvx.core.text.IrNames;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The text of one statement of inline assembly, with its operands in place, assembled by itself to see what it is. */
final class AssemblyText {
    /** Further than any conditional jump reaches without an extender. */
    private static final int UNKNOWN_BYTES = 1 << 16;

    private static final Pattern DIRECTIVE = Pattern.compile("(?<![\\w)])\\.");
    private static final Pattern LABEL = Pattern.compile("(?:^|[\\n;{}/])\\s*[\\w$]+\\s*:(?!\\d)");
    private static final Pattern MACRO = Pattern.compile("(?i)\\.macro\\s+([\\w$]+)");
    /** Those whose effects on registers the table does not tell. */
    private static final Set<Unit> OPAQUE = Set.of(Unit.SOLO, Unit.HIST, Unit.GATHER, Unit.GATHER_DV);

    private final Selection selection;
    private final String text;
    private final Optional<ObjectFile> alone;
    /** Whether it has a directive or calls a macro, so that the rest of the file may change it or be changed by it. */
    private final boolean needsFile;

    AssemblyText(Selection selection, String text) {
        this.selection = selection;
        this.text = text;
        this.alone = assemble();
        this.needsFile = DIRECTIVE.matcher(text).find()
                || selection.symbols().module().assembly().anySatisfy(this::callsMacroOf);
    }

    private Optional<ObjectFile> assemble() {
        try {
            return Optional.of(
                    new Assembler(TargetOverride.of(selection.function().target()))
                            .assemble(new Source("asm", text + "\n")));
        } catch (InputException fault) {
            // It is judged with the rest of the file.
            return Optional.empty();
        }
    }

    private boolean callsMacroOf(String definitions) {
        return MACRO.matcher(IrNames.unescape(definitions)).results().anyMatch(macro -> Pattern.compile(
                        "\\b" + Pattern.quote(macro.group(1)) + "\\b")
                .matcher(text)
                .find());
    }

    /** A symbol's value may give any instruction an extender. */
    InlineText copied() {
        if (alone.isEmpty()) {
            return new InlineText(DeferredAssembly.mark(text, selection.origin()), UNKNOWN_BYTES);
        }
        int bytes = alone.get().sections().stream().mapToInt(Section::size).sum();
        return new InlineText(text, needsFile ? UNKNOWN_BYTES : 2 * bytes);
    }

    /** Its instructions, if each has a packet to itself and touches only what the statement declares. */
    Optional<List<Op>> asOps(AssemblyRegisters registers) {
        if (alone.isEmpty()
                || needsFile
                || LABEL.matcher(text).find()
                || alone.get().symbols().stream()
                        .anyMatch(symbol ->
                                !symbol.name().isEmpty() && !symbol.name().startsWith("."))) {
            return Optional.empty();
        }
        List<Op> ops = new ArrayList<>();
        for (Section code : alone.get().sections()) {
            if (!code.name().equals(".text") || code.size() == 0) {
                continue;
            } else if (code.lines().size() * Integer.BYTES != code.size()
                    || !code.relocations().isEmpty()) {
                return Optional.empty();
            }
            ByteBuffer words = ByteBuffer.wrap(code.contents()).order(ByteOrder.LITTLE_ENDIAN);
            Decoder decoder = new Decoder(selection.function().target().cpu());
            for (int address = 0; address < code.size(); address += Integer.BYTES) {
                List<PacketInstruction> packet =
                        decoder.decode(words::getInt, address).expanded();
                if (packet.size() != 1 || !isPlain(packet.get(0), registers)) {
                    return Optional.empty();
                }
                ops.add(asOp(packet.get(0)));
            }
        }
        return Optional.of(ops);
    }

    private static boolean isPlain(PacketInstruction instruction, AssemblyRegisters registers) {
        Form form = instruction.form();
        return (form.has(Property.HINT) || form.has(Property.DMA) || !OPAQUE.contains(form.unit()))
                && !form.isBranch()
                && !form.is(HexagonOp.z)
                && form.op().implicitWrites().isEmpty()
                && form.guard().isEmpty()
                && !form.forwards()
                && form.operands().stream().allMatch(operand -> isPlain(instruction, operand, registers));
    }

    /** No {@link Reg} stands for a quad or a reversed pair, and {@code p3:0} and {@code pc} are more than they seem. */
    private static boolean isPlain(PacketInstruction instruction, Operand operand, AssemblyRegisters registers) {
        if (!operand.kind().isRegister() || operand.kind() == Operand.Kind.VECTOR_QUAD) {
            return operand.kind() == Operand.Kind.IMMEDIATE;
        }
        Reg reg = Reg.of(instruction.register(operand));
        return reg.number() % reg.units() == 0
                && !reg.low().toString().matches("p3:0|pc")
                && registers.permits(reg, operand.role());
    }

    private Op asOp(PacketInstruction instruction) {
        Form form = instruction.form();
        selection.require(form.unit(), form.since());
        Op op = Op.of(
                form,
                form.operands().stream()
                        .filter(operand -> !operand.field().isFixed())
                        .map(operand -> operand.kind().isRegister()
                                ? Reg.of(instruction.register(operand))
                                : Arg.imm(instruction.value(operand)))
                        .toArray(Arg[]::new));
        return form.has(Property.PREFETCH) ? op : op.pinned();
    }
}
