package hvx.core.asm.match;

import hvx.core.asm.program.ExpressionParser;
import hvx.core.asm.program.Phrase;
import hvx.core.asm.program.PhraseOperand;
import hvx.core.asm.syntax.AsmLexer;
import hvx.core.asm.syntax.AsmToken;
import hvx.core.asm.syntax.AsmToken.Kind;
import hvx.core.isa.Operand;
import hvx.core.isa.Register;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads an instruction without knowing any: registers and immediates become arguments, and the rest is its shape. */
public final class PhraseParser {
    private static final int MAX_SHAPE_LENGTH = 200;
    private static final List<String> BEFORE_TARGET = List.of("jump", "jump:t", "jump:nt", "call", "loop0(", "loop1(");

    private final AsmLexer lexer;
    private final ExpressionParser expressions;
    private final Map<String, Optional<Register>> registers = new HashMap<>();
    private final StringBuilder shape = new StringBuilder();
    private final List<PhraseOperand> arguments = new ArrayList<>();
    private int endOfArgument;

    public PhraseParser(AsmLexer lexer, ExpressionParser expressions) {
        this.lexer = lexer;
        this.expressions = expressions;
    }

    public Phrase parse() {
        AsmToken start = lexer.peek();
        shape.setLength(0);
        arguments.clear();
        while (!lexer.peek().endsStatement() && !lexer.peek().is("{")) {
            AsmToken token = lexer.peek();
            if (shape.length() > MAX_SHAPE_LENGTH) {
                throw lexer.error(start, "this is too long to be an instruction");
            } else if (token.is("#") || token.is("##") || (!token.is(":") && expectsTarget())) {
                boolean forced = lexer.accept("##");
                lexer.accept("#");
                add(new PhraseOperand.Immediate(expressions.parse(), forced), "#");
            } else if (token.kind() != Kind.WORD || !takeRegister()) {
                shape.append(lexer.next().lowerCase());
            }
        }
        return new Phrase(shape.toString(), List.copyOf(arguments), start);
    }

    /** Whether the next tokens are a register's name with a colon in it, such as {@code r1:0}. */
    public boolean seesPair() {
        return lexer.peek(1).is(":")
                && register(lexer.peek().lowerCase() + ":" + stem(lexer.peek(2)))
                        .isPresent();
    }

    /** Whether the next token is a register, perhaps with a suffix, or one of the two that instructions spell out. */
    public boolean seesRegister() {
        String stem = stem(lexer.peek());
        return register(stem).isPresent() || stem.equals("z") || stem.equals("vtmp");
    }

    private boolean expectsTarget() {
        for (String ending : BEFORE_TARGET) {
            int start = shape.length() - ending.length();
            if (start >= 0 && shape.indexOf(ending, start) == start) {
                return true;
            }
        }
        return false;
    }

    private boolean takeRegister() {
        AsmToken first = lexer.peek();
        boolean isPair = seesPair();
        AsmToken last = lexer.peek(isPair ? 2 : 0);
        Optional<Register> register = first.lowerCase().equals("vtmp.new")
                ? Optional.of(new Register(Operand.Kind.VECTOR, Register.GATHER_RESULT))
                : register(isPair ? first.lowerCase() + ":" + stem(last) : stem(last));
        // The gp of "memw(gp+#4)" is part of the syntax.
        if (register.isEmpty()
                || (first.lowerCase().equals("gp") && lexer.peek(1).is("+"))) {
            return false;
        }
        for (int taken = isPair ? 3 : 1; taken > 0; taken--) {
            lexer.next();
        }
        add(
                new PhraseOperand.Named(register.get(), first),
                Phrase.mark(register.get().kind())
                        + last.lowerCase().substring(stem(last).length()));
        return true;
    }

    /** Real code leaves out commas between operands, as LLVM's assembler lets it. */
    private void add(PhraseOperand argument, String mark) {
        if (!arguments.isEmpty()
                && shape.length() == endOfArgument
                && shape.lastIndexOf("(") > shape.lastIndexOf(")")) {
            shape.append(',');
        } else if (!shape.isEmpty() && shape.charAt(shape.length() - 1) == mark.charAt(0)) {
            // Or two registers in a row would read as a pair.
            shape.append(' ');
        }
        arguments.add(argument);
        endOfArgument = shape.append(mark).length();
    }

    private Optional<Register> register(String name) {
        return registers.computeIfAbsent(name, Register::named);
    }

    /** A word without its suffix: the {@code v0} of {@code V0.h}. */
    private static String stem(AsmToken word) {
        String text = word.lowerCase();
        int dot = text.indexOf('.');
        return dot < 0 ? text : text.substring(0, dot);
    }
}
