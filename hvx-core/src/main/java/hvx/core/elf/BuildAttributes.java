package hvx.core.elf;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.core.api.Cpu;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;

/** The section {@code .hexagon.attributes}, which tells linkers and disassemblers what instructions the code may have. */
public final class BuildAttributes {
    public static final String SECTION = ".hexagon.attributes";

    // Tags. The first two have a version for their value, and the others 1.
    public static final int PROCESSOR = 4;
    public static final int HVX = 5;
    public static final int IEEE_VECTORS = 6;
    public static final int QFLOAT = 7;
    public static final int Z_REGISTER = 8;
    public static final int AUDIO = 9;
    public static final int CABAC = 10;

    /** The names of the tags, from {@link #PROCESSOR} on. */
    private static final List<String> NAMES =
            List.of("arch", "hvx_arch", "hvx_ieeefp", "hvx_qfloat", "zreg", "audio", "cabac");

    private static final int TYPE = 0x70000003;
    private static final byte[] VENDOR = "hexagon\0".getBytes(UTF_8);
    private static final byte FORMAT = 'A';
    private static final byte WHOLE_FILE = 1;

    private BuildAttributes() {}

    /** Takes a name such as {@code hvx_arch} or {@code tag_hvx_arch}. */
    public static OptionalInt tagNamed(String name) {
        int index = NAMES.indexOf(name.replaceFirst("^tag_", ""));
        return index < 0 ? OptionalInt.empty() : OptionalInt.of(PROCESSOR + index);
    }

    /** What comes with a processor and a version of HVX, by tag. */
    public static SortedMap<Integer, Integer> of(Cpu cpu, Optional<Cpu> hvx) {
        SortedMap<Integer, Integer> values = new TreeMap<>(Map.of(PROCESSOR, cpu.number()));
        hvx.ifPresent(version -> values.put(HVX, version.number()));
        hvx.filter(version -> version.isAtLeast(Cpu.V68)).ifPresent(version -> values.put(QFLOAT, 1));
        hvx.filter(version -> version.isAtLeast(Cpu.V66)).ifPresent(version -> values.put(Z_REGISTER, 1));
        if (!cpu.isAtLeast(Cpu.V73)) {
            values.put(CABAC, 1);
        }
        return values;
    }

    /** The format's letter, then a part for the vendor that holds a part for the whole file. Each states its length. */
    @SuppressWarnings("ByteBufferBackingArray") // The buffer comes from allocate().
    public static Section section(SortedMap<Integer, Integer> values) {
        ByteArrayOutputStream pairs = new ByteArrayOutputStream();
        values.forEach((tag, value) -> {
            Elf.writeUnsigned(pairs, tag);
            Elf.writeUnsigned(pairs, value);
        });
        int inner = 1 + Integer.BYTES + pairs.size();
        int outer = Integer.BYTES + VENDOR.length + inner;
        ByteBuffer contents = ByteBuffer.allocate(1 + outer).order(ByteOrder.LITTLE_ENDIAN);
        contents.put(FORMAT)
                .putInt(outer)
                .put(VENDOR)
                .put(WHOLE_FILE)
                .putInt(inner)
                .put(pairs.toByteArray());
        return Section.of(SECTION, new Section.Traits(TYPE, 0, 0), 0, 1, contents.array());
    }
}
