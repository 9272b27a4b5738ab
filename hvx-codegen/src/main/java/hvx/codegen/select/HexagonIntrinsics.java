package hvx.codegen.select;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.select.value.Leaves;
import hvx.codegen.select.value.Selection;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Hmx;
import hvx.core.isa.Operand;
import hvx.core.rules.Operation;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** Selects {@code llvm.hexagon.*}: by a rule if there is one, and otherwise as the table's row of the same name. */
record HexagonIntrinsics(Selection selection) {
    void select(Instruction call, ScalarRules rules) {
        if (Hmx.hasIntrinsic(call.callee().orElseThrow().name())) {
            throw selection.refusal("it " + Hmx.REFUSAL);
        }
        HexagonOp op = call.hexagonOp()
                .orElseThrow(() -> selection.refusal("the instruction table, which ends at v81, lacks it"));
        selection.require(op.unit(), op.since());
        int vectorBytes = call.callee().orElseThrow().intrinsicVectorBytes();
        if (call.callsHvx() && vectorBytes != selection.vectorBytes()) {
            throw selection.refusal(
                    "it is for " + vectorBytes + "-byte vectors, and the target has " + selection.vectorBytes());
        }
        Operation operation = rules.operation(call);
        List<Reg> results = !op.touchesMemory()
                ? rules.select(operation).map(List::of).orElseGet(() -> compute(op, operation.operands()))
                : new MemoryIntrinsics(selection).select(op, call);
        MutableList<Type> leaves = Leaves.of(call.type());
        if (results.size() != leaves.size()) {
            throw selection.refusal("it does not return " + call.type());
        }
        selection.define(
                call,
                leaves.collectWithIndex((leaf, index) -> selection.as(selection.classOf(leaf), results.get(index))));
    }

    private List<Reg> compute(HexagonOp op, ListIterable<Value> operands) {

        if (op == HexagonOp.V6_vd0 || op == HexagonOp.V6_vdd0) {
            return List.of(selection.reg(new Constant.Zero(selection.origin().type())));
        } else if (op == HexagonOp.V6_lvsplatw
                && operands.size() == 1
                && operands.getOnly() instanceof Constant.Int word) {
            return List.of(selection.reg(
                    new Constant.Splat(new Type.Vector(selection.vectorBytes() / Integer.BYTES, Type.I32), word)));
        }
        Form form = op.findForm()
                .filter(found -> !found.results().isEmpty())
                .orElseThrow(() -> selection.refusal("this intrinsic is not supported with these arguments"));
        if (!op.implicitWrites().isEmpty()) {
            Op decode = selection.build(form, arguments(form, operands));
            selection.emit(decode.withImplicit(
                    List.of(), op.implicitWrites().stream().map(Reg::of).toList()));
            return decode.defs();
        }
        return selection.apply(form, arguments(form, operands));
    }

    List<Arg> arguments(Form form, ListIterable<Value> operands) {
        // The "#1" that ends one form of vdmpy is no argument of its intrinsic.
        List<Operand> wanted = form.arguments().stream()
                .filter(operand -> !operand.field().isFixed())
                .toList();
        if (operands.size() != wanted.size()) {
            throw selection.refusal("it takes " + wanted.size() + " arguments, not " + operands.size());
        }
        return operands.collectWithIndex((value, index) -> argument(value, wanted.get(index)), Lists.mutable.empty());
    }

    private Arg argument(Value value, Operand operand) {
        if (operand.kind().isRegister()) {
            return selection.reg(value);
        } else if (value instanceof Constant.Int number
                && (operand.accepts((int) number.value()) || operand.field().extendable())) {
            return Arg.imm((int) number.value());
        }
        throw selection.refusal("its immediate must be a constant from "
                + operand.field().minimum() + " to " + operand.field().maximum());
    }
}
