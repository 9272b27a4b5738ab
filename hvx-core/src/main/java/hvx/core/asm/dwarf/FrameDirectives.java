package hvx.core.asm.dwarf;

import static hvx.core.asm.dwarf.FrameTable.DATA_ALIGNMENT;
import static hvx.core.asm.dwarf.FrameTable.DEF_CFA;

import hvx.core.asm.dwarf.FrameTable.Frame;
import hvx.core.asm.dwarf.FrameTable.Pointer;
import hvx.core.asm.program.Expression;
import hvx.core.asm.program.ExpressionParser;
import hvx.core.asm.program.Label;
import hvx.core.asm.program.Program;
import hvx.core.asm.syntax.AsmLexer;
import hvx.core.asm.syntax.AsmToken;
import hvx.core.asm.syntax.AsmToken.Kind;
import hvx.core.isa.Operand;
import hvx.core.isa.Register;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the {@code .cfi_} directives, which fill the {@link FrameTable}. */
public final class FrameDirectives {
    // The call frame instructions of DWARF 5, 7.24. The first two hold a register in their low six bits.
    private static final int OFFSET = 0x80;
    private static final int RESTORE = 0xc0;
    private static final int SHORT_REGISTERS = 64;
    private static final int OFFSET_EXTENDED = 0x05;
    private static final int RESTORE_EXTENDED = 0x06;
    private static final int UNDEFINED = 0x07;
    private static final int SAME_VALUE = 0x08;
    private static final int REGISTER = 0x09;
    private static final int REMEMBER_STATE = 0x0a;
    private static final int RESTORE_STATE = 0x0b;
    private static final int DEF_CFA_REGISTER = 0x0d;
    private static final int DEF_CFA_OFFSET = 0x0e;
    private static final int OFFSET_EXTENDED_SF = 0x11;
    private static final int VAL_OFFSET = 0x14;
    private static final int VAL_OFFSET_SF = 0x15;
    private static final int GNU_WINDOW_SAVE = 0x2d;
    private static final int LLVM_DEF_ASPACE_CFA = 0x30;

    // In a pointer's encoding.
    private static final int OMITTED = 0xff;
    private static final int INDIRECT = 0x80;
    private static final int SIGNED = 0x08;
    private static final Set<Integer> SIZES = Set.of(0, 2, 3, 4);

    private final AsmLexer lexer;
    private final ExpressionParser expressions;
    private final Program program;
    private final FrameTable table = new FrameTable();
    private @Nullable Frame open;

    /** The frame's offset from its register, as last stated. As in LLVM, restoring a state does not restore it. */
    private long frameOffset;

    public FrameDirectives(AsmLexer lexer, ExpressionParser expressions, Program program) {
        this.lexer = lexer;
        this.expressions = expressions;
        this.program = program;
        program.tables.add(table);
    }

    /** Reads what follows the directive, if it is one of these. */
    public boolean parse(AsmToken directive) {
        String name = directive.lowerCase();
        switch (name) {
            case ".cfi_sections" -> table.sections = sections();
            case ".cfi_startproc" -> start(directive);
            case ".cfi_endproc" -> {
                frame(directive).end = here(directive);
                open = null;
            }
            case ".cfi_personality" -> frame(directive).personality = pointer();
            case ".cfi_lsda" -> frame(directive).languageData = pointer();
            case ".cfi_signal_frame" -> frame(directive).isSignal = true;
            case ".cfi_return_column" -> frame(directive).returnColumn = register(0xff);
            default -> {
                if (!name.startsWith(".cfi_")) {
                    return false;
                }
                Consumer<TableWriter> instruction = instruction(directive);
                frame(directive).rules.add(new FrameTable.Rule(here(directive), instruction));
            }
        }
        return true;
    }

    public void requireClosed() {
        if (open != null) {
            throw lexer.error(open.start.firstMention, "this '.cfi_startproc' has no '.cfi_endproc'");
        }
    }

    private List<String> sections() {
        Set<String> names = new TreeSet<>();
        while (!lexer.peek().endsStatement() && (names.isEmpty() || lexer.accept(","))) {
            if (!Set.of(FrameTable.FOR_EXCEPTIONS, FrameTable.FOR_DEBUGGERS)
                    .contains(lexer.peek().lowerCase())) {
                throw lexer.expected(".eh_frame or .debug_frame");
            }
            names.add(lexer.next().lowerCase());
        }
        return List.copyOf(names);
    }

    private void start(AsmToken directive) {
        requireClosed();
        boolean isSimple = lexer.peek().lowerCase().equals("simple");
        if (isSimple) {
            lexer.next();
        }
        open = new Frame(program.current().mark(directive), isSimple);
        table.frames.add(open);
        frameOffset = 0;
    }

    private Frame frame(AsmToken directive) {
        if (open == null) {
            throw lexer.error(
                    directive, directive.describe() + " must lie between '.cfi_startproc' and '.cfi_endproc'");
        }
        return open;
    }

    private Label here(AsmToken directive) {
        if (!program.current().equals(frame(directive).start.section)) {
            throw lexer.error(directive, directive.describe() + " is not in the section of its '.cfi_startproc'");
        }
        return program.current().mark(directive);
    }

