package hvx.core.asm.program;

import hvx.core.asm.syntax.AsmToken;
import hvx.core.isa.Operand.Kind;
import hvx.core.isa.Syntax;
import hvx.core.isa.Syntax.Mention;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * An instruction as written, split into its shape and its arguments. The shape is the text in lower case without
 * blanks, with a mark for each argument: that of {@code R1:0 = memd(sp + #8)} is {@code RR=memd(R+#)}.
 */
public record Phrase(String shape, List<PhraseOperand> arguments, AsmToken place) {
    public static String mark(Kind kind) {
        return switch (kind) {
            case SCALAR -> "R";
            case SCALAR_PAIR -> "RR";
            case PREDICATE -> "P";
            case CONTROL, MODIFIER -> "C";
            case CONTROL_PAIR -> "CC";
            case VECTOR -> "V";
            case VECTOR_PAIR -> "VV";
            case VECTOR_QUAD -> "VVVV";
            case VECTOR_PREDICATE -> "Q";
            case IMMEDIATE, PC_RELATIVE -> "#";
        };
    }

    /** The shape of every phrase that is written in this syntax. */
    public static String shapeOf(Syntax syntax) {
        String lowerCase = syntax.text().toLowerCase(Locale.ROOT);
        StringBuilder shape = new StringBuilder();
        int copied = 0;
        for (Mention mention : syntax.mentions()) {
            shape.append(lowerCase, copied, mention.start())
                    .append(mark(mention.operand().kind()));
            copied = mention.end();
        }
        return shape.append(lowerCase.substring(copied)).toString().replace(" ", "");
    }

    public Phrase reshaped(String newShape) {
        return new Phrase(newShape, arguments, place);
    }

    /** The phrase of the compound that does both. */
    public Phrase followedBy(Phrase second) {
        List<PhraseOperand> both = new ArrayList<>(arguments);
        both.addAll(second.arguments);
        return new Phrase(shape + ";" + second.shape, both, second.place);
    }
}
