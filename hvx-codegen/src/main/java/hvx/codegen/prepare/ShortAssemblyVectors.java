package hvx.codegen.prepare;

import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.MutableList;

/** Gives inline assembly whole registers for vectors that fill only the low part of one, as clang does. */
public record ShortAssemblyVectors(int vectorBytes) {
    /** Returns whether there were any. */
    public boolean widen(Function function) {
        MutableList<Instruction> calls = function.instructions()
                .select(each -> each.is(Opcode.CALL)
                        && each.operands().getLast() instanceof Value.InlineAssembly
                        && each.operands().with(each).anySatisfy(value -> isShort(value.type())));
        calls.each(this::widen);
        return calls.notEmpty();
    }

    private boolean isShort(Type type) {
        return !whole(type).equals(type);
    }

    private Type whole(Type type) {
        if (type instanceof Type.Struct results) {
            return results.fields().anySatisfy(this::isShort)
                    ? new Type.Struct(results.fields().collect(this::whole), false)
                    : type;
        }
        int bits = Byte.SIZE * vectorBytes;
        return type instanceof Type.Vector vector
                        && Layout.bits(vector.element()) >= Byte.SIZE
                        && Layout.bits(vector) > Long.SIZE
                        && bits % Layout.bits(vector) == 0
                ? new Type.Vector(bits / (int) Layout.bits(vector.element()), vector.element())
                : type;
    }

    private void widen(Instruction call) {
        Builder ir = Builder.before(call);
        Detail.Call form = call.detail(Detail.Call.class);
        Type result = whole(call.type());
        Detail.Call widened = new Detail.Call(
                new Type.Signature(result, form.signature().parameters().collect(this::whole), false),
                form.tail(),
                form.convention(),
                form.result(),
                form.arguments(),
                form.function(),
                form.bundles());
        Value[] operands = call.operands()
                .collect(operand -> resized(operand, whole(operand.type()), ir))
                .toArray(new Value[0]);
        call.replaceUsesWith(resized(ir.emit(Opcode.CALL, result, widened, operands), call.type(), ir));
        call.erase();
    }

    private static Value resized(Value value, Type type, Builder ir) {
        if (value.type().equals(type)) {
            return value;
        } else if (type instanceof Type.Vector vector) {
            return ir.window(value, 0, vector.lanes());
        }
        Value all = new Constant.Poison(type);
        for (int index = 0; index < ((Type.Struct) type).fields().size(); index++) {
            Detail field = new Detail.Indices(IntLists.immutable.of(index));
            Value old = ir.emit(
                    Opcode.EXTRACTVALUE, ((Type.Struct) value.type()).fields().get(index), field, value);
            Value part = resized(old, ((Type.Struct) type).fields().get(index), ir);
            all = ir.emit(Opcode.INSERTVALUE, type, field, all, part);
        }
        return all;
    }
}
