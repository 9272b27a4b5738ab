package hvx.core.asm;

import hvx.core.asm.Token.Kind;
import hvx.core.elf.BuildAttributes;
import hvx.core.elf.Section;
import java.util.Arrays;

/** Reads the directives that describe the file as a whole, to linkers and debuggers. */
record FileDirectives(Lexer lexer, ExpressionParser expressions, Program program, Assembler.Tables tables) {
    private static final Section.Traits STRINGS =
            new Section.Traits(Section.PROGRAM_BITS, Section.MERGE | Section.STRINGS, 1);

    /** Reads what follows the directive, if it is one of these. */
    boolean parse(Token directive) {
        switch (directive.lowerCase().startsWith(".cfi_") ? ".cfi_" : directive.lowerCase()) {
            case ".attribute" -> attribute();
            case ".ident" -> comment(lexer.expect(Kind.STRING, "a string"));
            case ".addrsig" -> program.listsSignificant = true;
            case ".addrsig_sym" -> program.significant.add(program.labels().named(lexer.name(), directive));
            case ".file" -> {
                if (lexer.peek().kind() == Kind.STRING) {
                    program.fileNames.add(lexer.name());
                } else {
                    leaveOut(directive, "a line table");
                }
            }
            case ".loc" -> leaveOut(directive, "a line table");
            case ".cfi_" -> leaveOut(directive, "an unwind table");
            // LLVM's assembler takes it too, and pads nothing.
            case ".falign" -> {}
            default -> {
                return false;
            }
        }
        return true;
    }

    private void leaveOut(Token directive, String table) {
        if (tables == Assembler.Tables.REFUSE) {
            throw lexer.error(
                    directive,
                    directive.describe() + " asks for " + table
                            + ", which is not supported; hvx asm --strip-debug leaves it out");
        }
        lexer.restOfStatement();
    }

    private void attribute() {
        Token start = lexer.peek();
        int tag = start.kind() == Kind.WORD
                ? BuildAttributes.tagNamed(lexer.next().lowerCase())
                        .orElseThrow(() -> lexer.error(start, "unknown attribute " + start.describe()))
                : (int) expressions.constant(0, Integer.MAX_VALUE);
        lexer.expect(",");
        program.attributes.put(tag, (int) expressions.constant(0, Integer.MAX_VALUE));
    }

    /** The section starts with an empty string. */
    private void comment(Token quoted) {
        SectionDraft comments = program.section(SectionDraft.Key.of(".comment"), STRINGS, quoted);
        comments.add(new Fragment.Bytes(new byte[1], comments.fragments.isEmpty() ? 1 : 0, quoted));
        byte[] text = StringLiteral.bytes(quoted);
        comments.add(new Fragment.Bytes(Arrays.copyOf(text, text.length + 1), 1, quoted));
    }
}
