package hvx.codegen.matrix;

import hvx.codegen.emit.StructuredFlow;
import hvx.codegen.matrix.MatrixCall.Product;
import hvx.codegen.matrix.MatrixCall.Transfer;
import hvx.core.analysis.AccessOrder;
import hvx.core.analysis.Effect;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.pass.PassContext;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/**
 * The plan to do a product in {@link Tiles}, where its store was. It reads an operand from where that was loaded, unless
 * a test at run time finds the result in the way. What is not in memory goes through the stack, which only a product too
 * large to unroll is worth.
 */
record TiledProduct(Product product, Operand left, Operand right, Optional<Access> store) {
    /** How many multiplies of a register a product may be unrolled into. */
    private static final int MOST_UNROLLED = 512;

    /** How many registers an operand and the result may fill before they spill. */
    private static final int MOST_REGISTERS = 24;

    /** A plain load or store of a whole matrix, or a matrix call that is not volatile. */
    record Access(Instruction instruction, MatrixShape shape, Optional<Transfer> call) {
        static Optional<Access> of(Instruction instruction, MatrixShape shape, MatrixLayout layout) {
            Optional<Transfer> call = MatrixCall.of(instruction, layout)
                    .filter(Transfer.class::isInstance)
                    .map(Transfer.class::cast);
            boolean fits = call.map(transfer -> transfer.shape().equals(shape))
                    .orElse(instruction.is(Opcode.LOAD) || instruction.is(Opcode.STORE));
            return fits
                            && Effect.of(instruction) != Effect.BARRIER
                            && Effect.pointers(instruction).getOnly().type().equals(Type.PTR)
                    ? Optional.of(new Access(instruction, shape, call))
                    : Optional.empty();
        }

        MatrixRegion region(Type element, Builder ir) {
            return call.isPresent()
                    ? MatrixRegion.of(call.get(), ir)
                    : MatrixRegion.ofPlain(instruction, shape, element);
        }
    }

    /** Where an operand can still be read, if anywhere, and whether the result may overwrite it there. */
    record Operand(Optional<Access> load, boolean mayOverlap) {}

    /** Empty where the product is better done in registers alone. */
    static Optional<TiledProduct> plan(Product product, MatrixLayout layout, AccessOrder order, int vectorBytes) {
        Type element = product.element();
        if (!MatrixRegion.isPacked(element) || Layout.bits(element) > Long.SIZE) {
            return Optional.empty();
        }
        ListIterable<Instruction> users = product.call().users();
        Optional<Access> store = users.size() == 1
                        && users.getOnly().block().equals(product.call().block())
                ? Access.of(users.getOnly(), product.shape(), layout)
                : Optional.empty();
        Instruction place = store.map(Access::instruction).orElse(product.call());
        TiledProduct fusion = new TiledProduct(
                product,
                operand(product.left(), product.leftShape(), place, layout, order),
                operand(product.right(), product.rightShape(), place, layout, order),
                store);
        return Optional.of(fusion).filter(each -> each.pays(vectorBytes));
    }

    private static Operand operand(
            Value value, MatrixShape shape, Instruction place, MatrixLayout layout, AccessOrder order) {
        Optional<Access> load = value instanceof Instruction made
                ? Access.of(made, shape, layout).filter(access -> order.canMove(made, place))
                : Optional.empty();
        return new Operand(
                load,
                load.isPresent()
                        && Effect.of(place) == Effect.WRITE
                        && !order.areApart(load.get().instruction(), place));
    }

    private boolean pays(int vectorBytes) {
        MatrixShape shape = product.shape();
        int perPanel = shape.columnsPerPanel(product.element(), vectorBytes);
        long down = HvxOps.registerCount(shape.rows() * MatrixRegion.width(product.element()), vectorBytes);
        if (down * product.inner() * ((shape.columns() + perPanel - 1) / perPanel) > MOST_UNROLLED) {
            return true;
        }
        boolean spills = down * (product.inner() + shape.columns()) > MOST_REGISTERS;
        return perPanel == 1
                && left.load.isPresent()
                && right.load.isPresent()
                && store.isPresent()
                && (spills || !(left.mayOverlap || right.mayOverlap));
    }

