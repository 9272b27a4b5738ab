package hvx.sim.dma;

import hvx.sim.memory.Fault;
import hvx.sim.memory.Memory;

/**
 * One transfer, as memory describes it. Every descriptor starts with four words: the next descriptor, a control word,
 * the source and the destination. One of two dimensions has four more: its type, two of shape, and offsets.
 */
record DmaDescriptor(int address, int bytes, int next, DmaRows source, DmaRows destination) {
    static final int SHORT_BYTES = 16;
    private static final int CONTROL = 4;
    /** The top bit of the control word says that the transfer is done. */
    static final int DONE_BYTE = CONTROL + 3;

    static final int DONE_BIT = 0x80;

    private static final int LONG_BYTES = 32;
    private static final int SOURCE = 8;
    private static final int DESTINATION = 12;
    private static final int TYPE = 16;
    private static final int SHAPE = 20;
    private static final int STRIDES = 24;
    private static final int OFFSETS = 28;
    private static final int PLAIN = 0;
    private static final int GATHER = 4;
    private static final int FILL = 8;
    private static final int WIDE = 9;

    /** Throws a {@link Fault} that names whatever is not simulated. */
    static DmaDescriptor read(int address, DmaMemory memory) {
        Reader reader = new Reader(address, memory);
        int control = reader.word(CONTROL);
        if (field(control, 26, 2) != 0) {
            throw reader.refusal("compression");
        }
        int length = field(control, 0, 24);
        return switch (field(control, 24, 2)) {
            case 0 -> reader.transfer(SHORT_BYTES, length, 1, length, length);
            case 1 -> reader.rows(length);
            default -> throw reader.refusal("size code " + field(control, 24, 2));
        };
    }

    /** All of the descriptor but its link, which may be changed to lengthen a chain. */
    DmaRows settings() {
        return new DmaRows(address + CONTROL, bytes - CONTROL, 1, bytes);
    }

    void copy(DmaMemory memory) {
        for (int row = 0; source.width() > 0 && row < source.height(); row++) {
            memory.copy(source.row(row), destination.row(row), source.width());
        }
    }

    private static int field(int word, int lowestBit, int bits) {
        return word >>> lowestBit & (1 << bits) - 1;
    }

    private record Reader(int address, DmaMemory memory) {
        int word(int offset) {
            return memory.load(address + offset, Integer.BYTES);
        }

        DmaDescriptor rows(int wideDestinationStride) {
            int type = memory.load(address + TYPE, 1);
            if (type != PLAIN && type != WIDE) {
                throw refusal("type " + type + (type == GATHER ? " (gather)" : type == FILL ? " (fill)" : ""));
            } else if (memory.load(address + OFFSETS, type == WIDE ? 3 : 4) != 0) {
                throw refusal("a row offset");
            }
            int shape = word(SHAPE);
            int strides = word(STRIDES);
            if (type == WIDE) {
                int height = field(strides, 0, 8) << 8 | field(shape, 24, 8);
                return transfer(LONG_BYTES, field(shape, 0, 24), height, field(strides, 8, 24), wideDestinationStride);
            }
            // Here a stride of 0 stands for 65,536.
            int sourceStride = field(strides - 1, 0, 16) + 1;
            int destinationStride = field((strides >>> 16) - 1, 0, 16) + 1;
            return transfer(LONG_BYTES, field(shape, 0, 16), field(shape, 16, 16), sourceStride, destinationStride);
        }

        DmaDescriptor transfer(int bytes, int width, int height, int sourceStride, int destinationStride) {
            if ((long) width * height > Memory.LIMIT_BYTES) {
                throw refusal("more than " + (Memory.LIMIT_BYTES >> 20) + " MiB");
            }
            return new DmaDescriptor(
                    address,
                    bytes,
                    word(0),
                    new DmaRows(word(SOURCE), width, height, sourceStride),
                    new DmaRows(word(DESTINATION), width, height, destinationStride));
        }

        Fault refusal(String what) {
            return new Fault(
                    Fault.Kind.UNSUPPORTED_TRANSFER, "a DMA descriptor with " + what + " is not simulated", address);
        }
    }
}
