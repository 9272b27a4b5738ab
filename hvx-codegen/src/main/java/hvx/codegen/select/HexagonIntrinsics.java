package hvx.codegen.select;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.Form;
import hvx.core.isa.Intrinsic;
import hvx.core.isa.Intrinsics;
import hvx.core.isa.MemoryEffect;
import hvx.core.isa.Operand;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** Selects {@code llvm.hexagon.*}: by a rule if there is one, and otherwise as the table's row of the same name. */
record HexagonIntrinsics(Selection selection) {
    void select(Instruction call) {
        Intrinsic intrinsic = call.callee()
                .flatMap(Function::intrinsic)
                .orElseThrow(() -> selection.refusal("the instruction table, which ends at v73, lacks it"));
        selection.require(intrinsic.unit(), intrinsic.since());
        int vectorBytes = Intrinsics.vectorBytes(call.calleeName());
        if (intrinsic.name().startsWith("V6_") && vectorBytes != selection.vectorBytes()) {
            throw selection.refusal(
                    "it is for " + vectorBytes + "-byte vectors, and the target has " + selection.vectorBytes());
        }
        Node node = Node.of(call);
        List<Reg> results = intrinsic.memoryEffect() == MemoryEffect.NONE
                ? new Rules(selection).select(node).map(List::of).orElseGet(() -> compute(intrinsic, node.operands()))
                : new MemoryIntrinsics(selection).select(intrinsic, call);
        MutableList<Type> leaves = Leaves.of(call.type());
        if (results.size() != leaves.size()) {
            throw selection.refusal("it does not return " + call.type());
        }
        selection.define(
                call,
                leaves.collectWithIndex((leaf, index) -> selection.as(selection.classOf(leaf), results.get(index))));
    }

    private List<Reg> compute(Intrinsic intrinsic, ListIterable<Value> operands) {
        String name = intrinsic.name();
        if (name.equals("V6_vd0") || name.equals("V6_vdd0")) {
            return List.of(selection.reg(new Constant.Zero(selection.origin().type())));
        } else if (name.equals("V6_lvsplatw")
                && operands.size() == 1
                && operands.getOnly() instanceof Constant.Int word) {
            return List.of(selection.reg(
                    new Constant.Splat(new Type.Vector(selection.vectorBytes() / Integer.BYTES, Type.I32), word)));
        }
        Form form = intrinsic
                .form()
                .filter(found -> !found.results().isEmpty())
                .orElseThrow(() -> selection.refusal("this intrinsic is not supported with these arguments"));
        if (name.equals("S2_cabacdecbin")) {
            Op decode = selection.build(form, arguments(form, operands));
            selection.emit(decode.withImplicit(List.of(), List.of(Reg.physical(RegClass.PREDICATE, 0))));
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
