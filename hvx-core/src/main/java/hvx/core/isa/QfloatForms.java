package hvx.core.isa;

import hvx.core.api.Cpu;
import hvx.core.api.Target;

/** Which instructions read and write qfloat, and where that has more bits than a register shows. */
public final class QfloatForms {
    private static final String SUFFIX = ".qf";

    private QfloatForms() {}

    /** Such a processor also rounds in another way. Any write but a qfloat result resets the hidden bits. */
    public static boolean hasHiddenBits(Cpu processor) {
        return processor.isAtLeast(Cpu.V79);
    }

    public static boolean usesQfloat(Form form) {
        return form.syntax().contains(SUFFIX);
    }

    public static boolean givesQfloat(Form form) {
        return usesQfloat(form) && isQfloat(form, form.results().get(0));
    }

    public static boolean givesHiddenBits(Form form, Target target) {
        return hasHiddenBits(target.cpu()) && givesQfloat(form);
    }

    public static boolean takesQfloat(Form form) {
        return usesQfloat(form) && form.arguments().stream().anyMatch(operand -> isQfloat(form, operand));
    }

    public static boolean isQfloat(Form form, Operand operand) {
        return usesQfloat(form) && textAfter(form, operand).startsWith(SUFFIX);
    }

    /** The width of a qfloat operand's lanes. */
    public static int bits(Form form, Operand operand) {
        return textAfter(form, operand).startsWith(SUFFIX + Short.SIZE) ? Short.SIZE : Integer.SIZE;
    }

    /** The syntax of the same arithmetic on IEEE operands. Its result is still a qfloat. */
    public static String withIeeeArguments(Form form) {
        return form.syntax().replaceAll("(V[uv])\\.qf32", "$1.sf").replaceAll("(V[uv])\\.qf16", "$1.hf");
    }

    private static String textAfter(Form form, Operand operand) {
        Syntax syntax = form.parsedSyntax();
        return syntax.mentions().stream()
                .filter(mention -> mention.operand().equals(operand))
                .map(mention -> syntax.text().substring(mention.end()))
                .findFirst()
                .orElse("");
    }
}
