package hvx.core.asm.parse;

import hvx.core.asm.match.FormMatcher;
import hvx.core.asm.match.PacketArranger;
import hvx.core.asm.match.PhraseParser;
import hvx.core.asm.program.Expression;
import hvx.core.asm.program.ExpressionParser;
import hvx.core.asm.program.Fragment;
import hvx.core.asm.program.Fragment.Bundle;
import hvx.core.asm.program.Label;
import hvx.core.asm.program.MatchedForm;
import hvx.core.asm.program.Phrase;
import hvx.core.asm.program.PhraseOperand;
import hvx.core.asm.program.PhraseOperand.Immediate;
import hvx.core.asm.program.Program;
import hvx.core.asm.program.SectionDraft;
import hvx.core.asm.syntax.AsmLexer;
import hvx.core.asm.syntax.AsmToken;
import hvx.core.asm.syntax.AsmToken.Kind;
import hvx.core.asm.syntax.SourceMap;
import hvx.core.isa.Hmx;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Reads a source, statement by statement, into a {@link Program}. */
public final class SourceParser {
    /** Two compounds and a duplex would still need more than the four slots. */
    private static final int MAX_MEMBERS = 6;

    /** Instructions whose first word is followed by a colon, as a label is. */
    private static final Set<String> NOT_LABELS = Set.of("vwhist256:sat", "jump:t", "jump:nt");

    private final AsmLexer lexer;
    private final Program program;
    private final PhraseParser phrases;
    private final DirectiveParser directives;
    private final Macros macros;
    private final Conditionals conditionals;
    private final FormMatcher selector;
    private final PacketArranger packer;

    public SourceParser(SourceMap source, FormMatcher selector, PacketArranger packer) {
        this.lexer = new AsmLexer(source);
        this.program = new Program(source);
        ExpressionParser expressions = new ExpressionParser(lexer, program);
        this.phrases = new PhraseParser(lexer, expressions);
        this.directives = new DirectiveParser(lexer, expressions, program);
        this.macros = new Macros(lexer, expressions);
        this.conditionals = new Conditionals(lexer, expressions, program.labels());
        this.selector = selector;
        this.packer = packer;
    }

    public Program parse() {
        while (lexer.peek().kind() != Kind.END) {
            AsmToken first = lexer.peek();
            if (first.is("{")) {
                packet();
            } else if (first.is("}")) {
                throw lexer.error(first, "this brace closes no packet");
            } else if (!takeOtherThanInstruction()) {
                List<MatchedForm> members = new ArrayList<>();
                instruction(members);
                add(new Bundle(members, false, false, false, first));
            }
        }
        conditionals.requireClosed();
        directives.requireComplete();
        return program;
    }

    /** Takes a separator, a label, an assignment or a directive, if one is next. */
    private boolean takeOtherThanInstruction() {
        AsmToken first = lexer.peek();
        if (first.kind() == Kind.SEPARATOR) {
            lexer.next();
        } else if (seesLabel()) {
            Label label = first.kind() == Kind.NUMBER
                    ? program.labels().defineNumeric(lexer.next())
                    : program.labels().named(lexer.name(), first);
            lexer.expect(":");
            program.define(label, program.current(), first);
        } else if (first.kind() == Kind.WORD && lexer.peek(1).is("=") && !phrases.seesRegister()) {
            assignment(first);
        } else if (macros.take() || conditionals.take()) {
            return true;
        } else if (first.kind() == Kind.WORD && first.text().startsWith(".")) {
            directives.parse();
            if (!lexer.peek().endsStatement()) {
                throw lexer.expected("the end of the directive");
            }
        } else {
            return false;
        }
        return true;
    }

    private boolean seesLabel() {
        AsmToken first = lexer.peek();
        return first.kind() != Kind.PUNCTUATION
                && lexer.peek(1).is(":")
                && !phrases.seesPair()
                && !NOT_LABELS.contains(first.lowerCase() + ":" + lexer.peek(2).lowerCase())
                && !(phrases.seesRegister() && lexer.peek(2).kind() == Kind.NUMBER);
    }

