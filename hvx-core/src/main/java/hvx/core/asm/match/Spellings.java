package hvx.core.asm.match;

import hvx.core.asm.program.Expression;
import hvx.core.asm.program.Expression.Constant;
import hvx.core.asm.program.Phrase;
import hvx.core.asm.program.PhraseOperand;
import hvx.core.asm.program.PhraseOperand.Immediate;
import hvx.core.asm.program.PhraseOperand.Named;
import hvx.core.asm.syntax.AsmToken;
import hvx.core.asm.syntax.InfixOperator;
import hvx.core.isa.Operand.Kind;
import hvx.core.isa.Register;
import hvx.core.isa.Syntax;
import hvx.core.isa.TableFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites a phrase that the table does not have, such as {@code r0 = neg(r1)}, into the one that it stands for. */
final class Spellings {
    private static final Pattern BARE_GUARD = Pattern.compile("^if(!?[PQ](\\.new)?)");
    private static final Pattern GUARD = Pattern.compile("if\\(!?P(\\.new)?\\)");
    private static final Pattern NO_HINT = Pattern.compile("^(if.*jumpr?)([#R])$");
    private static final Pattern NO_OFFSET = Pattern.compile("(mem[a-z]*|_fifo|dcfetch)\\(R\\)");
    private static final Pattern NO_SHIFT = Pattern.compile("mem[a-z]*\\(R\\+R\\)");
    private static final Pattern ABSOLUTE = Pattern.compile("^((?:R+=)?mem[a-z]*\\()#");
    private static final Pattern MARK = Pattern.compile("[A-Z]+|#");

    private final AsmToken place;
    private final List<PhraseOperand> arguments;

    private Spellings(List<PhraseOperand> arguments, AsmToken place) {
        this.arguments = arguments;
        this.place = place;
    }

    static Phrase standard(Phrase written) {
        String shape = BARE_GUARD.matcher(written.shape()).replaceFirst("if($1)");
        shape = NO_HINT.matcher(shape).replaceFirst("$1:nt$2");
        shape = ABSOLUTE.matcher(shape).replaceFirst("$1gp+#");
        Phrase phrase = withZero(withZero(written.reshaped(shape), NO_OFFSET, "+#"), NO_SHIFT, "<<#");
        Matcher guard = GUARD.matcher(phrase.shape());
        int guardLength = guard.lookingAt() ? guard.end() : 0;
        List<PhraseOperand> arguments = new ArrayList<>(phrase.arguments().subList(0, guardLength > 0 ? 1 : 0));
        Phrase body = new Spellings(
                        phrase.arguments()
                                .subList(arguments.size(), phrase.arguments().size()),
                        phrase.place())
                .rewrite(phrase.shape().substring(guardLength));
        arguments.addAll(body.arguments());
        return new Phrase(phrase.shape().substring(0, guardLength) + body.shape(), arguments, phrase.place());
    }

    /** Adds a zero before the bracket with which the pattern ends. */
    private static Phrase withZero(Phrase phrase, Pattern omission, String omitted) {
        Matcher found = omission.matcher(phrase.shape());
        if (!found.find()) {
            return phrase;
        }
        String before = phrase.shape().substring(0, found.end() - 1);
        List<PhraseOperand> arguments = new ArrayList<>(phrase.arguments());
        int count = (int) MARK.matcher(before).results().count();
        arguments.add(Math.min(count, arguments.size()), Immediate.of(0, phrase.place()));
        return new Phrase(before + omitted + phrase.shape().substring(before.length()), arguments, phrase.place());
    }

    private Phrase rewrite(String shape) {
        return switch (shape) {
            case "R=neg(R)" -> as("R=sub(#,R)", at(0), number(0), at(1));
            case "R=not(R)" -> as("R=sub(#,R)", at(0), number(-1), at(1));
            case "R=zxtb(R)" -> as("R=and(R,#)", at(0), at(1), number(255));
            case "R=R" -> as("R=add(R,#)", at(0), at(1), number(0));
            case "RR=RR" -> as("RR=combine(R,R)", at(0), high(1), low(1));
            case "RR=#" -> as("RR=combine(#,#)", at(0), number(isNegative(1) ? -1 : 0), at(1));
            case "R=mpyi(R,#)" ->
                isNegative(2) ? as("R=-mpyi(R,#)", at(0), at(1), linear(2, -1, 0)) : same("R=+mpyi(R,#)");
            case "P=P" -> as("P=or(P,P)", at(0), at(1), at(1));
            case "P=cmp.lt(R,R)" -> as("P=cmp.gt(R,R)", at(0), at(2), at(1));
            case "P=cmp.ltu(R,R)" -> as("P=cmp.gtu(R,R)", at(0), at(2), at(1));
            case "P=cmp.ge(R,#)" -> lessOne("P=cmp.gt(R,#)");
            case "P=cmp.geu(R,#)" -> isZero(2) ? as("P=cmp.eq(R,R)", at(0), at(1), at(1)) : lessOne("P=cmp.gtu(R,#)");
            case "allocframe(#)" -> as("allocframe(R,#):raw", named(Kind.SCALAR, 29), at(0));
            case "deallocframe", "dealloc_return", "dealloc_return:t", "dealloc_return:nt" ->
                as(
                        "RR=" + shape.replaceFirst("(:|$)", "(R)$1") + ":raw",
                        named(Kind.SCALAR_PAIR, 30),
                        named(Kind.SCALAR, 30));
            case "trap1(#)" -> as("trap1(R,#)", named(Kind.SCALAR, 0), at(0));
            case "V=#" -> isZero(1) ? as("V=vxor(V,V)", at(0), at(0), at(0)) : same(shape);
            case "VV=#" -> isZero(1) ? as("VV.w=vsub(VV.w,VV.w)", at(0), lastPair(), lastPair()) : same(shape);
            case "VV=VV" -> as("VV=vcombine(V,V)", at(0), high(1), low(1));
            case "V=hi(VV)" -> as("V=V", at(0), high(1));
            case "V=lo(VV)" -> as("V=V", at(0), low(1));
            default -> rewriteRaw(shape);
        };
    }

