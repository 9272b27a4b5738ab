package hvx.codegen.matrix;

import static hvx.core.ir.Shapes.listOf;

import hvx.codegen.matrix.MatrixCall.Product;
import hvx.codegen.matrix.MatrixCall.Transfer;
import hvx.codegen.matrix.MatrixCall.Transpose;
import hvx.core.emit.Vectors;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.pass.PassContext;
import hvx.core.transform.Edges;
import java.util.Optional;
import java.util.function.IntFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;

/**
 * Spells matrix calls as work on {@link Panels}, which then spread to the element-wise operations and phis that use
 * them. Moving lanes is left to the shuffle pass, so a transpose folds into whatever reads it.
 */
final class Expander {
    /** From this many terms on, a sum across a vector beats one term at a time. */
    private static final int LEAST_DOT_TERMS = 4;

    // In registers.
    private static final int LEAST_PADDED = 4;
    private static final int MOST_PADDED = 256;

    private final MatrixLayout layout;
    private final PassContext context;

    /** By their whole vectors. */
    private final MutableMap<Value, Panels> split = Maps.mutable.empty();

    Expander(MatrixLayout layout, PassContext context) {
        this.layout = layout;
        this.context = context;
    }

    /** Takes the blocks with each before those that it dominates. */
    void expand(ListIterable<Block> blocks) {
        for (Instruction instruction : blocks.flatCollect(Block::instructions)) {
            Optional<MatrixCall> call = MatrixCall.of(instruction, layout);
            if (call.isPresent()) {
                expand(call.get());
            } else if (Vectors.isLaneWise(instruction)) {
                splitOperand(instruction)
                        .ifPresent(model -> replace(instruction, splitElementWise(instruction, model)));
            }
        }
        for (Instruction phi : blocks.flatCollect(Block::phis)) {
            if (phi.blocks().allSatisfy(Edges::canRedirect)) {
                splitOperand(phi).ifPresent(model -> replace(phi, splitPhi(phi, model)));
            }
        }
    }

    private void expand(MatrixCall matrix) {
        Instruction call = matrix.call();
        Builder ir = Builder.before(call);
        if (matrix instanceof Transpose) {
            context.remark(call, "transpose: by shuffles");
            replace(call, Panels.of(transpose(call.operand(0), matrix.shape(), ir)));
        } else if (matrix instanceof Product product) {
            replace(call, multiply(product, ir));
        } else if (matrix instanceof Transfer transfer) {
            MatrixRegion region = MatrixRegion.of(transfer, ir);
            int pieces = region.isDense(transfer.shape())
                            && !transfer.isVolatile()
                            && MatrixRegion.isPacked(region.element())
                    ? 1
                    : transfer.shape().columns();
            context.remark(
                    call,
                    (transfer.isStore() ? "store: " : "load: ") + (pieces == 1 ? "one access" : pieces + " accesses"));
            if (transfer.isStore()) {
                store(transfer, region, pieces, ir);
            } else {
                replace(call, load(transfer, region, pieces, ir));
            }
        }
    }

    /**
     * Pads the columns to a size that suits registers, transposes, and drops the padding. The shuffle pass makes one step
     * of the three where that is cheaper.
     */
    private Value transpose(Value matrix, MatrixShape result, Builder ir) {
        int rows = result.columns();
        int columns = result.rows();
        int down = padded(rows, matrix.type());
        int across = padded(columns, matrix.type());
        Value roomy =
                ir.shuffle(matrix, down * columns, lane -> lane % down < rows ? lane / down * rows + lane % down : -1);
        Value turned = ir.shuffle(
                roomy, across * rows, lane -> lane % across < columns ? lane % across * down + lane / across : -1);
        return ir.shuffle(turned, result.lanes(), lane -> lane / columns * across + lane % columns);
    }

    /** A power of two, or whole registers. A small matrix needs no padding, and a huge one has no room for it. */
    private int padded(int lanes, Type matrix) {
        int vectorBytes = context.target().vectorBytes();
        long registers = Layout.storeSize(matrix) / vectorBytes;
        int unit =
                (int) Math.min(Shapes.ceilingPowerOfTwo(lanes), vectorBytes / Layout.storeSize(Type.scalarOf(matrix)));
        return unit == 0 || registers < LEAST_PADDED || registers > MOST_PADDED
                ? lanes
                : (lanes + unit - 1) / unit * unit;
    }

