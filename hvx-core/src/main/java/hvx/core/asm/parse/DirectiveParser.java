package hvx.core.asm.parse;

import hvx.core.asm.dwarf.FrameDirectives;
import hvx.core.asm.dwarf.LineDirectives;
import hvx.core.asm.program.Expression;
import hvx.core.asm.program.Expression.Constant;
import hvx.core.asm.program.ExpressionParser;
import hvx.core.asm.program.Fragment;
import hvx.core.asm.program.Label;
import hvx.core.asm.program.Program;
import hvx.core.asm.program.SectionDraft;
import hvx.core.asm.syntax.AsmLexer;
import hvx.core.asm.syntax.AsmToken;
import hvx.core.asm.syntax.AsmToken.Kind;
import hvx.core.asm.syntax.StringLiteral;
import hvx.core.elf.Symbol;
import hvx.core.elf.Symbol.Binding;
import java.util.Locale;
import java.util.function.Consumer;

/** Reads the directives on symbols, and hands the rest to the classes for files, tables, sections and data. */
final class DirectiveParser {
    /** The largest block that belongs in small data. */
    private static final int SMALL_BYTES = 8;

    private final AsmLexer lexer;
    private final ExpressionParser expressions;
    private final Program program;
    private final DataDirectives data;
    private final SectionDirectives sections;
    private final FileDirectives file;
    private final LineDirectives lines;
    private final FrameDirectives frames;

    DirectiveParser(AsmLexer lexer, ExpressionParser expressions, Program program) {
        this.lexer = lexer;
        this.expressions = expressions;
        this.program = program;
        this.sections = new SectionDirectives(lexer, expressions, program);
        this.data = new DataDirectives(lexer, expressions, program);
        this.file = new FileDirectives(lexer, expressions, program);
        this.lines = new LineDirectives(lexer, expressions, program);
        this.frames = new FrameDirectives(lexer, expressions, program);
    }

    void parse() {
        AsmToken directive = lexer.next();
        switch (directive.lowerCase()) {
            case ".global", ".globl" -> eachLabel(label -> bind(label, Binding.GLOBAL, directive));
            case ".weak" -> eachLabel(label -> bind(label, Binding.WEAK, directive));
            case ".local" -> eachLabel(label -> bind(label, Binding.LOCAL, directive));
            case ".internal" -> eachLabel(label -> label.visibility = 1);
            case ".hidden" -> eachLabel(label -> label.visibility = 2);
            case ".protected" -> eachLabel(label -> label.visibility = 3);
            case ".type" -> labelBeforeComma().type = symbolType();
            case ".size" -> labelBeforeComma().size = expressions.parse();
            case ".set", ".equ" -> assign(labelBeforeComma(), directive);
            case ".equiv" -> assignForGood(labelBeforeComma(), directive);
            case ".comm", ".common" -> common(directive, false);
            case ".lcomm", ".lcommon" -> common(directive, true);
            case ".error" -> throw lexer.error(directive, StringLiteral.text(lexer.expect(Kind.STRING, "a message")));
            default -> {
                if (!lines.parse(directive)
                        && !frames.parse(directive)
                        && !file.parse(directive)
                        && !sections.parse(directive)) {
                    data.parse(directive);
                }
            }
        }
    }

    /** At the end of the source. */
    void requireComplete() {
        lines.requireComplete();
        frames.requireClosed();
    }

    /** Reads the value of {@code name = value}. */
    void assign(Label label, AsmToken place) {
        Expression value = expressions.parse();
        Label fresh = label.definition == null || label.isSetForGood
                ? label
                : program.labels().replace(label);
        program.requireUndefined(fresh, place);
        fresh.definition = value;
    }

    private void assignForGood(Label label, AsmToken place) {
        label.isSetForGood = true;
        assign(label, place);
    }

    /** A symbol may become weak, and otherwise keeps the binding that it was first given. */
    private void bind(Label label, Binding binding, AsmToken place) {
        boolean isBound = label.binding != Binding.LOCAL || label.isDeclaredLocal;
        if (isBound && binding != label.binding && binding != Binding.WEAK) {
            throw lexer.error(
                    place,
                    "'" + label.name + "' is already " + label.binding.name().toLowerCase(Locale.ROOT));
        }
        label.binding = binding;
        label.isDeclaredLocal = binding == Binding.LOCAL;
    }

    private Symbol.Type symbolType() {
        AsmToken start = lexer.peek();
        String name = lexer.typeName();
        return switch (name) {
            case "function", "stt_func" -> Symbol.Type.FUNCTION;
            case "object", "stt_object", "common", "stt_common" -> Symbol.Type.OBJECT;
            case "tls_object", "stt_tls" -> Symbol.Type.THREAD_LOCAL;
            case "notype", "stt_notype" -> Symbol.Type.NONE;
            default -> throw lexer.error(start, "expected @function, @object, @tls_object or @notype, found @" + name);
        };
    }

    /** {@code .comm name, size, alignment, access size}; the last two are optional. */
    private void common(AsmToken directive, boolean isLocal) {
        Label label = labelBeforeComma();
        program.requireUndefined(label, directive);
        int size = (int) expressions.constant(0, Program.MAX_BYTES);
        int alignment = lexer.accept(",") ? data.boundary() : 1;
        int access = lexer.accept(",") ? data.boundary() : 0;
        boolean isSmall = access != 0 && access <= SMALL_BYTES && size <= SMALL_BYTES;
        label.size = new Constant(size, directive);
        label.type = Symbol.Type.OBJECT;
        if (isLocal || label.isDeclaredLocal) {
            SectionDraft zeroes = program.section(isSmall ? ".sbss." + access : ".bss", directive);
            zeroes.add(new Fragment.Alignment(alignment, (byte) 0, alignment, directive));
            program.define(label, zeroes, directive);
            zeroes.add(new Fragment.Bytes(new byte[1], size, directive));
        } else {
            label.binding = label.binding == Binding.WEAK ? Binding.WEAK : Binding.GLOBAL;
            label.commonAlignment = alignment;
            label.smallAccess = isSmall ? access : 0;
        }
    }

    private void eachLabel(Consumer<Label> action) {
        do {
            action.accept(label());
        } while (lexer.accept(","));
    }

    private Label labelBeforeComma() {
        Label label = label();
        lexer.accept(",");
        return label;
    }

    private Label label() {
        AsmToken mention = lexer.peek();
        return program.labels().named(lexer.name(), mention);
    }
}