    /** {@code name = value}. A mistyped register would look the same, so what could be one is refused. */
    private void assignment(AsmToken name) {
        if (name.lowerCase().matches("[rvpqm]\\d+(\\..*)?")) {
            throw lexer.error(name, "there is no register " + name.describe());
        }
        Label label = program.labels().named(lexer.name(), name);
        lexer.expect("=");
        if (Hmx.hasText(name.lowerCase() + "=" + lexer.peek().lowerCase())
                && lexer.peek(1).is("(")) {
            throw lexer.error(name, "this instruction " + Hmx.REFUSAL);
        }
        if (!lexer.peek().is("#") && !lexer.peek().is("##") && !phrases.seesRegister()) {
            directives.assign(label, name);
        }
        if (!lexer.peek().endsStatement()) {
            throw lexer.error(name, name.describe() + " is not a register");
        }
    }

    private void packet() {
        AsmToken open = lexer.next();
        List<MatchedForm> members = new ArrayList<>();
        while (!lexer.accept("}")) {
            if (lexer.peek().kind() == Kind.END || lexer.peek().is("{")) {
                throw lexer.error(open, "this packet is never closed");
            } else if (!takeOtherThanInstruction()) {
                instruction(members);
            }
            if (members.size() > MAX_MEMBERS) {
                throw lexer.error(open, "this packet has too many instructions for four words");
            }
        }
        add(withOptions(members, open));
    }

    private Bundle withOptions(List<MatchedForm> members, AsmToken open) {
        List<String> options = new ArrayList<>();
        while (lexer.accept(":")) {
            AsmToken option = lexer.next();
            switch (option.lowerCase()) {
                case "endloop0", "endloop1", "mem_noshuf", "mem_no_order" -> options.add(option.lowerCase());
                case "endloop01" -> options.addAll(List.of("endloop0", "endloop1"));
                default ->
                    throw lexer.error(option, "expected endloop0, endloop1 or mem_noshuf, found " + option.describe());
            }
        }
        return new Bundle(
                members,
                options.contains("endloop0"),
                options.contains("endloop1"),
                options.contains("mem_noshuf"),
                open);
    }

    private void instruction(List<MatchedForm> members) {
        Phrase phrase = phrases.parse();
        switch (phrase.shape()) {
            // The "##" of the next instruction brings it back.
            case "immext(#)" -> {}
            case "R=const32(#)" -> members.add(selector.select(fromLiteral(phrase, "R=memw(gp+#)", Integer.BYTES)));
            case "RR=const64(#)" -> members.add(selector.select(fromLiteral(phrase, "RR=memd(gp+#)", Long.BYTES)));
            default -> members.add(selector.select(phrase));
        }
    }

    /** Puts a constant in small data, and loads it from there. */
    private Phrase fromLiteral(Phrase phrase, String load, int size) {
        AsmToken place = phrase.place();
        SectionDraft literals = program.section(".sdata", place);
        Label label = program.labels().fresh(place);
        literals.add(new Fragment.Alignment(size, (byte) 0, size, place));
        program.define(label, literals, place);
        literals.add(new Fragment.Datum(size, ((Immediate) phrase.arguments().get(1)).expression()));
        PhraseOperand address = new Immediate(new Expression.Reference(label, "", place), false);
        return new Phrase(load, List.of(phrase.arguments().get(0), address), place);
    }

    private void add(Bundle bundle) {
        if (!bundle.members().isEmpty() || bundle.endsLoop0() || bundle.endsLoop1()) {
            Fragment.Packed packed = packer.pack(bundle, UnaryOperator.identity())
                    .orElseThrow(() -> lexer.error(bundle.place(), packer.refusal(bundle, UnaryOperator.identity())));
            program.addLocated(new Fragment.Code(bundle, packed));
        }
    }
}