    private Panels load(Transfer load, MatrixRegion region, int pieces, Builder ir) {
        int lanes = load.shape().lanes() / pieces;
        MutableList<Value> loaded =
                listOf(pieces, piece -> marked(region.right(ir, piece).load(ir, lanes), load));
        return Panels.join(
                ir,
                Lists.mutable
                        .withAll(loaded.chunk(columnsPerPanel(load.shape(), region.element())))
                        .collect(columns -> ir.concatenate(columns.toList())));
    }

    private void store(Transfer store, MatrixRegion region, int pieces, Builder ir) {
        int lanes = store.shape().lanes() / pieces;
        Panels matrix = panels(store.call().operand(0));
        listOf(
                pieces,
                piece -> marked(
                        region.right(ir, piece).store(ir, matrix.pick(ir, lanes, lane -> piece * lanes + lane)),
                        store));
        store.call().erase();
    }

    private static Value marked(Instruction access, Transfer transfer) {
        if (transfer.isVolatile()) {
            access.setFlags(Sets.immutable.of(Flag.VOLATILE));
        }
        return access;
    }

    /** Each panel is a sum of the left matrix's columns, repeated to fill it, times a row of the right matrix, spread. */
    private Panels multiply(Product product, Builder ir) {
        ProductSums products = ProductSums.of(product);
        int rows = product.shape().rows();
        int columns = product.shape().columns();
        int inner = product.inner();
        Panels left = panels(product.left());
        Panels right = panels(product.right());
        if (rows == 1 && inner >= LEAST_DOT_TERMS && columns < inner && products.canReorder()) {
            context.remark(product.call(), product + ": a dot product for each element");
            return dotProducts(product, ir);
        }
        int perPanel = Math.min(columns, columnsPerPanel(product.shape(), product.element()));
        context.remark(
                product.call(),
                product + ": in registers"
                        + (perPanel == 1
                                ? ""
                                : ", " + perPanel + " at a time of its " + (product.swapped() ? "rows" : "columns")));
        return Panels.join(ir, listOf((columns + perPanel - 1) / perPanel, panel -> {
            int first = panel * perPanel;
            int lanes = rows * Math.min(perPanel, columns - first);
            IntFunction<Value> column = term -> left.pick(ir, lanes, lane -> term * rows + lane % rows);
            IntFunction<Value> factors = term -> right.pick(ir, lanes, lane -> (first + lane / rows) * inner + term);
            Value sum = products.accumulate(ir, null, column.apply(0), factors.apply(0));
            for (int term = 1; term < inner; term++) {
                sum = products.accumulate(ir, sum, column.apply(term), factors.apply(term));
            }
            return sum;
        }));
    }

    private Panels dotProducts(Product product, Builder ir) {
        Value result = new Constant.Poison(product.call().type());
        for (int column = 0; column < product.shape().columns(); column++) {
            int first = column * product.inner();
            Value dot = ProductSums.of(product)
                    .dot(ir, product.left(), panels(product.right()).pick(ir, product.inner(), lane -> first + lane));
            result = ir.insert(result, dot, Constant.i32(column));
        }
        return Panels.of(result);
    }

    private Optional<Panels> splitOperand(Instruction instruction) {
        return instruction.operands().detectOptional(split::containsKey).map(this::panels);
    }

    private Panels splitElementWise(Instruction operation, Panels model) {
        Builder ir = Builder.before(operation);
        ListIterable<Panels> operands = Vectors.vectorOperands(operation).collect(this::panels);
        return Panels.join(
                ir,
                listOf(
                        model.parts().size(),
                        part -> Vectors.resized(ir, operation, operands.collect(each -> each.like(ir, model, part)))));
    }

    private Panels splitPhi(Instruction phi, Panels model) {
        ListIterable<Value> parts = listOf(model.parts().size(), part -> {
            Instruction narrow = Builder.before(phi).phi(model.parts().get(part).type());
            for (Block from : phi.blocks()) {
                narrow.addIncoming(
                        narrow.blocks().contains(from)
                                ? narrow.incoming(from)
                                : panels(phi.incoming(from)).like(Builder.before(from.terminator()), model, part),
                        from);
            }
            return narrow;
        });
        return Panels.join(Builder.before(phi.block().instructions().detect(each -> !each.is(Opcode.PHI))), parts);
    }

    private Panels panels(Value matrix) {
        return split.getIfAbsent(matrix, () -> Panels.of(matrix));
    }

    private void replace(Instruction original, Panels panels) {
        if (panels.parts().size() > 1) {
            split.put(panels.whole(), panels);
        }
        original.replaceUsesWith(panels.whole());
        original.erase();
    }

    private int columnsPerPanel(MatrixShape shape, Type element) {
        return shape.columnsPerPanel(element, context.target().vectorBytes());
    }
}