    private Consumer<TableWriter> instruction(AsmToken directive) {
        return switch (directive.lowerCase()) {
            case ".cfi_def_cfa" -> plain(DEF_CFA, registerBeforeComma(), moveFrame(0));
            case ".cfi_def_cfa_register" -> plain(DEF_CFA_REGISTER, register());
            case ".cfi_def_cfa_offset" -> plain(DEF_CFA_OFFSET, moveFrame(0));
            case ".cfi_adjust_cfa_offset" -> plain(DEF_CFA_OFFSET, moveFrame(frameOffset));
            case ".cfi_llvm_def_aspace_cfa" ->
                plain(LLVM_DEF_ASPACE_CFA, registerBeforeComma(), moveFrame(0), addressSpace());
            case ".cfi_offset" -> saved(registerBeforeComma(), slot(0));
            case ".cfi_rel_offset" -> saved(registerBeforeComma(), slot(frameOffset));
            case ".cfi_val_offset" -> atSlot(VAL_OFFSET, VAL_OFFSET_SF, registerBeforeComma(), slot(0));
            case ".cfi_register" -> plain(REGISTER, registerBeforeComma(), register());
            case ".cfi_restore" -> restored(register());
            case ".cfi_undefined" -> plain(UNDEFINED, register());
            case ".cfi_same_value" -> plain(SAME_VALUE, register());
            case ".cfi_remember_state" -> plain(REMEMBER_STATE);
            case ".cfi_restore_state" -> plain(RESTORE_STATE);
            case ".cfi_window_save" -> plain(GNU_WINDOW_SAVE);
            case ".cfi_escape" -> escape();
            case ".cfi_label" -> {
                Label label = program.reserve(lexer.name(), FrameTable.FOR_EXCEPTIONS, directive);
                yield out -> out.define(label);
            }
            default -> throw lexer.error(directive, "unknown directive " + directive.describe());
        };
    }

    private static Consumer<TableWriter> plain(int opcode, long... operands) {
        return out -> {
            out.bytes(opcode);
            for (long operand : operands) {
                out.unsigned(operand);
            }
        };
    }

    private static Consumer<TableWriter> saved(int register, long slot) {
        return register < SHORT_REGISTERS && slot >= 0
                ? plain(OFFSET | register, slot)
                : atSlot(OFFSET_EXTENDED, OFFSET_EXTENDED_SF, register, slot);
    }

    private static Consumer<TableWriter> atSlot(int opcode, int signedOpcode, int register, long slot) {
        return slot >= 0
                ? plain(opcode, register, slot)
                : plain(signedOpcode, register).andThen(out -> out.signed(slot));
    }

    private static Consumer<TableWriter> restored(int register) {
        return register < SHORT_REGISTERS ? plain(RESTORE | register) : plain(RESTORE_EXTENDED, register);
    }

    private Consumer<TableWriter> escape() {
        List<Integer> bytes = new ArrayList<>();
        do {
            bytes.add((int) expressions.constant(Byte.MIN_VALUE, 0xff));
        } while (lexer.accept(","));
        return out -> bytes.forEach(out::bytes);
    }

    private long moveFrame(long from) {
        frameOffset = from + expressions.constant(Integer.MIN_VALUE, Integer.MAX_VALUE);
        return frameOffset;
    }

    /** Reads an offset from a point that lies {@code below} the frame's address, and gives it in the table's units. */
    private long slot(long below) {
        AsmToken start = lexer.peek();
        long offset = expressions.constant(Integer.MIN_VALUE, Integer.MAX_VALUE) - below;
        if (offset % DATA_ALIGNMENT != 0) {
            throw lexer.error(start, "a register's offset in the frame must be a multiple of " + -DATA_ALIGNMENT);
        }
        return offset / DATA_ALIGNMENT;
    }

    private long addressSpace() {
        lexer.expect(",");
        return expressions.constant(0, Integer.MAX_VALUE);
    }

    private Optional<Pointer> pointer() {
        AsmToken start = lexer.peek();
        int encoding = (int) expressions.constant(0, OMITTED);
        if (encoding == OMITTED) {
            return Optional.empty();
        } else if (!SIZES.contains(encoding & ~(INDIRECT | FrameTable.PC_RELATIVE | SIGNED))) {
            throw lexer.error(start, "the pointer encoding " + start.describe() + " is not supported");
        }
        lexer.expect(",");
        AsmToken name = lexer.peek();
        Label target = program.labels().named(lexer.name(), name);
        return Optional.of(new Pointer(encoding, new Expression.Reference(target, "", name)));
    }

    private int registerBeforeComma() {
        int register = register();
        lexer.expect(",");
        return register;
    }

    private int register() {
        return register(Integer.MAX_VALUE);
    }

    /** Reads a register's name or its DWARF number. */
    private int register(int greatest) {
        AsmToken start = lexer.peek();
        boolean isPair = lexer.peek(1).is(":");
        Optional<Register> named =
                Register.named(start.lowerCase() + (isPair ? ":" + lexer.peek(2).lowerCase() : ""));
        if (start.kind() != Kind.WORD || named.isEmpty()) {
            return (int) expressions.constant(0, greatest);
        }
        for (int taken = isPair ? 3 : 1; taken > 0; taken--) {
            lexer.next();
        }
        Register register = named.get().as(Operand.Kind.CONTROL);
        return register.dwarfNumber()
                .orElseThrow(() -> lexer.error(start, "give each part of " + register + " a rule of its own"));
    }
}
