package hvx.codegen.arithmetic;

import hvx.codegen.divide.Divisions;
import hvx.codegen.divide.DivisorClamping;
import hvx.codegen.emit.RegisterLoops;
import hvx.codegen.emit.Vectors;
import hvx.codegen.narrow.LaneNarrowing;
import hvx.codegen.softfloat.FloatOperations;
import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Shapes;
import hvx.core.pass.Pass;
import hvx.core.pass.PassContext;
import hvx.core.transform.DeadCode;
import java.util.List;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Rewrites the vector arithmetic that HVX lacks, and narrows the rest. It takes generic vectors of any length, and gives
 * generic operations where type legalization may choose better, and HVX intrinsics elsewhere. See docs/arithmetic.md.
 */
public final class LowerArithmetic implements Pass<Function> {
    /** Takes the reachable instructions, each after its operands, and leaves what it replaces as dead code. */
    private interface Step {
        void run(ListIterable<Instruction> instructions, PassContext context);
    }

    @Override
    public void run(Function function, PassContext context) {
        RegisterLoops.replace(function, context, FloatOperations::takes);
        ListIterable<Block> blocks = function.controlFlow().reversePostOrder();
        // Extensions are put off after division, whose operands and results that tidies.
        List<Step> steps = List.of(
                SelectFolding::run,
                DivisorClamping::run,
                Divisions::run,
                LowerArithmetic::narrowLongVectors,
                BitLookups::run,
                FloatOperations::run,
                LoadWidening::run);
        for (Step step : steps) {
            int values = function.valueIdLimit();
            ListIterable<Instruction> instructions = blocks.flatCollect(Block::instructions);
            int used = instructions.count(Instruction::isUsed);
            step.run(instructions, context);
            if (function.valueIdLimit() != values || instructions.count(Instruction::isUsed) != used) {
                DeadCode.eraseFrom(function);
            }
        }
    }

    /** Within one register there is nothing to gain until types are legal. */
    private static void narrowLongVectors(ListIterable<Instruction> instructions, PassContext context) {
        LaneNarrowing.run(
                instructions,
                operation -> Vectors.dataOperands(operation)
                        .anySatisfy(data ->
                                Shapes.bits(data) > Integer.SIZE || !Shapes.fitsRegister(data, context.target())),
                context);
    }
}
