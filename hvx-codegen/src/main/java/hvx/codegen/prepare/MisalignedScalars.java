package hvx.codegen.prepare;

import hvx.core.ir.Builder;
import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Splits a scalar access that may be misaligned, which would fault, into pieces of its stated alignment. */
final class MisalignedScalars {
    private MisalignedScalars() {}

    static void split(Instruction access) {
        Type type = access.accessedType();
        int alignment = access.detail(Detail.Memory.class).alignment();
        long size = Layout.storeSize(type);
        if (alignment <= 0 || alignment >= size || size > Long.BYTES) {
            return;
        } else if (access.has(Flag.ATOMIC)) {
            throw Refusals.at(access, "cannot compile an atomic access that is not aligned to its size");
        }
        Builder ir = Builder.before(access);
        Type.Int wide = size > Integer.BYTES ? Type.I64 : Type.I32;
        if (access.is(Opcode.LOAD)) {
            access.replaceUsesWith(fromBits(load(access, wide, (int) size, alignment), type, ir));
        } else {
            store(access, toBits(access.operand(0), wide, ir), (int) size, alignment);
        }
        access.erase();
    }

    private static Value load(Instruction load, Type.Int wide, int size, int unit) {
        Builder ir = Builder.before(load);
        MutableList<Value> parts = Lists.mutable.empty();
        for (int offset = 0; offset < size; offset += unit) {
            Instruction piece = ir.load(new Type.Int(Byte.SIZE * unit), ir.offset(load.operand(0), offset), unit);
            piece.setFlags(load.flags());
            Value extended = ir.cast(Opcode.ZEXT, ir.cast(Opcode.ZEXT, piece, Type.I32), wide);
            parts.add(ir.shl(extended, Byte.SIZE * offset));
        }
        while (parts.size() > 1) {
            parts.add(ir.or(parts.remove(0), parts.remove(0)));
        }
        return parts.getOnly();
    }

    private static void store(Instruction store, Value bits, int size, int unit) {
        Builder ir = Builder.before(store);
        for (int offset = 0; offset < size; offset += unit) {
            Value shifted = ir.lshr(bits, Byte.SIZE * offset);
            Value piece = ir.cast(Opcode.TRUNC, shifted, new Type.Int(Byte.SIZE * unit));
            ir.store(piece, ir.offset(store.operand(1), offset), unit).setFlags(store.flags());
        }
    }

    /** The bits of a scalar, as the low ones of an integer. */
    static Value toBits(Value value, Type.Int wide, Builder ir) {
        Type.Int exact = new Type.Int((int) Layout.bits(value.type()));
        return ir.cast(Opcode.ZEXT, ir.reinterpret(ir.address(value), exact), wide);
    }

    static Value fromBits(Value bits, Type type, Builder ir) {
        Value exact = ir.cast(Opcode.TRUNC, bits, new Type.Int((int) Layout.bits(type)));
        return ir.cast(type instanceof Type.Pointer ? Opcode.INTTOPTR : Opcode.BITCAST, exact, type);
    }
}
