package hvx.codegen.prepare;

import hvx.codegen.legal.LegalForm;
import hvx.core.api.Target;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.transform.IfConversion;
import java.util.Set;

/** Hands each operation that selection has no rule for to the class that expands it. */
public final class Preparation {
    private static final Set<Long> SCALAR_ACCESS_BITS = Set.of(8L, 16L, 32L, 64L);

    private Preparation() {}

    /** The expansions that may use any type. */
    public static void beforeTypes(Function function, Target target, boolean hasHvx) {
        function.instructions().each(ConstantExpressions::expand);
        boolean copiesWithHvx = hasHvx && function.instructions().anySatisfy(Preparation::isVectorCode);
        function.instructions().each(instruction -> expandEarly(instruction, target, copiesWithHvx));
    }

    /** Those that keep to legal types, and apply also to what legalization makes. */
    public static void afterTypes(Function function) {
        function.instructions().each(Preparation::expandLate);
    }

    /** Whether selection takes every type in the function. */
    public static boolean hasSelectableTypes(Function function, Target target) {
        return function.instructions().noneSatisfy(each -> isOddAccess(each, target))
                && new LegalForm(target).admits(function);
    }

    /** Turns short branches into selects, save those of vectors that selection would not take. */
    public static boolean ofShortBranches(Function function, Target target) {
        LegalForm form = new LegalForm(target);
        return IfConversion.run(
                function,
                block -> true,
                each -> !each.is(Opcode.PHI) || !(each.type() instanceof Type.Vector) || form.isRegister(each.type()));
    }

    /** Other code may run where HVX faults: on device memory, or in a thread that holds no vector unit. */
    private static boolean isVectorCode(Instruction instruction) {
        return Shapes.mentions(instruction, type -> type instanceof Type.Vector && Layout.bits(type) > Long.SIZE);
    }

    /** The legal form allows any type in a stack slot, as {@code llc} takes that. Selection does not. */
    private static boolean isOddAccess(Instruction instruction, Target target) {
        if (!instruction.is(Opcode.LOAD) && !instruction.is(Opcode.STORE)) {
            return false;
        }
        Type type = instruction.accessedType();
        return (type instanceof Type.Vector || Type.isAggregate(type))
                ? !new LegalForm(target).isRegister(type)
                : !SCALAR_ACCESS_BITS.contains(Layout.bits(type));
    }

    private static void expandEarly(Instruction instruction, Target target, boolean copiesWithHvx) {
        switch (instruction.opcode()) {
            case ATOMICRMW, CMPXCHG -> Atomics.expand(instruction);
            case VA_ARG -> VariadicReads.expand(instruction);
            case INDIRECTBR -> Switches.fromIndirectBranch(instruction);
            case CALL -> {
                if (!BulkMemory.expand(instruction, target, copiesWithHvx)) {
                    Builtins.expand(instruction);
                }
            }
            default -> {}
        }
    }

    private static void expandLate(Instruction instruction) {
        switch (instruction.opcode()) {
            case SWITCH -> Switches.expand(instruction);
            case LOAD, STORE -> MisalignedScalars.split(instruction);
            default -> {}
        }
    }
}
