package hvx.sim.verify.planted;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * One call of a kernel under QEMU. It is drawn with none of the check's code.
 *
 * @param offsets of the three pointers from a block's start
 * @param overlaps whether the first pointer leads into the second's buffer
 * @param data for each pointer, the elements that repeat all through its buffer
 */
record Call(int n, List<Integer> offsets, boolean overlaps, List<List<Long>> data) {
    static final int POINTERS = 3;
    static final int BLOCK = 128;

    private static final int PATTERN_BYTES = 4096;
    private static final int MARGIN = 2048;
    private static final List<Integer> SIZES = List.of(1100, 640, 301, 256, 128, 7, 0);
    private static final Pattern LITERAL = Pattern.compile("\\b(0x\\p{XDigit}+|\\d+)\\b");

    /** Each size with noise, with small numbers, and with the ends of each type and the code's own numbers. */
    static List<Call> usual(Sample sample, Random random) {
        List<Integer> sizes = sample.list("n").isEmpty()
                ? SIZES
                : sample.list("n").stream().map(Integer::valueOf).toList();
        List<Call> calls = new ArrayList<>();
        for (int n : sizes) {
            for (int kind = 0; kind < 3; kind++) {
                int chosen = kind;
                calls.add(new Call(
                        n,
                        IntStream.range(0, POINTERS)
                                .mapToObj(pointer -> random.nextInt(BLOCK) & -sample.alignment(pointer))
                                .toList(),
                        sample.mayOverlap() && random.nextInt(4) == 0,
                        IntStream.range(0, POINTERS)
                                .mapToObj(pointer -> elements(sample, pointer, chosen, random))
                                .toList()));
            }
        }
        return calls;
    }

    Call withSize(int size) {
        return new Call(size, offsets, overlaps, data);
    }

    Call withOffset(int pointer, int offset) {
        List<Integer> changed = new ArrayList<>(offsets);
        changed.set(pointer, offset);
        return new Call(n, changed, overlaps, data);
    }

    Call withOverlap(boolean overlapping) {
        return new Call(n, offsets, overlapping, data);
    }

    /** The same, with a change to every element behind one pointer. */
    Call withData(int pointer, LongUnaryOperator change) {
        List<List<Long>> changed = new ArrayList<>(data);
        changed.set(pointer, data.get(pointer).stream().map(change::applyAsLong).toList());
        return new Call(n, offsets, overlaps, changed);
    }

    /** As the harness reads it. */
    byte[] encode(Sample sample) {
        ByteBuffer bytes = ByteBuffer.allocate(6 * Integer.BYTES + POINTERS * PATTERN_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN);
        bytes.putInt(n).putInt((n + 101) & -2);
        offsets.forEach(bytes::putInt);
        bytes.putInt(overlaps ? 1 : 0);
        for (int pointer = 0; pointer < POINTERS; pointer++) {
            int size = sample.pointer(pointer).bytes();
            int start = bytes.position();
            for (int index = 0; index < PATTERN_BYTES; index++) {
                int at = Math.floorMod(index - MARGIN - offsets.get(pointer), PATTERN_BYTES);
                bytes.put((byte) (data.get(pointer).get(at / size) >> (Byte.SIZE * (at % size))));
            }
            List<String> fields = pointer == POINTERS - 1 ? sample.list("fields") : List.of();
            for (int field = 0; field < fields.size(); field++) {
                bytes.putInt(start + MARGIN + offsets.get(pointer) + 4 * field, Integer.decode(fields.get(field)));
            }
        }
        return bytes.array();
    }

    private static List<Long> elements(Sample sample, int pointer, int kind, Random random) {
        Sample.Parameter parameter = sample.pointer(pointer);
        long least = 1L << (Byte.SIZE * parameter.bytes() - 1);
        long[] notable = LongStream.concat(
                        LongStream.of(0, least, least - 1),
                        LITERAL.matcher(sample.code()).results().mapToLong(found -> Long.decode(found.group())))
                .flatMap(each -> LongStream.of(each, -each, each - 1, each + 1))
                .toArray();
        LongSupplier numbers =
                switch (kind) {
                    case 0 -> parameter.isFloat() ? () -> random.nextInt(-9999, 9999) : random::nextLong;
                    case 1 -> () -> random.nextInt(1, 200);
                    default -> () -> notable[random.nextInt(notable.length)];
                };
        return LongStream.generate(numbers)
                .map(each -> parameter.isFloat() ? Float.floatToIntBits(kind == 0 ? each / 999f : each) : each)
                .map(each -> each & (2 * least - 1))
                .limit(PATTERN_BYTES / parameter.bytes())
                .boxed()
                .toList();
    }
}
