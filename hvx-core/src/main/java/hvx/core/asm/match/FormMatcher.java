package hvx.core.asm.match;

import hvx.core.asm.program.Expression.Constant;
import hvx.core.asm.program.MatchedForm;
import hvx.core.asm.program.Phrase;
import hvx.core.asm.program.PhraseOperand.Immediate;
import hvx.core.asm.program.PhraseOperand.Named;
import hvx.core.asm.syntax.SourceMap;
import hvx.core.isa.Field;
import hvx.core.isa.Form;
import hvx.core.isa.Hmx;
import hvx.core.isa.MemoryAccess.Mode;
import hvx.core.isa.Operand;
import hvx.core.isa.Operand.Kind;
import hvx.core.isa.Register;
import hvx.core.isa.Syntax.Mention;
import hvx.core.packet.PacketInstruction;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses the form of a phrase: among those of its shape, the first that takes its arguments. */
public final class FormMatcher {
    private final SourceMap source;

    public FormMatcher(SourceMap source) {
        this.source = source;
    }

    /** The instruction of one whole word. */
    public MatchedForm select(Phrase written) {
        Phrase phrase = FormIndex.WHOLE.formsOf(written).isEmpty() ? Spellings.standard(written) : written;
        List<Form> forms = FormIndex.WHOLE.formsOf(phrase);
        if (forms.isEmpty() && Hmx.hasText(written.shape())) {
            throw source.error(written.place(), "this instruction " + Hmx.REFUSAL);
        } else if (forms.isEmpty()) {
            throw source.error(
                    written.place(), "not an instruction of v60 to v81" + Suggestions.forShape(written.shape()));
        }
        return fitting(phrase, forms).stream().findFirst().orElseThrow(() -> {
            int index = misfit(phrase, forms.get(0));
            Operand operand = forms.get(0).parsedSyntax().mentions().get(index).operand();
            return source.error(phrase.arguments().get(index).place(), limits(operand, forms.get(0)));
        });
    }

    /** Every duplex half or compound that the phrase fits. */
    List<MatchedForm> compact(Phrase phrase) {
        return fitting(phrase, FormIndex.COMPACT.formsOf(phrase));
    }

    /** What an operand can be, as the text of an error. */
    public static String limits(Operand operand, Form form) {
        Field field = operand.field();
        String allowed;
        if (operand.kind().isRegister()) {
            List<String> names = IntStream.range(0, 32)
                    .filter(operand::accepts)
                    .mapToObj(number -> new Register(operand.kind(), number).toString())
                    .toList();
            allowed = names.size() == 1 ? names.get(0) : names.get(0) + " to " + names.get(names.size() - 1);
            allowed += operand.role() == Operand.Role.READ_WRITE ? ", the same each time" : "";
        } else if (field.extendable() && operand.kind() == Kind.IMMEDIATE) {
            allowed = "a number of 32 bits";
        } else {
            allowed = field.isFixed() ? "" + field.fixedValue() : field.minimum() + " to " + field.maximum();
            allowed += field.scale() > 0 ? ", in steps of " + (1 << field.scale()) : "";
            allowed += field.extendable() ? "" : ", with no ##";
        }
        return "in '" + form + "', " + operand.name() + " must be " + allowed;
    }

    /** The forms that take the arguments; those that need no extender come first. */
    private static List<MatchedForm> fitting(Phrase phrase, List<Form> forms) {
        List<MatchedForm> fits = new ArrayList<>();
        for (Form form : forms) {
            if (misfit(phrase, form) < 0) {
                MatchedForm selection = bind(phrase, form);
                boolean isShorter = !fits.isEmpty() && fits.get(0).instruction().isExtended();
                fits.add(isShorter && !selection.instruction().isExtended() ? 0 : fits.size(), selection);
            }
        }
        return fits;
    }

    /** The index of the first argument that the form does not take, or -1. */
    private static int misfit(Phrase phrase, Form form) {
        List<Mention> mentions = form.parsedSyntax().mentions();
        Register[] bound = new Register[form.operands().size()];
        for (int i = 0; i < mentions.size(); i++) {
            Operand operand = mentions.get(i).operand();
            if (phrase.arguments().get(i) instanceof Named named) {
                Register register = named.register().as(operand.kind());
                Register earlier = bound[operand.index()];
                bound[operand.index()] = register;
                if (register.kind() != operand.kind()
                        || !operand.accepts(register.number())
                        || (earlier != null && !earlier.equals(register))) {
                    return i;
                }
            } else if (!takes(form, operand, (Immediate) phrase.arguments().get(i))) {
                return i;
            }
        }
        return -1;
    }

    private static boolean takes(Form form, Operand operand, Immediate immediate) {
        Field field = operand.field();
        if (immediate.forced() && !field.extendable()) {
            return false;
        } else if (immediate.expression() instanceof Constant known) {
            return isWord(known.value()) && (field.extendable() || field.holds((int) known.value()));
        }
        // The value may turn out to be a small constant, but only a whole word is left to wait for that.
        return field.extendable() || (!field.isFixed() && !FormIndex.isCompact(form));
    }

    /** Whether the number has 32 bits, signed or unsigned. */
    public static boolean isWord(long value) {
        return value >= Integer.MIN_VALUE && value < 1L << Integer.SIZE;
    }

    private static MatchedForm bind(Phrase phrase, Form form) {
        List<Mention> mentions = form.parsedSyntax().mentions();
        int[] values = new int[form.operands().size()];
        List<MatchedForm.Open> open = new ArrayList<>();
        boolean extended = form.needsExtender();
        for (int i = 0; i < mentions.size(); i++) {
            Operand operand = mentions.get(i).operand();
            if (phrase.arguments().get(i) instanceof Named named) {
                values[operand.index()] = named.register().as(operand.kind()).number();
            } else if (phrase.arguments().get(i) instanceof Immediate immediate) {
                extended |= immediate.forced();
                if (immediate.expression() instanceof Constant known) {
                    values[operand.index()] = (int) known.value();
                    extended |= !operand.field().holds((int) known.value());
                } else {
                    open.add(new MatchedForm.Open(operand, immediate.expression()));
                    extended |= operand.field().extendable() && operand.kind() == Kind.IMMEDIATE && !isSmallData(form);
                }
            }
        }
        return new MatchedForm(phrase, new PacketInstruction(form, extended, values), open);
    }

    public static boolean isSmallData(Form form) {
        return form.memory().isPresent() && form.memory().get().address().mode() == Mode.GLOBAL;
    }
}
