package hvx.codegen.mir;

import hvx.core.isa.Form;
import hvx.core.isa.InstructionTable;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.map.MapIterable;

/** Finds rows of the instruction table. */
public final class Forms {
    private static final MapIterable<String, Form> BY_SYNTAX = Lists.mutable
            .withAll(InstructionTable.standard().forms())
            .reject(form -> form.unit().isDuplexHalf())
            .toMap(Form::syntax, form -> form);

    public static final Form NOP = of("nop");
    static final Form MOVE = named("A2_tfr");
    public static final Form MOVE_IMMEDIATE = named("A2_tfrsi");
    public static final Form ADD_IMMEDIATE = named("A2_addi");
    static final Form COMBINE = named("A2_combinew");
    static final Form VECTOR_MOVE = named("V6_vassign");
    static final Form VECTOR_COMBINE = named("V6_vcombine");
    static final Form PREDICATE_OR = named("C2_or");
    static final Form VECTOR_PREDICATE_OR = named("V6_pred_or");
    public static final Form JUMP = of("jump ##r22:2");
    public static final Form JUMP_REGISTER = of("jumpr Rs");
    public static final Form CALL = of("call ##r22:2");
    static final Form JUMP_IF = of("if (Pu) jump:nt ##r15:2");

    private Forms() {}

    /** The row with exactly this syntax, such as {@code Rd = memw(Rs+##s11:2)}. */
    public static Form of(String syntax) {
        return find(syntax).orElseThrow(() -> new IllegalArgumentException("no form reads '" + syntax + "'"));
    }

    public static Optional<Form> find(String syntax) {
        return Optional.ofNullable(BY_SYNTAX.get(syntax));
    }

    /** The first unguarded row of an operation, such as {@code A2_add}. */
    public static Form named(String operation) {
        return InstructionTable.standard()
                .named(operation)
                .orElseThrow(() -> new IllegalArgumentException("no form is named " + operation));
    }
}
