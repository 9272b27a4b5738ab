package hvx.sim.interpreter;

import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.sim.interpreter.state.Activation;
import hvx.sim.interpreter.state.QfloatUse;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.Marks;
import java.util.List;
import java.util.Optional;

/**
 * Follows which bytes have been through qfloat, in a run that asks for that. Operations that move bytes move these
 * {@linkplain Marks marks} as they do any others; this adds them to what is computed.
 */
final class QfloatTrail {

    private QfloatTrail() {}

    static Runnable after(Runnable step, Activation frame, Instruction instruction) {
        Cell result = frame.cell(instruction);
        List<Cell> operands =
                instruction.operands().collect(each -> each instanceof Local ? frame.cell(each) : frame.blank(Type.I8));
        if (instruction.callsHexagon()) {
            Optional<Form> form = instruction.hexagonOp().flatMap(HexagonOp::findForm);
            int started = form.map(QfloatUse::marksOf).orElse(0);
            boolean isSum = form.filter(QfloatUse::isSum).isPresent();
            return steering(frame, operands, instruction.type() == Type.Special.VOID, () -> {
                step.run();
                add(result, started);
                if (isSum) {
                    frame.execution.qfloatUse.countSum();
                }
            });
        }
        return switch (instruction.opcode()) {
            case BITCAST, SHUFFLEVECTOR, EXTRACTVALUE, INSERTVALUE, FREEZE -> step;
            case SELECT -> spreading(step, result, operands.subList(0, 1));
            case EXTRACTELEMENT, INSERTELEMENT ->
                spreading(step, result, operands.subList(operands.size() - 1, operands.size()));
            case BR, SWITCH -> () -> operands.forEach(each -> frame.execution.qfloatUse.steer(each.qfloats()));
            case LOAD, STORE, RET -> steering(frame, operands, !instruction.is(Opcode.RET), step);
            case CALL, INVOKE ->
                instruction.callee().filter(callee -> !callee.isDeclaration()).isPresent()
                                || instruction.has(IntrinsicTrait.MOVES_LANES)
                                || instruction.has(IntrinsicTrait.LOADS)
                                || (instruction.has(IntrinsicTrait.STORES) && !instruction.has(IntrinsicTrait.BULK))
                        ? steering(frame, operands, instruction.callsIntrinsic(), step)
                        : spreading(step, result, operands);
            default -> spreading(step, result, operands);
        };
    }

    /** An address or a mask that has been through qfloat decides what an access does. */
    private static Runnable steering(Activation frame, List<Cell> operands, boolean accesses, Runnable step) {
        List<Cell> decisive = operands.stream()
                .filter(each -> accesses && (Type.scalarOf(each.type()) instanceof Type.Pointer || each.width() == 1))
                .toList();
        return () -> {
            decisive.forEach(each -> frame.execution.qfloatUse.steer(each.qfloats()));
            step.run();
        };
    }

    private static Runnable spreading(Runnable step, Cell result, List<Cell> operands) {
        return () -> {
            step.run();
            for (Cell operand : operands) {
                if (operand.words.length != result.words.length || operand.lanes() != result.lanes()) {
                    add(result, operand.qfloats());
                } else if (operand.hasMarks()) {
                    for (int word = 0; word < result.marks.length; word++) {
                        result.marks[word] |= Marks.EACH_BYTE * Marks.qfloats(operand.marks[word]);
                    }
                }
            }
        };
    }

    private static void add(Cell result, int qfloats) {
        for (int word = 0; qfloats != 0 && word < result.marks.length; word++) {
            result.marks[word] |= Marks.EACH_BYTE * qfloats;
        }
    }
}
