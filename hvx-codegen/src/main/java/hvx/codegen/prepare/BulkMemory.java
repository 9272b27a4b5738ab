package hvx.codegen.prepare;

import hvx.core.api.Target;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.transform.Edges;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * Turns {@code memcpy}, {@code memmove} and {@code memset} into a few loads and stores, or else into library calls. Their
 * {@code inline} forms serve those who write the library, so they become loops instead.
 */
final class BulkMemory {

    private static final int MOST_PIECES = 8;

    /** The offset is a multiple of {@code step}. */
    private record Piece(Value offset, int step, Type type) {
        static Piece at(int offset, Type type) {
            return new Piece(Constant.i32(offset), offset, type);
        }
    }

    private final Instruction call;
    private final Target target;
    private final boolean fills;
    private final boolean isVolatile;
    private final boolean usesVectors;

    private BulkMemory(Instruction call, Target target, boolean mayUseHvx) {
        this.call = call;
        this.target = target;
        this.fills = !call.has(IntrinsicTrait.LOADS);
        this.isVolatile = !call.operand(call.operandCount() - 2).equals(Constant.FALSE);
        this.usesVectors = mayUseHvx
                && !isVolatile
                && call.operand(2) instanceof Constant.Int size
                && size.unsigned() >= target.vectorBytes();
    }

    /** Returns whether the call was one of those. */
    static boolean expand(Instruction call, Target target, boolean mayUseHvx) {
        if (!call.has(IntrinsicTrait.BULK)) {
            return false;
        }
        BulkMemory bulk = new BulkMemory(call, target, mayUseHvx);
        Optional<MutableList<Piece>> pieces =
                call.operand(2) instanceof Constant.Int size ? bulk.pieces(0, size.unsigned()) : Optional.empty();
        if (pieces.isPresent()) {
            bulk.move(pieces.get(), Builder.before(call));
        } else if (call.calls(Intrinsic.MEMCPY_INLINE) || call.calls(Intrinsic.MEMSET_INLINE)) {
            bulk.moveInLoops();
        } else {
            Builder ir = Builder.before(call);
            Value source = bulk.fills ? ir.cast(Opcode.ZEXT, call.operand(1), Type.I32) : call.operand(1);
            ir.call(
                    bulk.fills ? "memset" : call.calls(Intrinsic.MEMMOVE) ? "memmove" : "memcpy",
                    Type.PTR,
                    call.operand(0),
                    source,
                    bulk.size());
        }
        call.erase();
        return true;
    }

    private Optional<MutableList<Piece>> pieces(long start, long end) {
        MutableList<Piece> pieces = Lists.mutable.empty();
        for (long offset = start;
                offset != end;
                offset += Layout.storeSize(pieces.getLast().type())) {
            if (pieces.size() == MOST_PIECES) {
                return Optional.empty();
            } else if (usesVectors) {
                // The last vector may overlap the one before it.
                offset = Math.min(offset, end - target.vectorBytes());
                pieces.add(Piece.at((int) offset, widest()));
            } else {
                long bytes = Math.min(Long.highestOneBit(end - offset), Layout.storeSize(widest()));
                pieces.add(Piece.at((int) offset, new Type.Int(Byte.SIZE * (int) Math.max(1, bytes))));
            }
        }
        return Optional.of(pieces);
    }

    private Type widest() {
        int alignment = fills ? alignment(0) : Math.min(alignment(0), alignment(1));
        return usesVectors
                ? new Type.Vector(target.vectorBytes() / Integer.BYTES, Type.I32)
                : new Type.Int(Byte.SIZE * Math.min(alignment, Long.BYTES));
    }

    private void moveInLoops() {
        int unit = (int) Layout.storeSize(widest());
        Value size = size();
        Value whole = Builder.before(call).and(size, -unit);
        loop(Constant.i32(0), whole, widest());
        if (size instanceof Constant.Int known) {
            move(pieces(known.unsigned() & -unit, known.unsigned()).orElseThrow(), Builder.before(call));
        } else if (unit > 1) {
            loop(whole, size, Type.I8);
        }
    }

    private void loop(Value start, Value end, Type type) {
        Block before = call.block();
        Block after = Edges.splitBefore(call);
        Block body = new Block(before.function(), "");
        before.function().insertBefore(after, body);
        Builder head = Builder.atEndOf(before, call);
        head.branch(head.compare(Comparison.EQ, start, end), after, body);

        Builder ir = Builder.atEndOf(body, call);
        int step = (int) Layout.storeSize(type);
        Instruction offset = ir.phi(Type.I32);
        Value next = ir.add(offset, step);
        Instruction again = ir.branch(ir.compare(Comparison.EQ, next, end), after, body);
        offset.addIncoming(start, before);
        offset.addIncoming(next, body);
        move(Lists.fixedSize.of(new Piece(offset, step, type)), Builder.before(again));
    }

    /** Every load comes first, so the two sides may overlap. */
    private void move(ListIterable<Piece> pieces, Builder ir) {
        ListIterable<Value> values = pieces.collect(piece -> fills
                ? filled(piece.type(), ir)
                : marked(ir.load(piece.type(), ir.offset(call.operand(1), piece.offset()), alignmentAt(1, piece))));
        pieces.forEachInBoth(
                values,
                (piece, value) ->
                        marked(ir.store(value, ir.offset(call.operand(0), piece.offset()), alignmentAt(0, piece))));
    }

    private Instruction marked(Instruction access) {
        access.setFlags(isVolatile ? Sets.immutable.of(Flag.VOLATILE) : access.flags());
        return access;
    }

    private Value filled(Type type, Builder ir) {
        HvxOps hvx = new HvxOps(ir, target);
        Value filler = call.operand(1) instanceof Constant.Int known
                ? Constant.i32(known.unsigned())
                : ir.cast(Opcode.ZEXT, call.operand(1), Type.I32);
        if (type instanceof Type.Vector) {
            return hvx.splat(Byte.SIZE, filler);
        }
        Value word = ir.cast(Opcode.ZEXT, hvx.repeated(Byte.SIZE, filler), Type.I64);
        Value pair = ir.or(ir.shl(word, Integer.SIZE), word);
        return ir.cast(Opcode.TRUNC, type.equals(Type.I64) ? pair : hvx.repeated(Byte.SIZE, filler), type);
    }

    private Value size() {
        return Builder.before(call).zext(call.operand(2), Integer.SIZE);
    }

    private int alignmentAt(int pointer, Piece piece) {
        return Integer.lowestOneBit(alignment(pointer) | piece.step());
    }

    private int alignment(int pointer) {
        return call.detail(Detail.Call.class).arguments().get(pointer).alignment();
    }
}
