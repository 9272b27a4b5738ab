package hvx.codegen.expand;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isVector;
import static hvx.core.ir.Shapes.lanes;

import hvx.codegen.legal.BitFields;
import hvx.codegen.legal.Legalization;
import hvx.codegen.legal.MaskedAccess;
import hvx.codegen.legal.PartialAccess;
import hvx.codegen.legal.TypeTable;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTable;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Layout;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** Brings loads and stores of odd types down to whole bytes, and masked accesses to the forms that HVX can do. */
record MemoryExpansion(Legalization job) implements Expansion.Expander {
    @Override
    public @Nullable Value expand(Instruction instruction, Builder ir) {
        return switch (instruction.opcode()) {
            case LOAD -> load(instruction, ir);
            case STORE -> store(instruction, ir);
            case CALL -> instruction.has(IntrinsicTrait.MASKED) ? masked(MaskedAccess.of(instruction, job), ir) : null;
            default -> null;
        };
    }

    private @Nullable Value load(Instruction load, Builder ir) {
        Type type = load.type();
        PartialAccess piece = PartialAccess.of(load, job);
        if (hasOddBytes(type)) {
            Type wide = TypeTable.container(type);
            int own = bits(type) / Byte.SIZE;
            int padded = bits(wide) / Byte.SIZE;
            Value bytes = piece.load(new Type.Vector(lanes(type) * own, Type.I8), 0);
            Value spread =
                    ir.shuffle(bytes, lanes(type) * padded, at -> at / padded * own + Math.min(at % padded, own - 1));
            return ir.trunc(ir.bitcast(spread, wide), bits(type));
        } else if (goesAsInteger(load, type)) {
            return ir.bitcast(piece.load(new Type.Int((int) Layout.bits(type)), 0), type);
        } else if (!isOddInteger(type)) {
            return null;
        }
        MutableList<Value> parts = Lists.mutable.empty();
        cuts(piece, type).forEach((offset, bits) -> parts.add(piece.load(new Type.Int(bits), offset)));
        return ir.trunc(new BitFields(ir).join(parts), bits(type));
    }

    private @Nullable Value store(Instruction store, Builder ir) {
        Value value = store.operand(0);
        Type type = value.type();
        PartialAccess piece = PartialAccess.of(store, job);
        if (hasOddBytes(type)) {
            int own = bits(type) / Byte.SIZE;
            int padded = bits(TypeTable.container(type)) / Byte.SIZE;
            Value bytes =
                    ir.bitcast(ir.zext(value, padded * Byte.SIZE), new Type.Vector(lanes(type) * padded, Type.I8));
            return piece.store(ir.shuffle(bytes, lanes(type) * own, at -> at / own * padded + at % own), 0);
        } else if (goesAsInteger(store, type)) {
            return piece.store(ir.bitcast(value, new Type.Int((int) Layout.bits(type))), 0);
        } else if (!isOddInteger(type)) {
            return null;
        }
        Map<Integer, Integer> cuts = cuts(piece, type);
        new BitFields(ir)
                .cut(value, Lists.mutable.withAll(cuts.values()))
                .zip(cuts.keySet())
                .forEach(part -> piece.store(part.getOne(), part.getTwo()));
        return value;
    }

    /** Lanes of three, five or six bytes and the like, which a shuffle can pad. */
    private boolean hasOddBytes(Type type) {
        return type instanceof Type.Vector
                && job.table().action(type) == TypeTable.Action.PROMOTE
                && bits(type) % Byte.SIZE == 0;
    }

    /** Odd lanes are packed bit by bit, and a small volatile access stays one access. */
    private static boolean goesAsInteger(Instruction access, Type type) {
        boolean isIndivisible = access.has(Flag.VOLATILE) || access.has(Flag.ATOMIC);
        return type instanceof Type.Vector && (hasOddLanes(type) || (isIndivisible && Layout.bits(type) <= Long.SIZE));
    }

