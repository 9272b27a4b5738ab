package hvx.core.asm.parse;

import hvx.core.asm.program.ExpressionParser;
import hvx.core.asm.program.Label;
import hvx.core.asm.program.Program;
import hvx.core.asm.program.SectionDraft;
import hvx.core.asm.syntax.AsmLexer;
import hvx.core.asm.syntax.AsmToken;
import hvx.core.asm.syntax.AsmToken.Kind;
import hvx.core.asm.syntax.StringLiteral;
import hvx.core.elf.ElfWriter;
import hvx.core.elf.Section;
import hvx.core.elf.Section.Traits;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Optional;

/** Reads the directives that choose the current section. */
final class SectionDirectives {
    private static final String STACK_NOTE = ".note.GNU-stack";

    private final AsmLexer lexer;
    private final ExpressionParser expressions;
    private final Program program;
    /** The current and the previous section, at each {@code .pushsection}. */
    private final Deque<SectionDraft> pushed = new ArrayDeque<>();

    SectionDirectives(AsmLexer lexer, ExpressionParser expressions, Program program) {
        this.lexer = lexer;
        this.expressions = expressions;
        this.program = program;
    }

    /** Reads what follows the directive, if it is one of these. */
    boolean parse(AsmToken directive) {
        String name = directive.lowerCase();
        switch (name) {
            case ".text", ".data", ".bss", ".rodata" -> program.switchTo(program.section(name, directive));
            case ".section" -> program.switchTo(section(directive));
            case ".previous" -> program.switchTo(program.previous());
            case ".pushsection" -> {
                pushed.push(program.current());
                pushed.push(program.previous());
                program.switchTo(section(directive));
            }
            case ".popsection" -> {
                if (pushed.isEmpty()) {
                    throw lexer.error(directive, "there is no .pushsection to undo");
                }
                program.switchTo(pushed.pop());
                program.switchTo(pushed.pop());
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    /** {@code name, "flags", @type}, then an entry size, a linked symbol and a group if the flags have them. */
    private SectionDraft section(AsmToken directive) {
        AsmToken start = lexer.peek();
        StringBuilder written = new StringBuilder(lexer.name());
        while (!lexer.peek().endsStatement() && !lexer.peek().is(",")) {
            written.append(lexer.next().text());
        }
        String name = isInCapitals(directive.text()) ? standardName(written.toString()) : written.toString();
        Traits usual = SectionDraft.usualTraits(name);
        Optional<AsmToken> letters =
                lexer.accept(",") ? Optional.of(lexer.expect(Kind.STRING, "quoted flags")) : Optional.empty();
        int stated = letters.map(this::flags).orElse(0);
        boolean hasType = lexer.accept(",");
        int type = hasType ? type() : usual.type();
        int entrySize = follows(stated, Section.MERGE, "an entry size") ? (int) expressions.constant(1, 1 << 16) : 0;
        SectionDraft.Key key = key(
                name,
                stated,
                letters.filter(quoted -> quoted.text().contains("?")).isPresent());
        Traits traits =
                new Traits(type, usual.flags() | stated | (key.group().isPresent() ? Section.IN_GROUP : 0), entrySize);
        SectionDraft section = program.section(key, traits, start);
        if ((stated != 0 || hasType)
                && (section.traits.flags() != traits.flags()
                        || section.traits.entrySize() != entrySize
                        || (hasType && section.traits.type() != type))) {
            throw lexer.error(start, "the section " + name + " already has other flags, or another type");
        }
        return section;
    }

    private SectionDraft.Key key(String name, int flags, boolean staysInGroup) {
        AsmToken start = lexer.peek();
        Optional<Label> linkedTo = follows(flags, Section.LINK_ORDER, "a symbol")
                ? Optional.of(program.labels().named(lexer.name(), start))
                : Optional.empty();
        if (linkedTo.filter(label -> label.section == null).isPresent()) {
            throw lexer.error(start, "the symbol that a section is linked to must be defined before it");
        }
        Optional<Section.Group> group = follows(flags, Section.IN_GROUP, "a group's name")
                ? Optional.of(new Section.Group(groupName(), acceptWord("comdat")))
                : program.current().key.group().filter(current -> staysInGroup);
        long unique = -1;
        if (acceptWord("unique")) {
            lexer.expect(",");
            unique = expressions.constant(0, 0xffffffffL);
        }
        return new SectionDraft.Key(name, group, linkedTo, unique);
    }

    /** That of a type's debug information is a number. */
    private String groupName() {
        return lexer.peek().kind() == Kind.NUMBER ? lexer.next().text() : lexer.name();
    }

    /** Whether the flags have this one, which then needs an operand. */
    private boolean follows(int flags, int flag, String operand) {
        if ((flags & flag) != 0 && !lexer.accept(",")) {
            throw lexer.expected(operand);
        }
        return (flags & flag) != 0;
    }

    private boolean acceptWord(String word) {
        boolean isNext = lexer.peek().is(",") && lexer.peek(1).lowerCase().equals(word);
        if (isNext) {
            lexer.next();
            lexer.next();
        }
        return isNext;
    }

    /** In a source that is all capitals, {@code .RODATA} is the {@code .rodata} that linkers know. */
    private static String standardName(String written) {
        String lowerCase = written.toLowerCase(Locale.ROOT);
        if (written.equalsIgnoreCase(STACK_NOTE)) {
            return STACK_NOTE;
        }
        boolean isStandard = SectionDraft.usualTraits(lowerCase).flags() != 0 || lowerCase.startsWith(".debug_");
        return isStandard && isInCapitals(written) ? lowerCase : written;
    }

    private static boolean isInCapitals(String text) {
        return text.equals(text.toUpperCase(Locale.ROOT));
    }

    private int flags(AsmToken quoted) {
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
                case 'G' -> Section.IN_GROUP;
                case 'R' -> Section.RETAIN;
                case 'o', 'O' -> Section.LINK_ORDER;
                case 'e', 'E' -> Section.EXCLUDE;
                case '?' -> 0;
                default -> throw lexer.error(quoted, "unknown section flag '" + letters.charAt(i) + "'");
            };
        }
        return flags;
    }

    private int type() {
        AsmToken start = lexer.peek();
        if (lexer.peek(1).kind() == Kind.NUMBER && (lexer.accept("@") || lexer.accept("%"))) {
            int number = (int) expressions.constant(1, 0xffffffffL);
            if (!ElfWriter.takesContentsOf(number)) {
                throw lexer.error(start, "a section of type " + number + " is the assembler's to make");
            }
            return number;
        }
        String name = lexer.typeName();
        return switch (name) {
            case "progbits" -> Section.PROGRAM_BITS;
            case "nobits" -> Section.NO_BITS;
            case "note" -> Section.NOTE;
            case "init_array" -> Section.INIT_ARRAY;
            case "fini_array" -> Section.FINI_ARRAY;
            case "preinit_array" -> Section.PREINIT_ARRAY;
            default -> throw lexer.error(start, "the section type @" + name + " is not supported");
        };
    }
}
