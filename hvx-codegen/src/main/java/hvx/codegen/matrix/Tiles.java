package hvx.codegen.matrix;

import hvx.codegen.emit.StructuredFlow;
import hvx.codegen.matrix.MatrixCall.Product;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Value;
import java.util.function.BiConsumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * Multiplies from memory to memory, in loops over tiles of the result that stay in registers until they are done. A term
 * loads part of one column on the left, and a scalar on the right for each column of the tile. Terms are added in order.
 */
final class Tiles {
    /** Narrow lanes are summed in pairs of registers, and then take half of all there are. */
    private static final int SUMS = 8;

    private static final int MOST_REGISTERS_DOWN = 2;
    private static final int TERMS_PER_TRIP = 8;

    private final StructuredFlow flow;
    private final Product product;
    private final ProductSums products;
    private final MatrixShape tile;

    Tiles(StructuredFlow flow, Product product, int vectorBytes) {
        this.flow = flow;
        this.product = product;
        this.products = ProductSums.of(product);
        int perRegister = vectorBytes / MatrixRegion.width(product.element());
        int rows = Math.min(product.shape().rows(), MOST_REGISTERS_DOWN * perRegister);
        this.tile = new MatrixShape(
                rows, Math.min(product.shape().columns(), SUMS / ((rows + perRegister - 1) / perRegister)));
    }

    MatrixShape tile() {
        return tile;
    }

    /** The result must overlap neither operand. */
    void multiply(MatrixRegion left, MatrixRegion right, MatrixRegion result) {
        cover(product.shape().columns(), tile.columns(), (across, columns) -> {
            MatrixRegion factors = right.right(flow.ir(), across, tile.columns());
            MatrixRegion strip = result.right(flow.ir(), across, tile.columns());
            cover(
                    product.shape().rows(),
                    tile.rows(),
                    (down, rows) -> fill(
                            strip.down(flow.ir(), down, tile.rows()),
                            left.down(flow.ir(), down, tile.rows()),
                            factors,
                            new MatrixShape(rows, columns)));
        });
    }

    /** Visits the whole steps in a loop and then the rest, each with its index and its length. */
    private void cover(int length, int step, BiConsumer<Value, Integer> visit) {
        flow.repeat(length / step, index -> visit.accept(index, step));
        if (length % step != 0) {
            visit.accept(Constant.i32(length / step), length % step);
        }
    }

    private void fill(MatrixRegion result, MatrixRegion left, MatrixRegion right, MatrixShape shape) {
        int trips = (product.inner() - 1) / TERMS_PER_TRIP;
        int first = product.inner() - trips * TERMS_PER_TRIP;
        ListIterable<Value> started = addTerms(Lists.immutable.empty(), left, right, shape, first);
        MatrixRegion laterLeft = left.right(flow.ir(), first);
        MatrixRegion laterRight = right.down(flow.ir(), first);
        ListIterable<Value> sums = flow.repeat(
                trips,
                started,
                (trip, carried) -> addTerms(
                        carried,
                        laterLeft.right(flow.ir(), trip, TERMS_PER_TRIP),
                        laterRight.down(flow.ir(), trip, TERMS_PER_TRIP),
                        shape,
                        TERMS_PER_TRIP));
        Builder ir = flow.ir();
        sums.forEachWithIndex((sum, column) -> result.right(ir, column).store(ir, sum));
    }

    private ListIterable<Value> addTerms(
            ListIterable<Value> before, MatrixRegion left, MatrixRegion right, MatrixShape shape, int terms) {
        Builder ir = flow.ir();
        MutableList<MatrixRegion> factors = Lists.mutable.empty();
        for (int column = 0; column < shape.columns(); column++) {
            factors.add(right.right(ir, column));
        }
        ListIterable<Value> sums = before;
        for (int term = 0; term < terms; term++) {
            Value vector = left.right(ir, term).load(ir, shape.rows());
            MutableList<Value> next = Lists.mutable.empty();
            for (int column = 0; column < shape.columns(); column++) {
                Value factor = ir.splat(factors.get(column).down(ir, term).loadElement(ir), shape.rows());
                next.add(products.accumulate(ir, sums.isEmpty() ? null : sums.get(column), vector, factor));
            }
            sums = next;
        }
        return sums;
    }
}
