package hvx.core.asm.dwarf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import hvx.core.asm.program.ExpressionParser;
import hvx.core.asm.program.Program;
import hvx.core.asm.syntax.AsmLexer;
import hvx.core.asm.syntax.AsmToken;
import hvx.core.asm.syntax.AsmToken.Kind;
import hvx.core.asm.syntax.StringLiteral;
import java.math.BigInteger;
import java.util.Optional;

/** Reads {@code .file}, {@code .loc} and {@code .loc_label}, which fill the {@link LineTable}. */
public final class LineDirectives {
    private static final long MAX_WORD = 0xffffffffL;

    private final AsmLexer lexer;
    private final ExpressionParser expressions;
    private final Program program;
    private final LineTable table = new LineTable();
    private final SourceFiles files = table.files;

    /** The one option that lasts from one {@code .loc} to the next. */
    private boolean isStatement = true;

    public LineDirectives(AsmLexer lexer, ExpressionParser expressions, Program program) {
        this.lexer = lexer;
        this.expressions = expressions;
        this.program = program;
        program.tables.add(table);
    }

    /** Reads what follows the directive, if it is one of these. */
    public boolean parse(AsmToken directive) {
        switch (directive.lowerCase()) {
            case ".file" -> {
                if (lexer.peek().kind() == Kind.STRING) {
                    program.fileNames.add(lexer.name());
                } else {
                    numberedFile();
                }
            }
            case ".loc" -> table.locate(position(), program.current(), directive);
            case ".loc_label" ->
                table.startSequence(
                        program.reserve(lexer.name(), LineTable.SECTION, directive), program.current(), directive);
            default -> {
                return false;
            }
        }
        return true;
    }

    /** The table lists files by their order, so no number may be left out. */
    public void requireComplete() {
        files.byNumber.forEach((number, file) -> {
            if (number > 1 && !files.byNumber.containsKey(number - 1)) {
                throw lexer.error(file.place(), "there is a file " + number + ", but no file " + (number - 1));
            }
        });
    }

    /** {@code number "directory" "name" md5 sum source "text"}; only the number and the name are needed. */
    private void numberedFile() {
        AsmToken start = lexer.peek();
        int number = (int) expressions.constant(0, Integer.MAX_VALUE);
        if (number != 0 && files.byNumber.containsKey(number)) {
            throw lexer.error(start, "there is already a file " + number);
        }
        String first = string();
        boolean hasDirectory = lexer.peek().kind() == Kind.STRING;
        String name = hasDirectory ? string() : first;
        Optional<BigInteger> md5 = Optional.empty();
        Optional<String> text = Optional.empty();
        while (!lexer.peek().endsStatement()) {
            AsmToken option = lexer.next();
            switch (option.lowerCase()) {
                case "md5" -> md5 = Optional.of(checksum());
                case "source" -> text = Optional.of(string());
                default -> throw lexer.error(option, "expected md5 or source, found " + option.describe());
            }
        }
        String directory = hasDirectory ? first : "";
        files.add(number, new SourceFiles.Entry(directory, name.isEmpty() ? "<stdin>" : name, md5, text, start));
    }

    private String string() {
        AsmToken quoted = lexer.expect(Kind.STRING, "a string");
        String text = new String(StringLiteral.bytes(quoted), ISO_8859_1);
        if (text.indexOf(0) >= 0) {
            throw lexer.error(quoted, "a string in a line table cannot hold a zero byte");
        }
        return text;
    }

    private BigInteger checksum() {
        if (!lexer.peek().lowerCase().matches("0x\\p{XDigit}{1," + 2 * SourceFiles.MD5_BYTES + "}")) {
            throw lexer.expected("0x and up to " + 2 * SourceFiles.MD5_BYTES + " hexadecimal digits");
        }
        return new BigInteger(lexer.next().text().substring(2), 16);
    }

    /** {@code file line column options}; only the file is needed. */
    private LineTable.Position position() {
        AsmToken start = lexer.peek();
        int file = (int) expressions.constant(0, Integer.MAX_VALUE);
        if (!files.byNumber.containsKey(file)) {
            throw lexer.error(start, "'.loc' names file " + file + ", and no '.file " + file + "' comes before it");
        }
        long line = optionalNumber();
        long column = optionalNumber();
        int flags = 0;
        long isa = 0;
        long discriminator = 0;
        while (!lexer.peek().endsStatement()) {
            AsmToken option = lexer.next();
            switch (option.lowerCase()) {
                case "basic_block" -> flags |= 1 << LineTable.SET_BASIC_BLOCK;
                case "prologue_end" -> flags |= 1 << LineTable.SET_PROLOGUE_END;
                case "epilogue_begin" -> flags |= 1 << LineTable.SET_EPILOGUE_BEGIN;
                case "is_stmt" -> isStatement = expressions.constant(0, 1) == 1;
                case "isa" -> isa = expressions.constant(0, MAX_WORD);
                case "discriminator" -> discriminator = expressions.constant(0, MAX_WORD);
                default -> throw lexer.error(option, "'.loc' has no option " + option.describe());
            }
        }
        return new LineTable.Position(file, line, column, isStatement, flags, isa, discriminator);
    }

    private long optionalNumber() {
        return lexer.peek().kind() == Kind.NUMBER ? expressions.constant(0, MAX_WORD) : 0;
    }
}
