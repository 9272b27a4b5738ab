package hvx.codegen.prepare;

import hvx.codegen.pass.FunctionPass;
import hvx.codegen.pass.PassContext;
import hvx.codegen.types.LegalForm;
import hvx.codegen.types.LegalizeTypes;
import hvx.core.api.Target;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.transform.AllocaPromotion;
import hvx.core.transform.Branches;
import hvx.core.transform.DeadCode;
import hvx.core.transform.IfConversion;
import hvx.core.transform.InvariantMotion;
import hvx.core.transform.LoopCounts;
import hvx.core.transform.LoopRotation;
import hvx.core.transform.LoopShape;
import hvx.core.transform.PredicatePhis;
import hvx.core.transform.StrengthReduction;
import hvx.core.transform.TwinPhis;
import hvx.core.transform.Values;

/**
 * Turns any IR into that which selection takes: legal types, flat addresses, loops with preheaders and trip counts, and
 * no operation that needs control flow of its own. Vector accesses keep their place, their width and their number.
 */
public record Preparation(boolean mayUseHvx) implements FunctionPass {
    private static final int MOST_ROUNDS = 4;

    @Override
    public void run(Function function, PassContext context) {
        function.instructions().each(Refusals::check);
        Branches.eraseUnreachable(function);
        AllocaPromotion.run(function);
        function.instructions().each(ConstantExpressions::expand);
        function.instructions().each(instruction -> expandEarly(instruction, context.target()));
        (mayUseHvx ? new LegalizeTypes() : LegalizeTypes.withoutHvx()).run(function, context);
        Values.simplify(function);
        Branches.simplify(function);
        function.instructions().each(Preparation::expandLate);
        simplify(function, context.target());
        if (LoopShape.impose(function)) {
            if (LoopRotation.run(function)) {
                simplify(function, context.target());
                LoopShape.impose(function);
            }
            improveLoops(function, context.target());
        }
    }

    /** These may use any type. */
    private void expandEarly(Instruction instruction, Target target) {
        switch (instruction.opcode()) {
            case ATOMICRMW, CMPXCHG -> Atomics.expand(instruction);
            case VA_ARG -> VariadicReads.expand(instruction);
            case INDIRECTBR -> Switches.fromIndirectBranch(instruction);
            case CALL -> {
                if (!BulkMemory.expand(instruction, target, mayUseHvx)) {
                    Builtins.expand(instruction);
                }
            }
            default -> {}
        }
    }

    /** These keep to legal types, and apply also to what legalization makes. */
    private static void expandLate(Instruction instruction) {
        switch (instruction.opcode()) {
            case SWITCH -> Switches.expand(instruction);
            case LOAD, STORE -> MisalignedScalars.split(instruction);
            case UDIV, SDIV, UREM, SREM -> ScalarDivision.expand(instruction);
            default -> {}
        }
    }

    private static void simplify(Function function, Target target) {
        boolean changed = true;
        for (int round = 0; changed && round < MOST_ROUNDS; round++) {
            TwinPhis.merge(function);
            PredicatePhis.run(function);
            Values.simplify(function);
            DeadCode.eraseFrom(function);
            changed = Branches.simplify(function);
            changed |= IfConversion.run(function, instruction -> isCheap(instruction, target));
        }
    }

    private static boolean isCheap(Instruction instruction, Target target) {
        Type type = instruction.type();
        return switch (instruction.opcode()) {
            case PHI -> !(type instanceof Type.Vector) || new LegalForm(target).isRegister(type);
            case FDIV, FREM -> false;
            case FADD, FSUB, FMUL -> type == Type.Floating.FLOAT;
            case CALL ->
                !(type instanceof Type.Floating)
                        && instruction.operands().noneSatisfy(operand -> operand.type() instanceof Type.Floating);
            default -> true;
        };
    }

    private static void improveLoops(Function function, Target target) {
        InvariantMotion.run(function);
        StrengthReduction.run(function, target.vectorBytes());
        Values.simplify(function);
        DeadCode.eraseFrom(function);
        LoopCounts.run(function);
        function.instructions().select(each -> each.is(Opcode.UDIV)).each(ScalarDivision::expand);
        Values.simplify(function);
        DeadCode.eraseFrom(function);
        InvariantMotion.run(function);
    }
}
