package hvx.sim.interpreter.access;

import hvx.core.ir.Attributes;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.sim.interpreter.compute.LaneMoves;
import hvx.sim.interpreter.compute.VectorIntrinsics;
import hvx.sim.interpreter.state.AccessSite;
import hvx.sim.interpreter.state.Activation;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.WordLayout;
import hvx.sim.memory.AccessType;
import java.util.Optional;

/** The matrix intrinsics. A matrix is a sequence of lines, which are its columns or, if it is row-major, its rows. */
public record Matrices(Activation frame, Instruction call, CellOperation node) {
    public Optional<Runnable> decode() {
        return Optional.ofNullable(
                switch (node.intrinsic()) {
                    case MATRIX_TRANSPOSE -> transpose(node.immediate(1), node.immediate(2));
                    case MATRIX_MULTIPLY -> multiply(node.immediate(2), node.immediate(3), node.immediate(4));
                    case MATRIX_COLUMN_MAJOR_LOAD -> transfer(node.result(), AccessType.BULK_LOAD);
                    case MATRIX_COLUMN_MAJOR_STORE -> transfer(node.operand(0), AccessType.BULK_STORE);
                    default -> null;
                });
    }

    private int lane(int row, int rows, int column, int columns) {
        return frame.execution.options.rowMajor() ? row * columns + column : column * rows + row;
    }

    private Runnable transpose(int height, int width) {
        int[] sources = new int[height * width];
        for (int down = 0; down < height; down++) {
            for (int across = 0; across < width; across++) {
                sources[lane(across, width, down, height)] = lane(down, height, across, width);
            }
        }
        return LaneMoves.permute(node, lane -> sources[lane]);
    }

    private Runnable multiply(int rows, int inner, int columns) {
        WordLayout element = new WordLayout(Type.scalarOf(node.result().type()));
        boolean isFloat = element.type instanceof Type.Floating;
        Cell a = new Cell(element);
        Cell b = new Cell(element);
        Cell product = new Cell(element);
        Cell sum = new Cell(element);
        Runnable times = VectorIntrinsics.scalarStep(node.derive(isFloat ? Opcode.FMUL : Opcode.MUL, product, a, b));
        Runnable plus = VectorIntrinsics.scalarStep(node.derive(isFloat ? Opcode.FADD : Opcode.ADD, sum, sum, product));
        Runnable start = () -> sum.copyFrom(product);
        return () -> {
            for (int row = 0; row < rows; row++) {
                for (int column = 0; column < columns; column++) {
                    for (int term = 0; term < inner; term++) {
                        a.copyLane(0, node.operand(0), lane(row, rows, term, inner));
                        b.copyLane(0, node.operand(1), lane(term, inner, column, columns));
                        times.run();
                        (term == 0 ? start : plus).run();
                    }
                    node.result().copyLane(lane(row, rows, column, columns), sum, 0);
                }
            }
        };
    }

    /** The operands from the pointer on are: pointer, stride in elements, volatile, rows, columns. */
    private Runnable transfer(Cell matrix, AccessType kind) {
        if (matrix.width() % Byte.SIZE != 0) {
            throw Halt.unsupported("a matrix of " + matrix.type() + " in memory");
        }
        int pointer = kind.isStore() ? 1 : 0;
        MemoryPort port = new MemoryPort(
                frame, new AccessSite(call, kind, node.immediate(pointer + 2) != 0), call.operand(pointer));
        MarkedBytes bytes = new MarkedBytes(matrix.shape.bytes);
        int lines = node.immediate(pointer + (frame.execution.options.rowMajor() ? 3 : 4));
        int lineBytes = bytes.size() / lines;
        Attributes stated = call.detail(Detail.Call.class).arguments().get(pointer);
        int alignment = stated.has("align") ? stated.alignment() : Layout.alignment(Type.scalarOf(matrix.type()));
        return () -> {
            long elements = node.operand(pointer + 1).decisive(0, "a stride");
            if (elements < matrix.lanes() / lines || elements > Integer.MAX_VALUE) {
                throw Halt.undefined("a matrix's stride is negative, or makes its elements overlap");
            }
            int stride = (int) elements * (matrix.width() / Byte.SIZE);
            int address = node.operand(pointer).address();
            MemoryPort.requireAligned(address, alignment);
            matrix.pack(bytes);
            for (int line = 0; line < lines; line++) {
                port.transfer(address + line * stride, bytes, line * lineBytes, lineBytes);
            }
            if (!kind.isStore()) {
                matrix.unpack(bytes);
            }
        };
    }
}
