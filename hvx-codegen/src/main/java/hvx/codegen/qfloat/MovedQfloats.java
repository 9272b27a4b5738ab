package hvx.codegen.qfloat;

import hvx.core.api.Target;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.isa.Form;
import hvx.core.isa.LaneType;
import hvx.core.isa.QfloatForms;
import hvx.core.pass.PassContext;
import hvx.core.transform.DeadCode;
import java.util.Set;

/**
 * From v79 on, converts the qfloats that the program itself permutes or stores. Where the readers are in sight, they
 * take IEEE floats instead. Any other use must still get a qfloat, so it gets one that needs no hidden bits.
 */
public final class MovedQfloats {
    private MovedQfloats() {}

    public static boolean mayBeIn(Function function, Target target) {
        return QfloatForms.hasHiddenBits(target.cpu())
                && function.instructions().anySatisfy(each -> QfloatFormat.formOf(each)
                        .filter(QfloatForms::usesQfloat)
                        .isPresent());
    }

    public static void convert(Function function, PassContext context) {
        QfloatConversion.beforeMoves(function, context.target());
        QfloatFlow flow = new QfloatFlow(function, context.target().vectorBytes());
        Set<Local> whole = flow.reach(
                function.instructions()
                        .select(each -> QfloatFormat.ofResult(each).isPresent()),
                flow::isCopy);
        Twins mixed = new Twins(flow, whole, (value, user) -> QfloatFormat.ofResult(value)
                .map(format -> format.withoutHiddenBits(value, HvxOps.before(user, context.target())))
                .orElse(value));
        for (Instruction user : function.instructions().reject(each -> flow.isCopy(each) || handsOver(each))) {
            user.operands().forEachWithIndex((operand, index) -> {
                if (operand instanceof Local local
                        && whole.contains(local)
                        && !seesHiddenBits(user, index)
                        && !isSaved(local)) {
                    context.remark(
                            user, "a qfloat is used as plain bits, so it is first rounded to one without hidden bits");
                    user.setOperand(
                            index,
                            QfloatConversion.formatOf(operand, flow)
                                    .map(format ->
                                            format.withoutHiddenBits(operand, HvxOps.before(user, context.target())))
                                    .orElseGet(() -> mixed.of(operand, user)));
                }
            });
        }
        mixed.finish();
        DeadCode.eraseFrom(function);
    }

    private static boolean handsOver(Instruction user) {
        return user.is(Opcode.RET) || user.is(Opcode.INVOKE) || (user.is(Opcode.CALL) && !user.callsIntrinsic());
    }

    private static boolean seesHiddenBits(Instruction user, int index) {
        return QfloatFormat.formOf(user)
                .map(Form::arguments)
                .filter(arguments -> index < arguments.size() && QfloatForms.seesHiddenBits(arguments.get(index)))
                .isPresent();
    }

    /** A program that takes the hidden bits itself wants the visible ones as they are. */
    private static boolean isSaved(Local value) {
        return value.users().anySatisfy(user -> QfloatFormat.formOf(user)
                .filter(form -> form.arguments().stream().anyMatch(each -> each.lanes() == LaneType.X))
                .isPresent());
    }
}
