package hvx.codegen.types;

import static hvx.core.ir.Shapes.isVector;
import static java.util.Objects.requireNonNull;

import hvx.codegen.emit.ConstantOperands;
import hvx.codegen.legal.LegalForm;
import hvx.codegen.legal.Legalization;
import hvx.codegen.shuffle.ShuffleCalls;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import hvx.core.transform.Branches;
import hvx.core.transform.TwinPhis;

/** Clears away what the stages should not have to think about: dead blocks, and constants that hide operations. */
public final class InputCleanup {
    private final Legalization job;
    private final LegalForm form;

    public InputCleanup(Legalization job) {
        this.job = job;
        this.form = new LegalForm(job.target());
    }

    public void run() {
        Branches.eraseUnreachable(job.function());
        TwinPhis.merge(job.function());
        job.function().instructions().forEach(ShuffleCalls::expand);
        for (Instruction instruction : job.function().instructions()) {
            if (instruction.is(Opcode.BITCAST)
                    && instruction.type().equals(instruction.operand(0).type())) {
                instruction.replaceUsesWith(instruction.operand(0));
                instruction.erase();
                continue;
            }
            if (instruction.detail() instanceof Detail.Call call && call.tail().equals("musttail")) {
                // Nothing may come between such a call and its return.
                job.pin(requireNonNull(instruction.next()));
            }
            ConstantOperands.expand(instruction, this::hidesIllegalWork, this::unfolded);
        }
    }

    private boolean hidesIllegalWork(Constant constant) {
        if (constant instanceof Constant.Expression expression) {
            return isVector(constant)
                    || !form.isLegal(constant.type())
                    || expression.operands().anySatisfy(operand -> isVector(operand) || hidesIllegalWork(operand));
        } else if (constant instanceof Constant.Aggregate aggregate && !isVector(constant)) {
            return aggregate.elements().anySatisfy(this::hidesIllegalWork);
        }
        return (constant instanceof Constant.Aggregate || constant instanceof Constant.Splat)
                && !Numbers.isNumeric(constant);
    }

    private Value unfolded(Constant constant, Builder ir) {
        return hidesIllegalWork(constant) ? ConstantOperands.build(constant, this::unfolded, ir) : constant;
    }
}
