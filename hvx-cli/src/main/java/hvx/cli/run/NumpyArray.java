package hvx.cli.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import hvx.cli.io.UserFile;
import hvx.sim.api.Lanes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * An array in NumPy's {@code .npy} format. Whatever the file's order, the bytes here are little-endian and row by row.
 * What is wrong with a file is an {@link IllegalArgumentException}.
 */
@SuppressWarnings("ArrayRecordComponent") // Arrays are never compared.
record NumpyArray(Lanes lanes, List<Integer> shape, byte[] bytes) {
    private static final String MAGIC = "\u0093NUMPY";
    private static final int VERSION_END = MAGIC.length() + 2;
    private static final int ALIGNMENT = 64;
    private static final int MOST_DIMENSIONS = 64;

    /** NumPy lacks the last three, so they travel as their bits. */
    private static final Map<Lanes, String> TYPES = new EnumMap<>(Map.ofEntries(
            Map.entry(Lanes.B, "i1"),
            Map.entry(Lanes.UB, "u1"),
            Map.entry(Lanes.H, "i2"),
            Map.entry(Lanes.UH, "u2"),
            Map.entry(Lanes.W, "i4"),
            Map.entry(Lanes.UW, "u4"),
            Map.entry(Lanes.D, "i8"),
            Map.entry(Lanes.UD, "u8"),
            Map.entry(Lanes.HF, "f2"),
            Map.entry(Lanes.SF, "f4"),
            Map.entry(Lanes.DF, "f8"),
            Map.entry(Lanes.BF, "u2"),
            Map.entry(Lanes.QF16, "u2"),
            Map.entry(Lanes.QF32, "u4")));

    static boolean isNamedSo(UserFile file) {
        return file.argument().toLowerCase(Locale.ROOT).endsWith(".npy");
    }

    /** Empty for a file of raw bytes, which has neither the name nor the start of an array. */
    static Optional<NumpyArray> in(UserFile file, byte[] contents) {
        if (new String(contents, 0, Math.min(contents.length, MAGIC.length()), ISO_8859_1).equals(MAGIC)) {
            try {
                return Optional.of(read(contents));
            } catch (IllegalArgumentException fault) {
                throw new IllegalArgumentException(file.name() + " " + fault.getMessage(), fault);
            }
        }
        require(!isNamedSo(file), file.name() + " is not a NumPy array; give raw bytes another ending than .npy");
        return Optional.empty();
    }

    int count() {
        return bytes.length / lanes.bytes();
    }

    /** Refuses a type or a count that the user has stated, and that is not this array's. */
    void requireMatch(String file, Lanes stated, OptionalInt count) {
        require(
                Objects.equals(TYPES.get(stated), TYPES.get(lanes)),
                "%s holds lanes of type .%s, not .%s".formatted(file, lanes, stated));
        require(
                count.orElse(count()) == count(),
                "%s has %d lanes, and %d are needed".formatted(file, count(), count.orElse(0)));
    }

    /** The file, in version 1. */
    byte[] encode() {
        require(bytes.length % lanes.bytes() == 0, bytes.length + " bytes are no whole number of ." + lanes + " lanes");
        String sizes = shape.stream().map(String::valueOf).collect(Collectors.joining(", "));
        String text = "{'descr': '%s%s', 'fortran_order': False, 'shape': (%s), }"
                .formatted(lanes.bytes() == 1 ? "|" : "<", TYPES.get(lanes), shape.size() == 1 ? sizes + "," : sizes);
        int start = VERSION_END + Short.BYTES;
        String header = text + " ".repeat(Math.floorMod(-(start + text.length() + 1), ALIGNMENT)) + "\n";
        byte[] file = new byte[start + header.length() + bytes.length];
        ByteBuffer.wrap(file)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put((MAGIC + "\1\0").getBytes(ISO_8859_1))
                .putShort((short) header.length())
                .put(header.getBytes(ISO_8859_1))
                .put(bytes);
        return file;
    }

    /** Sizes with something between them, such as {@code 4x8} or {@code 4, 8}. */
    static List<Integer> shapeOf(String text) {
        List<String> sizes = Pattern.compile("\\d+")
                .matcher(text)
                .results()
                .map(size -> size.group())
                .toList();
        require(
                sizes.size() <= MOST_DIMENSIONS && sizes.stream().allMatch(size -> size.length() < 10),
                "has a shape that is too large");
        return sizes.stream().map(Integer::valueOf).toList();
    }

    /** It stops at the largest {@code int}. */
    static long countOf(List<Integer> shape) {
        return shape.stream()
                .mapToLong(size -> size)
                .reduce(1, (product, size) -> Math.min(Integer.MAX_VALUE, product * size));
    }

    private static NumpyArray read(byte[] contents) {
        require(contents.length >= VERSION_END + Integer.BYTES, "is cut short in its header");
        int version = contents[MAGIC.length()];
        require(version >= 1 && version <= 3, "has format version " + version + ", and only 1 to 3 are read");
        ByteBuffer file =
                ByteBuffer.wrap(contents).order(ByteOrder.LITTLE_ENDIAN).position(VERSION_END);
        int length = version == 1 ? Short.toUnsignedInt(file.getShort()) : file.getInt();
        require(length >= 0 && length <= file.remaining(), "is cut short in its header");
        String header = new String(contents, file.position(), length, ISO_8859_1);
        String type = field(header, "descr", "['\"][^'\"]{1,32}['\"]|\\[").replaceAll("['\"]", "");
        boolean isByColumns = field(header, "fortran_order", "True|False").equals("True");
        List<Integer> shape = shapeOf(field(header, "shape", "\\([\\d, L]*\\)"));

        Lanes lanes = lanesOf(type);
        int start = file.position() + length;
        long size = countOf(shape) * lanes.bytes();
        require(
                contents.length - start == size,
                "is damaged: it has %d bytes of data, which is wrong for the shape %s"
                        .formatted(contents.length - start, shape));
        byte[] data = Arrays.copyOfRange(contents, start, contents.length);
        return new NumpyArray(lanes, shape, reordered(data, lanes.bytes(), shape, isByColumns, type.startsWith(">")));
    }

    private static String field(String header, String key, String value) {
        Matcher found =
                Pattern.compile("['\"]" + key + "['\"]\\s*:\\s*(" + value + ")").matcher(header);
        require(found.find(), "is damaged: its header has no valid '" + key + "'");
        return found.group(1);
    }

    private static Lanes lanesOf(String type) {
        String plain = type.replaceFirst("^[<>|=]", "").replace("b1", "u1");
        return TYPES.keySet().stream()
                .filter(lanes -> plain.equals(TYPES.get(lanes)))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException("holds " + (type.equals("[") ? "structures" : "'" + type + "'")
                                + "; only booleans, integers and floats of up to 64 bits are read"));
    }

    private static byte[] reordered(
            byte[] data, int size, List<Integer> shape, boolean isByColumns, boolean isBigEndian) {
        byte[] result = new byte[data.length];
        for (int lane = 0; lane < data.length / size; lane++) {
            int target = isByColumns ? placeByRows(lane, shape) : lane;
            for (int at = 0; at < size; at++) {
                result[target * size + at] = data[lane * size + (isBigEndian ? size - 1 - at : at)];
            }
        }
        return result;
    }

    /** By columns the first index runs fastest, and by rows the last. */
    private static int placeByRows(int byColumns, List<Integer> shape) {
        int place = 0;
        int rest = byColumns;
        for (int size : shape) {
            place = place * size + rest % size;
            rest /= size;
        }
        return place;
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
