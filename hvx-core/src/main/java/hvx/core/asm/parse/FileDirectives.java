package hvx.core.asm.parse;

import hvx.core.asm.program.ExpressionParser;
import hvx.core.asm.program.Fragment;
import hvx.core.asm.program.Program;
import hvx.core.asm.program.SectionDraft;
import hvx.core.asm.syntax.AsmLexer;
import hvx.core.asm.syntax.AsmToken;
import hvx.core.asm.syntax.AsmToken.Kind;
import hvx.core.asm.syntax.StringLiteral;
import hvx.core.elf.BuildAttributes;
import java.util.Arrays;

/** Reads the directives that describe the file as a whole, to linkers. */
record FileDirectives(AsmLexer lexer, ExpressionParser expressions, Program program) {
    /** Reads what follows the directive, if it is one of these. */
    boolean parse(AsmToken directive) {
        switch (directive.lowerCase()) {
            case ".attribute" -> attribute();
            case ".ident" -> comment(lexer.expect(Kind.STRING, "a string"));
            case ".addrsig" -> program.listsSignificant = true;
            case ".addrsig_sym" -> program.significant.add(program.labels().named(lexer.name(), directive));
            // LLVM's assembler takes it too, and pads nothing.
            case ".falign" -> {}
            default -> {
                return false;
            }
        }
        return true;
    }

    private void attribute() {
        AsmToken start = lexer.peek();
        int tag = start.kind() == Kind.WORD
                ? BuildAttributes.tagNamed(lexer.next().lowerCase())
                        .orElseThrow(() -> lexer.error(start, "unknown attribute " + start.describe()))
                : (int) expressions.constant(0, Integer.MAX_VALUE);
        lexer.expect(",");
        program.attributes.put(tag, (int) expressions.constant(0, Integer.MAX_VALUE));
    }

    /** The section starts with an empty string. */
    private void comment(AsmToken quoted) {
        SectionDraft comments = program.section(SectionDraft.Key.of(".comment"), SectionDraft.STRINGS, quoted);
        comments.add(new Fragment.Bytes(new byte[1], comments.fragments.isEmpty() ? 1 : 0, quoted));
        byte[] text = StringLiteral.bytes(quoted);
        comments.add(new Fragment.Bytes(Arrays.copyOf(text, text.length + 1), 1, quoted));
    }
}
