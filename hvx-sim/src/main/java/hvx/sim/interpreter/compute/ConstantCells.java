package hvx.sim.interpreter.compute;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import hvx.core.ir.Constant;
import hvx.core.ir.Global;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.WordLayout;
import java.math.BigInteger;
import java.util.List;
import java.util.function.ToIntFunction;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.map.MutableMap;

/** Evaluates constants, and makes the cells of all other values. */
public final class ConstantCells {
    private static final int MAX_ALIAS_DEPTH = 64;

    private final ToIntFunction<Global> addresses;
    private final boolean marksFloats;
    private final MutableMap<Type, WordLayout> shapes = Maps.mutable.empty();
    private final MutableMap<Constant, Cell> cells = Maps.mutable.empty();
    private int aliasDepth;

    public ConstantCells(ToIntFunction<Global> addresses, boolean marksFloats) {
        this.marksFloats = marksFloats;
        this.addresses = addresses;
    }

    public Cell blank(Type type) {
        return new Cell(shapes.getIfAbsentPutWithKey(type, key -> new WordLayout(key, marksFloats)));
    }

    /** A cell that is shared, and must not be written. */
    public Cell cell(Constant constant) {
        Cell cell = cells.get(constant);
        if (cell == null) {
            cell = evaluate(constant);
            cells.put(constant, cell);
        }
        return cell;
    }

    /** Lays the constant out in memory that holds zeroes. Arrays of any size are walked without a cell. */
    public void write(Constant constant, MarkedBytes into, int offset) {
        Type type = constant.type();
        if (constant instanceof Constant.Bytes string) {
            byte[] bytes = string.bytes().getBytes(ISO_8859_1);
            System.arraycopy(bytes, 0, into.bytes(), offset, bytes.length);
        } else if (constant.isUndefined()) {
            into.poison(offset, (int) Layout.storeSize(type));
        } else if (constant instanceof Constant.Aggregate aggregate && !(type instanceof Type.Vector)) {
            aggregate
                    .elements()
                    .forEachWithIndex((element, index) -> write(element, into, offset + offsetOf(type, index)));
        } else if (!(constant instanceof Constant.Zero)) {
            MarkedBytes contents = evaluate(constant).contents();
            contents.copyTo(0, into, offset, contents.size());
        }
    }

    private Cell evaluate(Constant constant) {
        if (constant instanceof GlobalVariable alias && alias.kind() == GlobalVariable.Kind.ALIAS) {
            return aliased(alias);
        }
        Cell cell = blank(constant.type());
        if (constant instanceof Constant.Int integer) {
            cell.words[0] = integer.unsigned();
        } else if (constant instanceof Constant.WideInt integer) {
            cell.setNumber(0, integer.value(), false);
        } else if (constant instanceof Constant.Floating floating) {
            cell.setNumber(0, BigInteger.valueOf(floating.bits()), false);
        } else if (constant instanceof Global global) {
            cell.words[0] = Integer.toUnsignedLong(addresses.applyAsInt(global));
        } else if (constant instanceof Constant.Expression expression) {
            List<Cell> operands = expression.operands().collect(this::cell).castToList();
            CellOperation node = new CellOperation(
                    expression.opcode(),
                    expression.opcode().toString(),
                    expression.detail(),
                    expression.flags(),
                    cell,
                    operands,
                    null);
            Computations.decode(expression.opcode(), node).run();
        } else if (constant instanceof Constant.Opaque opaque) {
            throw Halt.unsupported("the constant " + opaque.text());
        } else {
            fill(constant, cell);
        }
        return cell;
    }

    private void fill(Constant constant, Cell cell) {
        if (constant instanceof Constant.Splat splat) {
            Cell element = cell(splat.element());
            for (int lane = 0; lane < cell.lanes(); lane++) {
                cell.copyLane(lane, element, 0);
            }
        } else if (constant instanceof Constant.Aggregate aggregate && cell.type() instanceof Type.Vector) {
            aggregate.elements().forEachWithIndex((element, lane) -> cell.copyLane(lane, cell(element), 0));
        } else {
            MarkedBytes contents = new MarkedBytes(cell.shape.bytes);
            write(constant, contents, 0);
            cell.unpack(contents);
        }
    }

    private Cell aliased(GlobalVariable alias) {
        try {
            if (++aliasDepth > MAX_ALIAS_DEPTH) {
                throw Halt.unsupported(alias + ", an alias of itself");
            }
            return cell(alias.initializer().orElseThrow(() -> Halt.unsupported(alias)));
        } finally {
            aliasDepth--;
        }
    }

    private static int offsetOf(Type aggregate, int index) {
        return (int)
                (aggregate instanceof Type.Array array
                        ? index * Layout.allocationSize(array.element())
                        : Layout.fieldOffset(Layout.structOf(aggregate), index));
    }
}
