package hvx.codegen.prepare;

import hvx.codegen.emit.Emitter;
import hvx.core.analysis.GenericIntrinsics;
import hvx.core.api.Target;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Turns {@code memcpy}, {@code memmove} and {@code memset} into a few loads and stores, or else into library calls. */
final class BulkMemory {
    private static final Set<String> FAMILIES = Set.of("memcpy", "memcpy.inline", "memmove", "memset", "memset.inline");
    private static final int MOST_PIECES = 8;

    private record Piece(int offset, Type type) {}

    private BulkMemory() {}

    /** Returns whether the call was one of those. */
    static boolean expand(Instruction call, Target target, boolean mayUseHvx) {
        String family = GenericIntrinsics.family(call);
        if (!FAMILIES.contains(family)) {
            return false;
        }
        boolean fills = family.startsWith("memset");
        int alignment = fills ? alignment(call, 0) : Math.min(alignment(call, 0), alignment(call, 1));
        Optional<MutableList<Piece>> pieces = call.operand(2) instanceof Constant.Int size
                ? pieces(size.unsigned(), alignment, mayUseHvx ? target.vectorBytes() : 0)
                : Optional.empty();
        Builder ir = Builder.before(call);
        if (pieces.isPresent() && call.operand(call.operandCount() - 2).equals(Constant.FALSE)) {
            // Every load comes first, so the two sides may overlap.
            MutableList<Value> values = pieces.get()
                    .collect(piece -> fills
                            ? filled(piece.type(), call, target)
                            : ir.load(
                                    piece.type(),
                                    ir.offset(call.operand(1), piece.offset()),
                                    alignmentAt(call, 1, piece)));
            pieces.get()
                    .forEachInBoth(
                            values,
                            (piece, value) -> ir.store(
                                    value, ir.offset(call.operand(0), piece.offset()), alignmentAt(call, 0, piece)));
        } else {
            Value source = fills ? ir.cast(Opcode.ZEXT, call.operand(1), Type.I32) : call.operand(1);
            Value size = ir.cast(
                    Layout.bits(call.operand(2).type()) < Integer.SIZE ? Opcode.ZEXT : Opcode.TRUNC,
                    call.operand(2),
                    Type.I32);
            ir.call(family.replace(".inline", ""), Type.PTR, call.operand(0), source, size);
        }
        call.erase();
        return true;
    }

    private static Optional<MutableList<Piece>> pieces(long size, int alignment, int vectorBytes) {
        MutableList<Piece> pieces = Lists.mutable.empty();
        for (int offset = 0;
                offset != size;
                offset += (int) Layout.storeSize(pieces.getLast().type())) {
            if (pieces.size() == MOST_PIECES) {
                return Optional.empty();
            } else if (vectorBytes > 0 && size >= vectorBytes) {
                // The last vector may overlap the one before it.
                offset = (int) Math.min(offset, size - vectorBytes);
                pieces.add(new Piece(offset, new Type.Vector(vectorBytes / Integer.BYTES, Type.I32)));
            } else {
                long bytes = Math.min(Long.highestOneBit(size - offset), Math.min(alignment, Long.BYTES));
                pieces.add(new Piece(offset, new Type.Int(Byte.SIZE * (int) Math.max(1, bytes))));
            }
        }
        return Optional.of(pieces);
    }

    private static Value filled(Type type, Instruction call, Target target) {
        Emitter hvx = Emitter.before(call, target);
        Builder ir = hvx.ir();
        Value filler = call.operand(1) instanceof Constant.Int known
                ? Constant.i32(known.unsigned())
                : ir.cast(Opcode.ZEXT, call.operand(1), Type.I32);
        if (type instanceof Type.Vector) {
            return hvx.splat(Byte.SIZE, filler);
        }
        Value word = ir.cast(Opcode.ZEXT, hvx.repeated(Byte.SIZE, filler), Type.I64);
        Value pair = ir.binary(Opcode.OR, ir.binary(Opcode.SHL, word, new Constant.Int(Type.I64, Integer.SIZE)), word);
        return ir.cast(Opcode.TRUNC, type.equals(Type.I64) ? pair : hvx.repeated(Byte.SIZE, filler), type);
    }

    private static int alignmentAt(Instruction call, int pointer, Piece piece) {
        return Integer.lowestOneBit(alignment(call, pointer) | piece.offset());
    }

    private static int alignment(Instruction call, int pointer) {
        return call.detail(Detail.Call.class).arguments().get(pointer).alignment();
    }
}
