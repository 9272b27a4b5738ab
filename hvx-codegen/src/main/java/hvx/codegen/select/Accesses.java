package hvx.codegen.select;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpAccess;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.select.value.ConstantSelector;
import hvx.codegen.select.value.Extensions;
import hvx.codegen.select.value.Selection;
import hvx.core.analysis.Effect;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.Form;
import hvx.core.isa.FormKey;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.MemoryAccess.Element;
import hvx.core.isa.MemoryAccess.Mode;
import hvx.core.isa.Variant;
import java.util.Optional;

/** Selects loads and stores. */
record Accesses(Selection selection) {
    void load(Instruction load) {
        Reg result = selection.fresh(selection.classOf(load.type()));
        Op op;
        if (result.type() == RegClass.VECTOR) {
            Addresses.Address address = new Addresses(selection).ofVector(load.operand(0), 0, isAligned(load));
            op = Op.of(vectorForm(HexagonOp.load, load), result, address.base(), address.offset());
        } else {
            int size = size(load.type());
            FormKey key = Forms.load(Element.of(size, size < Integer.BYTES && !Extensions.loadsSigned(load)));
            op = scalarLoad(key, result, load.operand(0));
        }
        emit(op, load);
        selection.define(load, result);
    }

    private Op scalarLoad(FormKey key, Reg result, Value pointer) {
        Optional<Arg> small = new Addresses(selection).fromGp(pointer);
        if (small.isPresent()) {
            return Op.of(key.with(Mode.GLOBAL).form(), result, small.get());
        }
        Addresses.Address address = new Addresses(selection).ofScalar(pointer);
        return address.index() == null
                ? Op.of(key.form(), result, address.base(), address.offset())
                : Op.of(key.with(Mode.INDEXED).form(), result, address.base(), address.index(), address.offset());
    }

    void store(Instruction store) {
        Value value = store.operand(0);
        if (selection.classOf(value.type()) == RegClass.VECTOR) {
            Addresses.Address address = new Addresses(selection).ofVector(store.operand(1), 0, isAligned(store));
            emit(
                    Op.of(vectorForm(HexagonOp.store, store), address.base(), address.offset(), selection.reg(value)),
                    store);
            return;
        }
        int size = size(value.type());
        FormKey key = Forms.store(Element.of(size, false));
        Optional<Arg> small = new Addresses(selection).fromGp(store.operand(1));
        if (small.isPresent()) {
            emit(Op.of(key.with(Mode.GLOBAL).form(), small.get(), selection.reg(value)), store);
            return;
        }
        Addresses.Address address = new Addresses(selection).ofScalar(store.operand(1));
        Op op = address.index() == null
                ? ofConstant(value, key, address)
                        .or(() -> update(store, size, address))
                        .orElseGet(() -> Op.of(key.form(), address.base(), address.offset(), selection.reg(value)))
                : Op.of(
                        key.with(Mode.INDEXED).form(),
                        address.base(),
                        address.index(),
                        address.offset(),
                        selection.reg(value));
        emit(op, store);
    }

    private Optional<Op> update(Instruction store, int size, Addresses.Address address) {
        return address.offset() instanceof Arg.Imm offset && offset.value() >= 0
                ? new Updates(selection).of(store, size, address.base(), offset.value())
                : Optional.empty();
    }

    private static Optional<Op> ofConstant(Value value, FormKey key, Addresses.Address address) {
        long bits = ConstantSelector.bits(value).orElse(Long.MAX_VALUE);
        return key.with(Variant.IMMEDIATE)
                .find()
                .filter(form -> bits == (byte) bits
                        && address.offset() instanceof Arg.Imm offset
                        && form.operands().get(1).accepts(offset.value()))
                .map(form -> Op.of(form, address.base(), address.offset(), Arg.imm((int) bits)));
    }

    private int size(Type type) {
        long bits = Layout.bits(type);
        if (Long.bitCount(bits) != 1 || bits < Byte.SIZE || bits > Long.SIZE) {
            throw selection.refusal("no instruction moves a value of type " + type);
        }
        return (int) bits / Byte.SIZE;
    }

    private Form vectorForm(HexagonOp operation, Instruction access) {
        boolean isAligned = isAligned(access);
        return operation
                .key()
                .with(isAligned ? Element.VECTOR : Element.UNALIGNED_VECTOR)
                .with(
                        Variant.NON_TEMPORAL,
                        isAligned && access.attachment("nontemporal").isPresent())
                .form();
    }

    private boolean isAligned(Instruction access) {
        Value pointer = Effect.pointers(access).getFirst();
        return access.detail(Detail.Memory.class).alignment() >= selection.vectorBytes()
                || selection.analyses().lowBits().of(pointer, access).alignment() >= selection.vectorBytes();
    }

    private void emit(Op op, Instruction access) {
        selection.emit(Effect.of(access) == Effect.BARRIER ? op : op.accessing(OpAccess.of(access, 0)));
    }
}
