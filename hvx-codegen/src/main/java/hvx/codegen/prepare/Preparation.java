package hvx.codegen.prepare;

import hvx.codegen.emit.Shapes;
import hvx.codegen.legal.LegalForm;
import hvx.codegen.types.LegalizeTypes;
import hvx.core.abi.Abi;
import hvx.core.api.Target;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.loop.InvariantMotion;
import hvx.core.loop.LoopCounts;
import hvx.core.loop.LoopRotation;
import hvx.core.loop.LoopShape;
import hvx.core.loop.StrengthReduction;
import hvx.core.pass.Pass;
import hvx.core.pass.PassContext;
import hvx.core.transform.AllocaPromotion;
import hvx.core.transform.Branches;
import hvx.core.transform.DeadCode;
import hvx.core.transform.IfConversion;
import hvx.core.transform.PredicatePhis;
import hvx.core.transform.TwinPhis;
import hvx.core.transform.Values;
import java.util.Set;

/**
 * Turns any IR into that which selection takes: legal types, flat addresses, loops with preheaders and trip counts, and
 * no operation that needs control flow of its own. Vector accesses keep their place, their width and their number.
 */
public record Preparation(Abi abi) implements Pass<Function> {
    private static final int MOST_ROUNDS = 4;
    private static final Set<Long> SCALAR_ACCESS_BITS = Set.of(8L, 16L, 32L, 64L);

    @Override
    public void run(Function function, PassContext context) {
        function.instructions().each(Refusals::check);
        context.run("Branches", function, Branches::eraseUnreachable);
        // Unoptimized code expects its variables to have their latest values after longjmp.
        if (function.instructions().noneSatisfy(Instruction::returnsTwice)) {
            context.run("AllocaPromotion", function, AllocaPromotion::run);
        }
        function.instructions().each(ConstantExpressions::expand);
        boolean copiesWithHvx = abi.hasHvx() && function.instructions().anySatisfy(Preparation::isVectorCode);
        function.instructions().each(instruction -> expandEarly(instruction, context.target(), copiesWithHvx));
        context.checks().after("expandEarly", function);
        LegalizeTypes types = abi.hasHvx() ? new LegalizeTypes() : LegalizeTypes.withoutHvx();
        ShortAssemblyVectors operands =
                new ShortAssemblyVectors(context.target().vectorBytes());
        boolean widened = context.changes("ShortAssemblyVectors", function, operands::widen);
        if (context.changes("Signatures", function, each -> Signatures.lower(each, abi))
                || widened
                || function.instructions().anySatisfy(each -> isOddAccess(each, context.target()))) {
            types.legalize(function, context);
        } else {
            types.run(function, context);
        }
        context.checks().after("types", function);
        context.run("Values", function, Values::simplify);
        context.run("Branches", function, Branches::simplify);
        function.instructions().each(Preparation::expandLate);
        context.checks().after("expandLate", function);
        simplify(function, context);
        if (context.changes("LoopShape", function, LoopShape::impose)) {
            if (context.changes("LoopRotation", function, LoopRotation::run)) {
                simplify(function, context);
                context.run("LoopShape", function, LoopShape::impose);
            }
            improveLoops(function, context);
        }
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

    /** These may use any type. */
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

    /** These keep to legal types, and apply also to what legalization makes. */
    private static void expandLate(Instruction instruction) {
        switch (instruction.opcode()) {
            case SWITCH -> Switches.expand(instruction);
            case LOAD, STORE -> MisalignedScalars.split(instruction);
            case UDIV, SDIV, UREM, SREM -> ScalarDivision.expand(instruction);
            default -> {}
        }
    }

    private static void simplify(Function function, PassContext context) {
        boolean changed = true;
        for (int round = 0; changed && round < MOST_ROUNDS; round++) {
            context.run("TwinPhis", function, TwinPhis::merge);
            context.run("PredicatePhis", function, PredicatePhis::run);
            context.run("Values", function, Values::simplify);
            context.run("DeadCode", function, DeadCode::eraseFrom);
            changed = context.changes("Branches", function, Branches::simplify);
            changed |= context.changes(
                    "IfConversion",
                    function,
                    code -> IfConversion.run(code, instruction -> isCheap(instruction, context.target())));
        }
    }

    private static boolean isCheap(Instruction instruction, Target target) {
        Type type = instruction.type();
        return !instruction.is(Opcode.PHI) || !(type instanceof Type.Vector) || new LegalForm(target).isRegister(type);
    }

    private static void improveLoops(Function function, PassContext context) {
        context.run("InvariantMotion", function, InvariantMotion::run);
        context.run(
                "StrengthReduction",
                function,
                code -> StrengthReduction.run(code, context.target().vectorBytes()));
        context.run("Values", function, Values::simplify);
        context.run("DeadCode", function, DeadCode::eraseFrom);
        context.run("LoopCounts", function, LoopCounts::run);
        function.instructions().select(each -> each.is(Opcode.UDIV)).each(ScalarDivision::expand);
        context.run("Values", function, Values::simplify);
        context.run("DeadCode", function, DeadCode::eraseFrom);
        context.run("InvariantMotion", function, InvariantMotion::run);
    }
}
