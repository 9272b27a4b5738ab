package hvx.core.isa;

import hvx.core.api.Cpu;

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

    public static boolean isQfloat(Form form, Operand operand) {
        Syntax syntax = form.parsedSyntax();
        return syntax.mentions().stream()
                .anyMatch(mention ->
                        mention.operand().equals(operand) && syntax.text().startsWith(SUFFIX, mention.end()));
    }
}
