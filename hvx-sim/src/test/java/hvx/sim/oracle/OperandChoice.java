package hvx.sim.oracle;

import hvx.core.isa.Form;
import hvx.core.isa.Operand;
import hvx.core.isa.Operand.Kind;
import hvx.core.isa.Operand.Role;
import hvx.core.packet.PacketInstruction;
import java.util.Random;

/**
 * Chooses a form's registers, among those of a {@link Snapshot}, and its immediates. Each register operand has an even
 * and odd pair of its own, except in the variant where sources overlap the results.
 */
final class OperandChoice {
    static final int VARIANTS = 4;

    private static final int LEAST_IMMEDIATES = 0;
    private static final int GREATEST_IMMEDIATES = 1;
    private static final int OVERLAPPING = 2;
    private static final int EXTENDED_AND_REVERSED = 3;

    /** p3:0, m0, m1 and usr. */
    private static final int[] CONTROL_REGISTERS = {4, 6, 7, 8};

    private final Form form;
    private final int variant;
    private final Random random;
    private final int firstPlace;

    /** How many places are taken among the scalars, predicates, vectors and vector predicates. */
    private final int[] taken = new int[4];

    private OperandChoice(Form form, int variant, Random random) {
        this.form = form;
        this.variant = variant;
        this.random = random;
        this.firstPlace = random.nextInt(4);
    }

    static PacketInstruction instantiate(Form form, int variant, Random random) {
        OperandChoice choice = new OperandChoice(form, variant, random);
        return new PacketInstruction(
                form,
                choice.isExtended(),
                form.operands().stream().mapToInt(choice::valueOf).toArray());
    }

    private boolean isExtended() {
        return form.needsExtender()
                || (variant == EXTENDED_AND_REVERSED && form.extendable().isPresent());
    }

    private int valueOf(Operand operand) {
        if (operand.field().isFixed()) {
            return operand.field().fixedValue();
        }
        return switch (operand.kind()) {
            case IMMEDIATE, PC_RELATIVE -> immediate(operand);
            case SCALAR, VECTOR -> 2 * place(operand) + random.nextInt(2);
            case SCALAR_PAIR -> 2 * place(operand);
            case VECTOR_PAIR -> 2 * place(operand) + (mayReverse(operand) ? random.nextInt(2) : 0);
            case PREDICATE, VECTOR_PREDICATE -> place(operand);
            case MODIFIER -> variant % 2;
            case CONTROL -> CONTROL_REGISTERS[variant];
            case CONTROL_PAIR -> CONTROL_REGISTERS[1];
            case VECTOR_QUAD -> throw new IllegalArgumentException("QEMU does not run " + form);
        };
    }

    /** QEMU 10 misplaces a reversed pair that is only written. */
    private boolean mayReverse(Operand operand) {
        return variant == EXTENDED_AND_REVERSED && operand.role().reads();
    }

    private int place(Operand operand) {
        if (variant == OVERLAPPING && operand.role() == Role.READ && mayOverlap()) {
            return firstPlace;
        }
        return (firstPlace + taken[file(operand.kind())]++) % 4;
    }

    /** Elsewhere the probe sets some operands, or produces them in the packet. */
    private boolean mayOverlap() {
        return !form.results().isEmpty()
                && form.memory().isEmpty()
                && !form.isBranch()
                && !form.syntax().contains(".tmp");
    }

    private static int file(Kind kind) {
        return switch (kind) {
            case SCALAR, SCALAR_PAIR -> 0;
            case PREDICATE -> 1;
            case VECTOR, VECTOR_PAIR -> 2;
            default -> 3;
        };
    }

    private int immediate(Operand operand) {
        int least = operand.field().minimum();
        int greatest = operand.field().maximum();
        if (isExtended() && operand.field().extendable()) {
            return random.nextInt();
        } else if (variant == LEAST_IMMEDIATES || variant == GREATEST_IMMEDIATES) {
            return variant == LEAST_IMMEDIATES ? least : greatest;
        }
        return (least + random.nextInt(greatest - least + 1))
                & -1 << operand.field().scale();
    }
}
