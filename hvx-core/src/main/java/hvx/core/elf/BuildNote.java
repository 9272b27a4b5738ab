package hvx.core.elf;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * What running the code depends on, and the Hexagon ABI has no place for. Each is an ELF note with the owner "HVX" and
 * one word, in a section that is not loaded. A linker puts the notes of all its inputs end to end, where it would drop
 * an unknown build attribute.
 */
public enum BuildNote {
    /** 64 or 128, or {@link #ANY_LENGTH}. */
    VECTOR_BYTES(1),
    /** 1 if a variadic call has all its unnamed arguments on the stack, as on bare metal, and 0 as on Linux. */
    UNNAMED_ON_STACK(2);

    public static final String SECTION = ".note.hvx";

    /** Assembly that states no vector length takes that of the code around it, or else the default. */
    public static final int ANY_LENGTH = 0;

    /** "HVX" and a zero, as a little-endian word. */
    private static final int OWNER = 0x585648;

    private static final int WORDS = 5;

    private final int type;

    BuildNote(int type) {
        this.type = type;
    }

    /** The sizes of the owner and of the value, the type, the owner and the value. */
    public List<Integer> words(int value) {
        return List.of(Integer.BYTES, Integer.BYTES, type, OWNER, value);
    }

    /** A section that holds this note alone. */
    @SuppressWarnings("ByteBufferBackingArray") // The buffer comes from allocate().
    public Section section(int value) {
        ByteBuffer contents = ByteBuffer.allocate(WORDS * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        words(value).forEach(contents::putInt);
        return Section.of(SECTION, new Section.Traits(Section.NOTE, 0, 0), 0, Integer.BYTES, contents.array());
    }

    /** The different values that the sections record. */
    public Set<Integer> valuesIn(List<Section> sections) {
        Set<Integer> values = new TreeSet<>();
        for (Section section : sections) {
            IntBuffer words = ByteBuffer.wrap(section.contents())
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asIntBuffer();
            // A linker script may have joined these notes with others.
            for (int at = 0; section.traits().type() == Section.NOTE && at + WORDS <= words.limit(); at++) {
                List<Integer> note =
                        IntStream.range(at, at + WORDS).mapToObj(words::get).toList();
                if (note.equals(words(note.get(WORDS - 1)))) {
                    values.add(note.get(WORDS - 1));
                }
            }
        }
        return values;
    }
}