    /** Leaves the loads, which are now dead unless something else uses them. */
    void apply(PassContext context) {
        Instruction call = product.call();
        StructuredFlow flow = new StructuredFlow(store.map(Access::instruction).orElse(call));
        int vectorBytes = context.target().vectorBytes();
        Tiles tiles = new Tiles(flow, product, vectorBytes);
        context.remark(call, product + ": " + describe(tiles.tile()));
        MatrixRegion result = store.map(access -> access.region(product.element(), flow.ir()))
                .orElseGet(() -> onStack(flow, product.shape(), vectorBytes));
        tiles.multiply(
                reach(left, product.left(), product.leftShape(), result, flow, vectorBytes),
                reach(right, product.right(), product.rightShape(), result, flow, vectorBytes),
                result);
        store.ifPresentOrElse(
                access -> access.instruction().erase(),
                () -> call.replaceUsesWith(
                        result.load(flow.ir(), product.shape().lanes())));
        call.erase();
    }

    private String describe(MatrixShape tile) {
        int tests = Lists.fixedSize.of(left, right).count(Operand::mayOverlap);
        int stacked = Lists.fixedSize.of(left.load, right.load, store).count(Optional::isEmpty);
        return "fused in tiles of " + (product.swapped() ? tile.transposed() : tile)
                + (tests == 0 ? "" : ", after " + tests + (tests == 1 ? " overlap test" : " overlap tests"))
                + (stacked == 0 ? "" : ", with " + stacked + " of its matrices on the stack");
    }

    /** A region that holds the operand while the result is written. */
    private MatrixRegion reach(
            Operand operand,
            Value value,
            MatrixShape shape,
            MatrixRegion result,
            StructuredFlow flow,
            int vectorBytes) {
        if (operand.load.isEmpty()) {
            MatrixRegion slot = onStack(flow, shape, vectorBytes);
            slot.store(flow.ir(), value);
            return slot;
        }
        MatrixRegion loaded = operand.load.get().region(product.element(), flow.ir());
        if (!operand.mayOverlap) {
            return loaded;
        }
        MatrixRegion slot = onStack(flow, shape, vectorBytes);
        Value overlaps = overlap(flow.ir(), loaded, shape, result);
        ListIterable<Value> chosen = flow.when(
                overlaps, () -> copy(loaded, slot, shape, flow), Lists.fixedSize.of(loaded.pointer(), loaded.stride()));
        Value stride = loaded.stride().equals(slot.stride()) ? slot.stride() : chosen.getLast();
        return new MatrixRegion(
                chosen.getFirst(), stride, product.element(), Math.min(loaded.alignment(), slot.alignment()));
    }

    /** Whether either starts within the other's extent. */
    private Value overlap(Builder ir, MatrixRegion operand, MatrixShape shape, MatrixRegion result) {
        Value from = ir.address(operand.pointer());
        Value to = ir.address(result.pointer());
        return ir.or(
                ir.compare(Detail.Comparison.ULT, ir.sub(to, from), operand.extent(ir, shape)),
                ir.compare(Detail.Comparison.ULT, ir.sub(from, to), result.extent(ir, product.shape())));
    }

    /** Gives the pointer and the stride of the copy. */
    private static ListIterable<Value> copy(
            MatrixRegion from, MatrixRegion to, MatrixShape shape, StructuredFlow flow) {
        flow.repeat(shape.columns(), column -> {
            Builder ir = flow.ir();
            to.right(ir, column, 1).store(ir, from.right(ir, column, 1).load(ir, shape.rows()));
        });
        return Lists.fixedSize.of(to.pointer(), to.stride());
    }

    private MatrixRegion onStack(StructuredFlow flow, MatrixShape shape, int vectorBytes) {
        Type element = product.element();
        return MatrixRegion.dense(
                flow.ir().allocate(new Type.Array(shape.lanes(), element), vectorBytes), shape, element, vectorBytes);
    }
}
