package hvx.sim.interpreter.value;

import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.jspecify.annotations.Nullable;

/**
 * How a type is spread over words of 64 bits, and where those lie in memory. Each lane or field takes a word of its
 * own, or several if it is an integer wider than one.
 */
public final class WordLayout {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    public final Type type;
    /** The size in memory. */
    public final int bytes;
    /** One for anything but a vector. */
    final int lanes;
    /** The bits of a lane; zero for an aggregate. */
    public final int width;

    public final int words;
    public final int wordsPerLane;

    private final int[] offsets;
    private final int[] widths;

    /** The marks that say of each lane in memory that it is a float; zero for none. */
    private final long floatMarks;

    public WordLayout(Type type) {
        this(type, false);
    }

    public WordLayout(Type type, boolean marksFloats) {
        this.floatMarks = marksFloats
                ? LaneFormat.of(type).filter(LaneFormat::isFloat).map(Marks::of).orElse(0L)
                : 0;
        this.type = type;
        this.bytes = MarkedBytes.sizeOf(type);
        MutableIntList offsets = IntLists.mutable.empty();
        MutableIntList widths = IntLists.mutable.empty();
        flatten(type, 0, offsets, widths);
        this.offsets = offsets.toArray();
        this.widths = widths.toArray();
        this.lanes = type instanceof Type.Vector vector ? vector.lanes() : 1;
        this.width = Type.isAggregate(type) || bytes == 0 ? 0 : (int) Layout.bits(Type.scalarOf(type));
        this.words = offsets.size();
        this.wordsPerLane = words / lanes;
    }

    /** The mask of the low bits of a word. */
    public static long lowBits(int count) {
        return count >= Long.SIZE ? -1 : (1L << count) - 1;
    }

    public static long signExtend(long value, int width) {
        return value << -width >> -width;
    }

    void pack(long[] values, long[] marks, MarkedBytes into) {
        if (hasWholeBytes()) {
            scatter(values, into.bytes());
            scatter(marks, into.marks());
            return;
        }
        Arrays.fill(into.bytes(), (byte) 0);
        // An aggregate's padding is undefined.
        Arrays.fill(into.marks(), Marks.POISON);
        for (int word = 0; word < words; word++) {
            Arrays.fill(into.marks(), offsets[word] / 8, (offsets[word] + widths[word] + 7) / 8, (byte) 0);
        }
        for (int word = 0; word < words; word++) {
            for (int bit = 0; bit < widths[word]; bit++) {
                int at = offsets[word] + bit;
                into.bytes()[at / 8] |= (byte) ((values[word] >>> bit & 1) << (at % 8));
                into.marks()[at / 8] |= (byte) (marks[word] >>> (bit & -8));
            }
        }
    }

    void unpack(MarkedBytes from, long[] values, long[] marks) {
        if (hasWholeBytes()) {
            gather(from.bytes(), values);
            gather(from.marks(), marks);
            return;
        }
        for (int word = 0; word < words; word++) {
            values[word] = 0;
            marks[word] = 0;
            for (int bit = 0; bit < widths[word]; bit++) {
                int at = offsets[word] + bit;
                values[word] |= ((from.bytes()[at / 8] >> (at % 8)) & 1L) << bit;
                marks[word] |= Byte.toUnsignedLong(from.marks()[at / 8]) << (bit & -8);
            }
        }
    }

    /** Copies what is kept for each byte of a word to or from what is kept for each byte in memory. */
    void carry(@Nullable Object[] ofWords, @Nullable Object[] ofMemory, boolean toMemory) {
        for (int word = 0; word < words; word++) {
            int inWord = Long.BYTES * word;
            int inMemory = offsets[word] / Byte.SIZE;
            System.arraycopy(
                    toMemory ? ofWords : ofMemory,
                    toMemory ? inWord : inMemory,
                    toMemory ? ofMemory : ofWords,
                    toMemory ? inMemory : inWord,
                    widths[word] / Byte.SIZE);
        }
    }

    /** Gives their format to the bytes of floats that have none yet. Poison among them has no bound. */
    void markFloats(MarkedBytes packed) {
        byte[] marks = packed.marks();
        for (int at = 0; floatMarks != 0 && at < bytes; at++) {
            if (marks[at] == Marks.POISON) {
                packed.bounds()[at] = null;
            }
            if (marks[at] == Marks.POISON || !Marks.isPoison(marks[at])) {
                marks[at] = (byte) ((marks[at] & Marks.POISON) | floatMarks >>> (at * Byte.SIZE % width));
            }
        }
    }

    private boolean hasWholeBytes() {
        return width > 0 && width <= Long.SIZE && width % 8 == 0;
    }

    private void scatter(long[] from, byte[] to) {
        switch (width) {
            case Byte.SIZE -> {
                for (int index = 0; index < from.length; index++) {
                    to[index] = (byte) from[index];
                }
            }
            case Integer.SIZE -> {
                for (int index = 0; index < from.length; index++) {
                    INTS.set(to, Integer.BYTES * index, (int) from[index]);
                }
            }
            default -> {
                int at = 0;
                for (long word : from) {
                    for (int shift = 0; shift < width; shift += 8) {
                        to[at++] = (byte) (word >>> shift);
                    }
                }
            }
        }
    }

    private void gather(byte[] from, long[] to) {
        switch (width) {
            case Byte.SIZE -> {
                for (int index = 0; index < to.length; index++) {
                    to[index] = Byte.toUnsignedLong(from[index]);
                }
            }
            case Integer.SIZE -> {
                for (int index = 0; index < to.length; index++) {
                    to[index] = Integer.toUnsignedLong((int) INTS.get(from, Integer.BYTES * index));
                }
            }
            default -> {
                int at = 0;
                for (int index = 0; index < to.length; index++) {
                    long word = 0;
                    for (int shift = 0; shift < width; shift += 8) {
                        word |= Byte.toUnsignedLong(from[at++]) << shift;
                    }
                    to[index] = word;
                }
            }
        }
    }

    private static void flatten(Type type, long bit, MutableIntList offsets, MutableIntList widths) {
        if (type instanceof Type.Vector vector) {
            for (int lane = 0; lane < vector.lanes(); lane++) {
                flatten(vector.element(), bit + lane * Layout.bits(vector.element()), offsets, widths);
            }
        } else if (type instanceof Type.Array array) {
            long stride = 8 * Layout.allocationSize(array.element());
            for (long index = 0; stride > 0 && index < array.length(); index++) {
                flatten(array.element(), bit + index * stride, offsets, widths);
            }
        } else if (Type.isAggregate(type)) {
            Type.Struct struct = Layout.structOf(type);
            for (int field = 0; field < struct.fields().size(); field++) {
                flatten(struct.fields().get(field), bit + 8 * Layout.fieldOffset(struct, field), offsets, widths);
            }
        } else if (!(type instanceof Type.Special)) {
            for (long done = 0; done < Layout.bits(type); done += Long.SIZE) {
                offsets.add((int) (bit + done));
                widths.add((int) Math.min(Long.SIZE, Layout.bits(type) - done));
            }
        }
    }
}
