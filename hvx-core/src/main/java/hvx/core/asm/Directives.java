package hvx.core.asm;

import hvx.core.api.Cpu;
import hvx.core.asm.Expression.Constant;
import hvx.core.asm.Token.Kind;
import hvx.core.elf.Symbol;
import hvx.core.elf.Symbol.Binding;
import java.util.Set;
import java.util.function.Consumer;

/** Reads the directives on symbols, and hands the rest to {@link SectionDirectives} and {@link DataDirectives}. */
final class Directives {
    private static final Set<String> IGNORED = Set.of(
            ".file", ".loc", ".ident", ".addrsig", ".addrsig_sym", ".cg_profile", ".falign", ".func", ".endfunc");
    private static final int ARCHITECTURE_TAG = 4;

    private final Lexer lexer;
    private final ExpressionParser expressions;
    private final Program program;
    private final DataDirectives data;
    private final SectionDirectives sections;

    Directives(Lexer lexer, ExpressionParser expressions, Program program) {
        this.lexer = lexer;
        this.expressions = expressions;
        this.program = program;
        this.sections = new SectionDirectives(lexer, expressions, program);
        this.data = new DataDirectives(lexer, expressions, program);
    }

    void parse() {
        Token directive = lexer.next();
        String name = directive.lowerCase();
        switch (name) {
            case ".global", ".globl" ->
                eachLabel(label -> label.binding = label.binding == Binding.WEAK ? Binding.WEAK : Binding.GLOBAL);
            case ".weak" -> eachLabel(label -> label.binding = Binding.WEAK);
            case ".local" -> eachLabel(label -> label.isDeclaredLocal = true);
            case ".internal" -> eachLabel(label -> label.visibility = 1);
            case ".hidden" -> eachLabel(label -> label.visibility = 2);
            case ".protected" -> eachLabel(label -> label.visibility = 3);
            case ".type" -> labelBeforeComma().type = symbolType();
            case ".size" -> labelBeforeComma().size = expressions.parse();
            case ".set", ".equ", ".equiv" -> assign(labelBeforeComma(), directive);
            case ".comm", ".common" -> common(directive, false);
            case ".lcomm", ".lcommon" -> common(directive, true);
            case ".attribute" -> attribute();
            case ".error" -> throw lexer.error(directive, StringLiteral.text(lexer.expect(Kind.STRING, "a message")));
            default -> {
                if (IGNORED.contains(name) || name.startsWith(".cfi_")) {
                    lexer.skipStatement();
                } else if (!sections.parse(directive)) {
                    data.parse(directive);
                }
            }
        }
    }

    /** Reads the value of {@code name = value}. Only a constant can be set again, as its uses have been replaced. */
    void assign(Label label, Token place) {
        Expression value = expressions.parse();
        if (!(label.definition instanceof Constant)) {
            program.requireUndefined(label, place);
        }
        label.definition = value;
    }

    private Symbol.Type symbolType() {
        Token start = lexer.peek();
        return switch (lexer.typeName()) {
            case "function", "stt_func" -> Symbol.Type.FUNCTION;
            case "object", "stt_object", "common", "gnu_unique_object" -> Symbol.Type.OBJECT;
            case "tls_object", "stt_tls" -> Symbol.Type.THREAD_LOCAL;
            case "notype", "stt_notype" -> Symbol.Type.NONE;
            default -> throw lexer.error(start, "expected @function, @object, @tls_object or @notype");
        };
    }

    /** {@code .comm name, size, alignment, access size}; the last two are optional. */
    private void common(Token directive, boolean isLocal) {
        Label label = labelBeforeComma();
        program.requireUndefined(label, directive);
        int size = (int) expressions.constant(0, Layout.MAX_BYTES);
        int alignment = lexer.accept(",") ? data.boundary() : 1;
        lexer.skipStatement();
        label.size = new Constant(size, directive);
        label.type = Symbol.Type.OBJECT;
        if (isLocal || label.isDeclaredLocal) {
            SectionDraft zeroes = program.section(".bss", directive);
            zeroes.add(new Fragment.Alignment(alignment, (byte) 0, alignment, directive));
            program.define(label, zeroes, directive);
            zeroes.add(new Fragment.Bytes(new byte[1], size, directive));
        } else {
            label.binding = Binding.GLOBAL;
            label.commonAlignment = alignment;
        }
    }

    private void attribute() {
        if (lexer.peek().kind() == Kind.NUMBER && expressions.constant(0, Integer.MAX_VALUE) == ARCHITECTURE_TAG) {
            lexer.expect(",");
            program.stateCpu(Cpu.numbered((int) expressions.constant(0, Integer.MAX_VALUE)));
        }
        lexer.skipStatement();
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
        Token mention = lexer.peek();
        return program.labels().named(lexer.name(), mention);
    }
}
