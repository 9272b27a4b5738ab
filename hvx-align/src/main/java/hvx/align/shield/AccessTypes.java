package hvx.align.shield;

import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.eclipse.collections.api.factory.primitive.IntLists;

/**
 * Gives each access the type under which it is safe. LLVM would make short vectors of a wide integer that is cast to one
 * and of an aggregate's fields, so these become vectors here, and groups then take them. A volatile short vector, which
 * no group may take, goes as an integer of its width.
 */
final class AccessTypes {
    private final Deque<Instruction> pending;
    private final int vectorBytes;
    private boolean changed;

    private AccessTypes(Function function, int vectorBytes) {
        this.pending =
                new ArrayDeque<>(function.instructions().select(each -> each.is(Opcode.LOAD) || each.is(Opcode.STORE)));
        this.vectorBytes = vectorBytes;
    }

    /** Returns whether anything changed. */
    static boolean rewrite(Function function, int vectorBytes) {
        AccessTypes types = new AccessTypes(function, vectorBytes);
        while (!types.pending.isEmpty()) {
            types.rewrite(types.pending.pop());
        }
        return types.changed;
    }

    private void rewrite(Instruction access) {
        Type type = access.accessedType();
        long size = Layout.storeSize(type);
        if (size <= Long.BYTES || access.has(Flag.ATOMIC)) {
            return;
        } else if (type instanceof Type.Vector vector) {
            if (access.has(Flag.VOLATILE) && size % vectorBytes != 0 && !(vector.element() instanceof Type.Pointer)) {
                retype(access, new Type.Int((int) Layout.bits(type)));
            }
        } else if (type instanceof Type.Int && !access.has(Flag.VOLATILE)) {
            vectorCastWith(access).ifPresent(vector -> retype(access, vector));
        } else if (holdsVector(type)) {
            split(access);
        }
    }

    private static Optional<Type> vectorCastWith(Instruction access) {
        if (access.is(Opcode.LOAD)) {
            return access.users()
                    .select(user -> user.is(Opcode.BITCAST))
                    .collect(Value::type)
                    .detectOptional(Type.Vector.class::isInstance);
        }
        return access.operand(0) instanceof Instruction cast && cast.is(Opcode.BITCAST)
                ? Optional.of(cast.operand(0).type()).filter(Type.Vector.class::isInstance)
                : Optional.empty();
    }

    private void retype(Instruction access, Type type) {
        Builder ir = Builder.before(access);
        if (access.is(Opcode.STORE)) {
            access.setOperand(0, ir.reinterpret(access.operand(0), type));
        } else {
            Instruction load = ir.emit(Opcode.LOAD, type, access.detail(), access.operand(0));
            load.setFlags(access.flags());
            access.replaceUsesWith(ir.reinterpret(load, access.type()));
            access.erase();
        }
        changed = true;
    }

    private static boolean holdsVector(Type type) {
        if (type instanceof Type.Array array) {
            return holdsVector(array.element());
        }
        return Type.isStruct(type)
                ? Layout.structOf(type).fields().anySatisfy(AccessTypes::holdsVector)
                : type instanceof Type.Vector && Layout.storeSize(type) > Long.BYTES;
    }

    private void split(Instruction access) {
        Builder ir = Builder.before(access);
        Type type = access.accessedType();
        Type.Array array = type instanceof Type.Array found ? found : null;
        long count =
                array != null ? array.length() : Layout.structOf(type).fields().size();
        Value loaded = new Constant.Poison(type);
        for (int index = 0; index < count; index++) {
            Type field = array != null
                    ? array.element()
                    : Layout.structOf(type).fields().get(index);
            int offset = (int)
                    (array != null
                            ? index * Layout.allocationSize(field)
                            : Layout.fieldOffset(Layout.structOf(type), index));
            Value pointer = ir.offset(access.operands().getLast(), offset);
            int alignment = Integer.lowestOneBit(
                    Math.max(1, access.detail(Detail.Memory.class).alignment()) | offset);
            Detail path = new Detail.Indices(IntLists.immutable.of(index));
            Instruction part = access.is(Opcode.LOAD)
                    ? ir.load(field, pointer, alignment)
                    : ir.store(ir.emit(Opcode.EXTRACTVALUE, field, path, access.operand(0)), pointer, alignment);
            part.setFlags(access.flags());
            pending.push(part);
            loaded = access.is(Opcode.LOAD) ? ir.emit(Opcode.INSERTVALUE, type, path, loaded, part) : loaded;
        }
        access.replaceUsesWith(loaded);
        access.erase();
        changed = true;
    }
}