    /** The spellings whose forms hold an operand in another way. */
    private Phrase rewriteRaw(String shape) {
        return switch (shape) {
            case "R=asrrnd(R,#)" -> isZero(2) ? as("R=R", at(0), at(1)) : lessOne("R=asr(R,#):rnd");
            case "RR=asrrnd(RR,#)" -> isZero(2) ? rewrite("RR=RR") : lessOne("RR=asr(RR,#):rnd");
            case "RR=vasrh(RR,#):rnd" -> isZero(2) ? rewrite("RR=RR") : lessOne("RR=vasrh(RR,#):raw");
            case "R=vasrhub(RR,#):rnd:sat" ->
                isZero(2) ? as("R=vsathub(RR)", at(0), at(1)) : lessOne("R=vasrhub(RR,#):raw");
            case "R=tableidxb(R,#,#)", "R=tableidxh(R,#,#)", "R=tableidxw(R,#,#)", "R=tableidxd(R,#,#)" -> {
                int scale = "bhwd".indexOf(shape.charAt(shape.indexOf('(') - 1));
                yield as(shape + ":raw", at(0), at(1), at(2), linear(3, 1, -scale));
            }
            case "RR=add(R,RR)", "P=boundscheck(R,RR)" ->
                as(shape.replace("(R,", "(RR,") + rawHalf(1), at(0), pairAround(1), at(2));
            case "RR=vrcmpys(RR,R):<<1:sat", "RR+=vrcmpys(RR,R):<<1:sat", "R=vrcmpys(RR,R):<<1:rnd:sat" ->
                as(shape.replace(",R)", ",RR)") + rawHalf(2), at(0), at(1), pairAround(2));
            default -> same(Synonyms.SHAPES.getOrDefault(shape, shape));
        };
    }

    private Phrase as(String shape, PhraseOperand... newArguments) {
        return new Phrase(shape, List.of(newArguments), place);
    }

    private Phrase same(String shape) {
        return new Phrase(shape, arguments, place);
    }

    private Phrase lessOne(String shape) {
        return as(shape, at(0), at(1), linear(2, 1, -1));
    }

    private PhraseOperand at(int index) {
        return arguments.get(index);
    }

    private PhraseOperand number(int value) {
        return Immediate.of(value, place);
    }

    /** {@code factor * argument + term} */
    private PhraseOperand linear(int index, int factor, int term) {
        Immediate given = (Immediate) at(index);
        Expression result = given.expression() instanceof Constant known
                ? new Constant(factor * known.value() + term, known.place())
                : new Expression.Binary(
                        InfixOperator.ADD, given.expression(), new Constant(term, place), given.place());
        return new Immediate(result, given.forced());
    }

    private boolean isZero(int index) {
        return ((Immediate) at(index)).expression() instanceof Constant known && known.value() == 0;
    }

    private boolean isNegative(int index) {
        return ((Immediate) at(index)).expression() instanceof Constant known && known.value() < 0;
    }

    private PhraseOperand named(Kind kind, int number) {
        return new Named(new Register(kind, number), place);
    }

    private PhraseOperand lastPair() {
        return named(Kind.VECTOR_PAIR, 30);
    }

    private PhraseOperand low(int index) {
        return new Named(register(index).parts().get(0), place);
    }

    private PhraseOperand high(int index) {
        return new Named(register(index).parts().get(1), place);
    }

    private PhraseOperand pairAround(int index) {
        return named(Kind.SCALAR_PAIR, register(index).number() & ~1);
    }

    private String rawHalf(int index) {
        return register(index).number() % 2 == 0 ? ":raw:lo" : ":raw:hi";
    }

    private Register register(int index) {
        return ((Named) at(index)).register();
    }

    /** Spellings that leave the arguments as they are. */
    private static final class Synonyms {
        static final Map<String, String> SHAPES = read();

        private static Map<String, String> read() {
            Map<String, String> shapes = new HashMap<>();
            for (List<String> row : TableFile.rows(Spellings.class, "synonyms.isa")) {
                shapes.put(Phrase.shapeOf(Syntax.of(row.get(0))), Phrase.shapeOf(Syntax.of(row.get(1))));
            }
            return Map.copyOf(shapes);
        }
    }
}
