package hvx.core.elf;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.Optional;

/** The section in which an object carries its LLVM bitcode beside its code. A linker leaves it out unless it is told to use it. */
public final class BitcodeSection {
    private static final byte[] NAME = ".llvm.lto\0".getBytes(US_ASCII);
    private static final int TYPE = 0x6fff4c0c;
    private static final int EXCLUDED = 0x80000000;

    // Fields of the file's header.
    private static final int TABLE_AT = 32;
    private static final int COUNT_AT = 48;
    private static final int NAMES_AT = 50;

    // Fields of a section's header.
    private static final int TYPE_AT = 4;
    private static final int OFFSET_AT = 16;
    private static final int SIZE_AT = 20;

    private BitcodeSection() {}

    /** The bitcode, if these bytes are an object that has some. */
    public static Optional<byte[]> of(byte[] file) {
        ByteBuffer in = littleEndian(file);
        try {
            boolean isObject = in.getInt(0) == Elf.MAGIC && in.get(Integer.BYTES) == Elf.CLASS_32;
            for (int index = 0; isObject && index < in.getChar(COUNT_AT); index++) {
                if (in.getInt(header(in, index) + TYPE_AT) == TYPE) {
                    return Optional.of(contents(in, index));
                }
            }
        } catch (IndexOutOfBoundsException damaged) {
            // The linker will say what is wrong with it.
        }
        return Optional.empty();
    }

    /** The bitcode, a longer table of names and a longer table of sections follow the object's own bytes. */
    public static byte[] addTo(byte[] object, byte[] bitcode) {
        ByteBuffer in = littleEndian(object);
        int count = in.getChar(COUNT_AT);
        if (count == 0 || count + 1 >= Elf.FIRST_RESERVED_SECTION) {
            return object;
        }
        byte[] names = contents(in, in.getChar(NAMES_AT));
        int namesAt = object.length + bitcode.length;
        int tableAt = (namesAt + names.length + NAME.length + Integer.BYTES - 1) & -Integer.BYTES;
        byte[] longer = new byte[tableAt + (count + 1) * Elf.SECTION_HEADER_BYTES];
        ByteBuffer out = littleEndian(longer);
        out.put(object).put(bitcode).put(names).put(NAME).position(tableAt);
        out.put(object, header(in, 0), count * Elf.SECTION_HEADER_BYTES);
        out.asIntBuffer().put(new int[] {names.length, TYPE, EXCLUDED, 0, object.length, bitcode.length, 0, 0, 1, 0});
        out.putInt(TABLE_AT, tableAt).putChar(COUNT_AT, (char) (count + 1));
        int namesHeader = header(out, in.getChar(NAMES_AT));
        out.putInt(namesHeader + OFFSET_AT, namesAt).putInt(namesHeader + SIZE_AT, names.length + NAME.length);
        return longer;
    }

    private static byte[] contents(ByteBuffer file, int section) {
        int start = file.getInt(header(file, section) + OFFSET_AT);
        int size = file.getInt(header(file, section) + SIZE_AT);
        Objects.checkFromIndexSize(start, size, file.capacity());
        byte[] contents = new byte[size];
        file.get(start, contents);
        return contents;
    }

    private static int header(ByteBuffer file, int section) {
        return file.getInt(TABLE_AT) + section * Elf.SECTION_HEADER_BYTES;
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
