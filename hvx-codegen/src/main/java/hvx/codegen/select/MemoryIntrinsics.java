package hvx.codegen.select;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpAccess;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.select.value.ConstantSelector;
import hvx.codegen.select.value.Selection;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import hvx.core.isa.Form;
import hvx.core.isa.FormKey;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.MemoryAccess.Element;
import hvx.core.isa.MemoryAccess.Mode;
import hvx.core.isa.Operand;
import hvx.core.isa.Property;
import hvx.core.isa.Variant;
import hvx.core.transform.Offsets;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** Selects the Hexagon intrinsics that touch memory. */
record MemoryIntrinsics(Selection selection) {
    List<Reg> select(HexagonOp op, Instruction call) {
        ListIterable<Value> operands = call.operands().take(call.operandCount() - 1);
        if (op == HexagonOp.prefetch || op == HexagonOp.Y2_dcfetch) {
            prefetch(expect(1, operands).getOnly());
            return List.of();
        }
        Form form = op.form();
        if (form.is(HexagonOp.store) && form.is(Variant.MASKED)) {
            storeUnderMask(form.key(), expect(3, operands));
        } else if (form.is(Variant.PREDICATED)) {
            return predicated(form.key(), expect(form.isStore() ? 4 : 3, operands));
        } else if (form.isGather()) {
            gather(form, operands);
        } else if (op.isVector()) {
            selection.emit(build(form, operands));
        } else {
            return form.is(op) ? system(form, operands) : new CircularAccesses(selection).select(op, operands);
        }
        return List.of();
    }

    void prefetch(Value pointer) {
        Form form = HexagonOp.Y2_dcfetch.form();
        Offsets.Split split = Offsets.split(pointer);
        boolean fits = form.operands().get(1).accepts(split.bytes());
        selection.emit(Op.of(form, selection.reg(fits ? split.base() : pointer), Arg.imm(fits ? split.bytes() : 0)));
    }

    private void storeUnderMask(FormKey key, ListIterable<Value> operands) {
        boolean negated = key.is(Variant.NEGATED);
        Value mask = operands.get(0);
        if (mask instanceof Instruction not && not.calls(HexagonOp.V6_pred_not)) {
            negated = !negated;
            mask = not.operand(0);
        }
        Addresses.Address address = new Addresses(selection).ofVector(operands.get(1), 0, true);

        access(Op.of(
                key.with(Variant.NEGATED, negated).form(),
                reg(RegClass.VECTOR_PREDICATE, mask),
                address.base(),
                address.offset(),
                reg(RegClass.VECTOR, operands.get(2))));
    }

    /** A post-increment happens only if the access does. */
    private List<Reg> predicated(FormKey key, ListIterable<Value> operands) {
        boolean increments = key.mode() != Mode.OFFSET;
        boolean isAligned = key.element() == Element.VECTOR;
        boolean negated = key.is(Variant.NEGATED);
        int offset = increments
                ? 0
                : (int) ConstantSelector.bits(operands.get(2))
                        .orElseThrow(() -> selection.refusal("its offset must be a constant"));
        Addresses.Address address = new Addresses(selection).ofVector(operands.get(1), offset, isAligned);
        Reg predicate = reg(RegClass.PREDICATE, operands.get(0));
        Form form = key.with(Mode.OFFSET).form();
        MutableList<Reg> results = Lists.mutable.empty();
        Op op;
        if (form.isStore()) {
            op = Op.of(form, predicate, address.base(), address.offset(), reg(RegClass.VECTOR, operands.get(3)));
        } else {
            op = Op.of(
                    form,
                    predicate,
                    results.with(selection.fresh(RegClass.VECTOR)).getOnly(),
                    address.base(),
                    address.offset());
        }
        selection.emit(op.accessing(OpAccess.of(selection.origin(), offset)));
        if (increments) {
            Reg base = reg(RegClass.SCALAR, operands.get(1));
            Reg next = selection.apply(HexagonOp.A2_add, base, selection.reg(operands.get(2)));
            results.add(selection.apply(HexagonOp.C2_mux, predicate, negated ? base : next, negated ? next : base));
        }
        return results;
    }

    private void gather(Form form, ListIterable<Value> operands) {
        Op gather = build(form, operands.drop(1));
        Reg destination = reg(RegClass.SCALAR, operands.getFirst());
        selection.emit(gather.withImplicit(List.of(destination), List.of()));
    }

    private List<Reg> system(Form form, ListIterable<Value> operands) {
        MutableList<Operand> inputs = Lists.mutable.withAll(form.operands()).select(operand -> operand.role()
                .reads());
        expect(inputs.size(), operands);
        Op op = Op.of(
                form,
                form.operands().stream()
                        .map(operand -> operand.role().reads()
                                ? reg(RegClass.of(operand.kind()), operands.get(inputs.indexOf(operand)))
                                : selection.fresh(RegClass.of(operand.kind())))
                        .toArray(Arg[]::new));
        selection.emit(form.has(Property.PREFETCH) ? op : op.pinned());
        return op.defs();
    }

    private Op build(Form form, ListIterable<Value> operands) {
        return selection.build(form, new HexagonIntrinsics(selection).arguments(form, operands));
    }

    private void access(Op op) {
        selection.emit(op.accessing(OpAccess.of(selection.origin(), 0)));
    }

    private Reg reg(RegClass type, Value value) {
        return selection.as(type, selection.reg(value));
    }

    private ListIterable<Value> expect(int count, ListIterable<Value> operands) {
        if (operands.size() != count) {
            throw selection.refusal("it takes " + count + " arguments, not " + operands.size());
        }
        return operands;
    }
}
