package hvx.core.asm.parse;

import hvx.core.asm.program.Expression;
import hvx.core.asm.program.ExpressionParser;
import hvx.core.asm.program.Fragment;
import hvx.core.asm.program.Program;
import hvx.core.asm.syntax.AsmLexer;
import hvx.core.asm.syntax.AsmToken;
import hvx.core.asm.syntax.AsmToken.Kind;
import hvx.core.asm.syntax.StringLiteral;
import java.util.Arrays;
import java.util.function.Supplier;

/** Reads the directives that add data or padding to the current section. */
final class DataDirectives {
    private static final int MAX_ALIGNMENT_BITS = 24;

    private final AsmLexer lexer;
    private final ExpressionParser expressions;
    private final Program program;

    DataDirectives(AsmLexer lexer, ExpressionParser expressions, Program program) {
        this.lexer = lexer;
        this.expressions = expressions;
        this.program = program;
    }

    void parse(AsmToken directive) {
        String name = directive.lowerCase();
        switch (name) {
            case ".byte" -> integers(1);
            case ".half", ".hword", ".short", ".2byte" -> integers(2);
            case ".word", ".long", ".int", ".4byte" -> integers(4);
            case ".quad", ".dword", ".8byte" -> integers(8);
            case ".float", ".single" -> each(() -> real(Float.BYTES));
            case ".double" -> each(() -> real(Double.BYTES));
            case ".uleb128", ".sleb128" -> each(() -> new Fragment.Leb(name.equals(".sleb128"), expressions.parse()));
            case ".ascii" -> each(() -> string(0));
            case ".asciz", ".string" -> each(() -> string(1));
            case ".space", ".skip", ".zero" -> space(directive);
            case ".fill" -> fill(directive);
            case ".align", ".balign" -> align(boundary(), directive);
            case ".p2align" -> align(1 << expressions.constant(0, MAX_ALIGNMENT_BITS), directive);
            case ".org" -> program.current().add(new Fragment.Origin(expressions.parse(), fillByte()));
            case ".include" -> throw lexer.error(directive, "use #include, in a .S file");
            default -> throw lexer.error(directive, "unknown directive " + directive.describe());
        }
    }

    /** Reads an alignment in bytes. */
    int boundary() {
        AsmToken start = lexer.peek();
        int boundary = (int) Math.max(1, expressions.constant(0, 1 << MAX_ALIGNMENT_BITS));
        if (Integer.bitCount(boundary) != 1) {
            throw lexer.error(start, "an alignment must be a power of two");
        }
        return boundary;
    }

    /** Reads a number of bytes or units. The layout refuses one that is over the limit. */
    int count() {
        return (int) Math.min(expressions.constant(0, Long.MAX_VALUE), Integer.MAX_VALUE);
    }

    private void each(Supplier<Fragment> item) {
        if (!lexer.peek().endsStatement()) {
            do {
                program.addLocated(item.get());
            } while (lexer.accept(","));
        }
    }

    private void integers(int size) {
        each(() -> new Fragment.Datum(size, expressions.parse()));
    }

    private Fragment real(int size) {
        AsmToken start = lexer.peek();
        StringBuilder text = new StringBuilder();
        while (!lexer.peek().endsStatement() && !lexer.peek().is(",")) {
            text.append(lexer.next().lowerCase());
        }
        String java = text.toString().replaceFirst("inf(inity)?", "Infinity").replace("nan", "NaN");
        try {
            long bits = size == Float.BYTES
                    ? Float.floatToRawIntBits(Float.parseFloat(java))
                    : Double.doubleToRawLongBits(Double.parseDouble(java));
            return new Fragment.Datum(size, new Expression.Constant(bits, start));
        } catch (NumberFormatException malformed) {
            throw lexer.error(start, "'" + text + "' is not a floating-point number");
        }
    }

    private Fragment string(int terminators) {
        AsmToken quoted = lexer.expect(Kind.STRING, "a string");
        byte[] bytes = StringLiteral.bytes(quoted);
        return new Fragment.Bytes(Arrays.copyOf(bytes, bytes.length + terminators), 1, quoted);
    }

    private void space(AsmToken directive) {
        int count = count();
        program.current().add(new Fragment.Bytes(new byte[] {fillByte()}, count, directive));
    }

    /** {@code .fill count, size, value}: only the low four bytes of each unit come from the value. */
    private void fill(AsmToken directive) {
        int count = count();
        byte[] pattern = new byte[(int) optional(1, 0, Long.BYTES)];
        long value = optional(0, Long.MIN_VALUE, Long.MAX_VALUE);
        for (int i = 0; i < Math.min(pattern.length, Integer.BYTES); i++) {
            pattern[i] = (byte) (value >> (Byte.SIZE * i));
        }
        program.addLocated(new Fragment.Bytes(pattern, count, directive));
    }

    private void align(int boundary, AsmToken directive) {
        byte fill = fillByte();
        int limit = (int) optional(boundary, 1, Integer.MAX_VALUE);
        program.current().add(new Fragment.Alignment(boundary, fill, limit, directive));
    }

    private byte fillByte() {
        return (byte) optional(0, Byte.MIN_VALUE, 0xff);
    }

    /** The constant after a comma, if both are there. */
    private long optional(long absent, long least, long greatest) {
        return lexer.accept(",") && !lexer.peek().is(",") ? expressions.constant(least, greatest) : absent;
    }
}