    private static boolean hasOddLanes(Type vector) {
        return bits(TypeTable.container(vector)) != bits(vector);
    }

    private static boolean isOddInteger(Type type) {
        return type instanceof Type.Int integer
                && (integer.bits() < Byte.SIZE || integer.bits() > Long.SIZE || Integer.bitCount(integer.bits()) != 1);
    }

    /** The offset, and the width in bits, of each aligned access that an odd integer takes. */
    private static Map<Integer, Integer> cuts(PartialAccess piece, Type type) {
        Map<Integer, Integer> cuts = new LinkedHashMap<>();
        int size = (int) Layout.storeSize(type);
        int offset = 0;
        while (offset < size) {
            int bytes = Math.min(Math.min(Long.BYTES, piece.alignmentAt(offset)), Integer.highestOneBit(size - offset));
            cuts.put(offset, bytes * Byte.SIZE);
            offset += bytes;
        }
        return cuts;
    }

    private @Nullable Value masked(MaskedAccess access, Builder ir) {
        Value data = access.data();
        if (Numbers.is(access.mask(), 0)) {
            return data;
        } else if (!access.isContiguous() || job.table().isScalarized(data.type()) || hasOddLanes(data.type())) {
            return laneByLane(access, ir);
        } else if (Numbers.is(access.mask(), 1)) {
            return access.isStore()
                    ? ir.store(data, access.pointer(), access.alignment())
                    : ir.load(data.type(), access.pointer(), access.alignment());
        }
        return bits(data) > Integer.SIZE ? asWords(access, ir) : null;
    }

    private static Value asWords(MaskedAccess access, Builder ir) {
        int each = bits(access.data()) / Integer.SIZE;
        Type.Vector words = new Type.Vector(each * lanes(access.data()), Type.I32);
        Value mask = ir.compare(Comparison.NE, ir.bitcast(ir.sext(access.mask(), bits(access.data())), words), 0);
        Value data = ir.bitcast(access.data(), words);

        return access.isStore()
                ? ir.call(Intrinsic.MASKED_STORE, Type.Special.VOID, access.arguments(data, mask))
                : ir.bitcast(
                        ir.call(Intrinsic.MASKED_LOAD, words, access.arguments(data, mask)),
                        access.data().type());
    }

    /** A lane that is off goes to the stack instead, which needs no branch. */
    private Value laneByLane(MaskedAccess access, Builder ir) {
        Type element = Type.scalarOf(access.data().type());
        int size = (int) Layout.storeSize(element);
        int alignment = Math.min(Integer.lowestOneBit(access.alignment() | size), job.slotAlignment(element));
        job.remark(
                access.call(),
                IntrinsicTable.label(access.call().intrinsic()) + " of "
                        + access.data().type() + " is done a lane at a time");
        Value decoy = ir.cast(
                Opcode.ADDRSPACECAST,
                job.scratchSlot(element),
                Type.scalarOf(access.pointer().type()));
        MutableList<Value> results = Lists.mutable.empty();
        Value offset = Constant.i32(0);
        for (int lane = 0; lane < lanes(access.data()); lane++) {
            Value enabled = ir.extract(access.mask(), lane);
            Value own = isVector(access.pointer())
                    ? ir.extract(access.pointer(), lane)
                    : ir.offset(access.pointer(), offset);
            Value address = ir.select(enabled, own, decoy);
            Value given = ir.extract(access.data(), lane);
            if (access.isStore()) {
                ir.store(given, address, alignment);
            } else {
                results.add(ir.select(enabled, ir.load(element, address, alignment), given));
            }
            offset = ir.add(
                    offset,
                    access.isContiguous()
                            ? Constant.i32(size)
                            : ir.select(enabled, Constant.i32(size), Constant.i32(0)));
        }
        return access.isStore() ? access.data() : ir.vectorOf(access.data().type(), results);
    }
}
