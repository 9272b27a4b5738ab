package hvx.core.isa;

import hvx.core.api.Cpu;
import hvx.core.api.Target;
import java.util.Optional;

/** Which instructions read and write qfloat, and where that has more bits than a register shows. */
public final class QfloatForms {

    private QfloatForms() {}

    /** Such a processor also rounds in another way. Any write but a qfloat result resets the hidden bits. */
    public static boolean hasHiddenBits(Cpu processor) {
        return processor.isAtLeast(Cpu.V79);
    }

    public static boolean usesQfloat(Form form) {
        return form.unit().isVector()
                && form.operands().stream().anyMatch(operand -> operand.lanes().isQfloat());
    }

    public static boolean givesQfloat(Form form) {
        return usesQfloat(form) && form.results().get(0).lanes().isQfloat();
    }

    /** Whether its result has hidden bits, on a processor that has any. */
    public static boolean setsHiddenBits(Form form) {
        return givesQfloat(form) || form.has(Property.SETS_HIDDEN_BITS);
    }

    public static boolean seesHiddenBits(Operand argument) {
        return argument.lanes().isQfloat() || argument.lanes() == LaneType.X;
    }

    public static boolean givesHiddenBits(Form form, Target target) {
        return hasHiddenBits(target.cpu()) && setsHiddenBits(form);
    }

    public static boolean takesQfloat(Form form) {
        return form.arguments().stream().anyMatch(operand -> operand.lanes().isQfloat());
    }

    /** The same operation on IEEE operands, with the same result. */
    public static Optional<HexagonOp> withIeeeArguments(Form form) {
        return FormFamilies.find(
                form,
                false,
                operand -> operand.role().reads() && operand.lanes().isQfloat()
                        ? LaneType.of(LaneType.Kind.IEEE, operand.lanes().bits())
                                .orElseThrow()
                        : operand.lanes());
    }
}
