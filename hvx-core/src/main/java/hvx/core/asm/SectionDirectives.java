package hvx.core.asm;

import hvx.core.asm.Token.Kind;
import hvx.core.elf.Section;
import hvx.core.elf.Section.Traits;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;

/** Reads the directives that choose the current section. */
final class SectionDirectives {
    private static final String STACK_NOTE = ".note.GNU-stack";

    private final Lexer lexer;
    private final ExpressionParser expressions;
    private final Program program;
    private final Deque<SectionDraft> pushed = new ArrayDeque<>();

    SectionDirectives(Lexer lexer, ExpressionParser expressions, Program program) {
        this.lexer = lexer;
        this.expressions = expressions;
        this.program = program;
    }

    /** Reads what follows the directive, if it is one of these. */
    boolean parse(Token directive) {
        String name = directive.lowerCase();
        switch (name) {
            case ".text", ".data", ".bss", ".rodata" -> program.switchTo(program.section(name, directive));
            case ".section" -> program.switchTo(section(directive));
            case ".previous" -> program.switchTo(program.previous());
            case ".pushsection" -> {
                pushed.push(program.current());
                program.switchTo(section(directive));
            }
            case ".popsection" -> {
                if (pushed.isEmpty()) {
                    throw lexer.error(directive, "there is no .pushsection to undo");
                }
                program.switchTo(pushed.pop());
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private SectionDraft section(Token directive) {
        Token start = lexer.peek();
        StringBuilder written = new StringBuilder(lexer.name());
        while (!lexer.peek().endsStatement() && !lexer.peek().is(",")) {
            written.append(lexer.next().text());
        }
        String name = isInCapitals(directive.text()) ? standardName(written.toString()) : written.toString();
        Traits usual = SectionDraft.usualTraits(name);
        int flags = usual.flags() | (lexer.accept(",") ? flags(lexer.expect(Kind.STRING, "quoted flags")) : 0);
        int type = lexer.accept(",") ? type() : usual.type();
        int entrySize = (flags & Section.MERGE) != 0 && lexer.accept(",") ? (int) expressions.constant(0, 1 << 16) : 0;
        // What remains names a group. Its symbols are weak, so that duplicates link without one.
        lexer.skipStatement();
        return program.section(name, new Traits(type, flags, entrySize), start);
    }

    /** In a source that is all capitals, {@code .RODATA} is the {@code .rodata} that linkers know. */
    private static String standardName(String written) {
        String lowerCase = written.toLowerCase(Locale.ROOT);
        if (written.equalsIgnoreCase(STACK_NOTE)) {
            return STACK_NOTE;
        }
        boolean isStandard = SectionDraft.usualTraits(lowerCase).flags() != 0 || SectionDraft.isForDebuggers(lowerCase);
        return isStandard && isInCapitals(written) ? lowerCase : written;
    }

    private static boolean isInCapitals(String text) {
        return text.equals(text.toUpperCase(Locale.ROOT));
    }

    private int flags(Token quoted) {
        String letters = StringLiteral.text(quoted);
        // Only S means one thing as a capital and another not. Strings are merged, and small data is not.
        boolean isCapitalSmall = letters.contains("A") && !letters.contains("M");
        int flags = 0;
        for (int i = 0; i < letters.length(); i++) {
            flags |= switch (letters.charAt(i)) {
                case 'a', 'A' -> Section.ALLOCATE;
                case 'w', 'W' -> Section.WRITE;
                case 'x', 'X' -> Section.EXECUTE;
                case 'M' -> Section.MERGE;
                case 'S' -> isCapitalSmall ? Section.SMALL_DATA : Section.STRINGS;
                case 'T' -> Section.THREAD_LOCAL;
                case 's' -> Section.SMALL_DATA;
                case 'G', 'R', 'o', 'O', 'e', 'E' -> 0;
                default -> throw lexer.error(quoted, "unknown section flag '" + letters.charAt(i) + "'");
            };
        }
        return flags;
    }

    private int type() {
        return switch (lexer.typeName()) {
            case "nobits" -> Section.NO_BITS;
            case "note" -> Section.NOTE;
            case "init_array" -> Section.INIT_ARRAY;
            case "fini_array" -> Section.FINI_ARRAY;
            default -> Section.PROGRAM_BITS;
        };
    }
}
