package hvx.core.abi;

import hvx.core.api.Cpu;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.ir.Function;
import hvx.core.ir.Layout;
import hvx.core.ir.Leaf;
import hvx.core.ir.MetadataTable;
import hvx.core.ir.Type;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.eclipse.collections.api.list.MutableList;

/**
 * How clang passes each type. The ABI's manual covers words, pairs and whole HVX vectors. The rest is what clang is seen
 * to do: a vector goes in the register type that holds it, or else in several, or else lane by lane.
 *
 * @param hasHvx whether any value travels in vector registers
 * @param hasFloatVectors whether vectors of {@code half} and {@code float} do
 * @param clang the version of the compiler to agree with: 19_01_07 for 19.1.7
 */
public record Abi(int vectorBytes, boolean hasHvx, boolean hasFloatVectors, boolean usesMusl, int clang) {
    private static final Pattern CLANG = Pattern.compile("[cC]lang version (\\d{1,3})\\.(\\d{1,2})\\.(\\d{1,2})");
    private static final int CLANG_22 = 22_00_00;
    private static final int FIRST_CLANG_WITH_HALF_AS_BITS = 20_01_02;

    /** For a function's own arguments and for those of its calls. */
    public static Abi of(Function function, TargetOverride override) {
        Target target = override.applyTo(function.statedTarget());
        String features = function.attributes().value("target-features").orElse("");
        boolean hasHvx = function.mayUseHvx(override);
        boolean allowsFloats = features.contains("+hvx-ieee-fp") || !features.contains("-hvx-qfloat");
        return new Abi(
                target.vectorBytes(),
                hasHvx,
                hasHvx && allowsFloats && of(target).hasFloatVectors,
                function.module().usesMusl(),
                clangOf(function.module().metadata()));
    }

    /** For code of which only the target is known. */
    public static Abi of(Target target) {
        boolean hasFloatVectors = target.hvx().isAtLeast(Cpu.V68) && target.vectorBytes() == 128;
        return new Abi(target.vectorBytes(), true, hasFloatVectors, true, CLANG_22);
    }

    /** Takes a scalar or a vector. A struct or an array travels as its {@linkplain Leaf leaves}. */
    public Split split(Type type) {
        if (!(type instanceof Type.Vector vector) || vector.lanes() == 1) {
            return laneByLane(1, Type.scalarOf(type));
        }
        int bits = (int) Layout.bits(vector.element());
        Optional<Split> packed =
                vector.element() instanceof Type.Floating ? ofFloats(vector) : ofIntegers(vector.lanes(), bits);
        return packed.orElseGet(() -> laneByLane(vector.lanes(), vector.element()));
    }

    /**
     * Whether the caller passes, before all arguments, a pointer to room for the result. Registers return only r1:0, and
     * v0 or v1:0, and of the vectors of booleans only that which has a byte of v0 for each, or without HVX of r1:0.
     */
    public boolean returnsInMemory(Type result) {
        MutableList<Type> leaves = Leaf.of(result).collect(Leaf::type);
        MutableList<Split> splits = leaves.collect(this::split);
        return leaves.anySatisfy(this::isLooseMask)
                || splits.select(Split::isInVectors).sumOfInt(Split::count) > 1
                || splits.reject(Split::isInVectors).sumOfLong(each -> (long) each.count() * each.partBytes())
                        > Long.BYTES;
    }

    /** The alignment of the room for such a result. */
    public int resultAlignment(Type result) {
        return Math.min(Layout.alignment(result), hasHvx ? vectorBytes : Long.BYTES);
    }

    /** How many times each lane of such a result is repeated: two or four booleans fill a byte, as they do a predicate. */
    public static int repeatsInMemory(Type result) {
        return isMask(result) && (Layout.bits(result) == 2 || Layout.bits(result) == 4)
                ? Byte.SIZE / (int) Layout.bits(result)
                : 1;
    }

    /**
     * Whether a variadic function has as many named <i>parts</i> as it has named parameters, so that the later parts of
     * those go on the stack with the unnamed arguments.
     */
    public boolean countsNamedParts() {
        return !usesMusl && clang < CLANG_22;
    }

    /** {@code hvx cc} renames the metadata under {@code -fno-ident}. A module with neither is taken for the newest's. */
    private static int clangOf(MetadataTable metadata) {
        return metadata
                .named("llvm.ident")
                .withAll(metadata.named("hvx.producer"))
                .flatCollect(metadata::strings)
                .stream()
                .flatMap(ident -> CLANG.matcher(ident).results())
                .mapToInt(found -> 10_000 * Integer.parseInt(found.group(1))
                        + 100 * Integer.parseInt(found.group(2))
                        + Integer.parseInt(found.group(3)))
                .findFirst()
                .orElse(CLANG_22);
    }

    private Split laneByLane(int lanes, Type element) {
        int bits = (int) Layout.bits(element);
        if (bits > Integer.SIZE) {
            int pairs = (bits + Long.SIZE - 1) / Long.SIZE;
            return new Split(pairs * Long.SIZE, Long.BYTES, lanes * pairs, false);
        }
        boolean asFloats = element == Type.Floating.BFLOAT
                || (element == Type.Floating.HALF && clang < FIRST_CLANG_WITH_HALF_AS_BITS);
        return new Split(Integer.SIZE, Integer.BYTES, lanes, asFloats);
    }

    /** A count of lanes that is no power of two is rounded up to one, if a single part then holds them. */
    private Optional<Split> ofIntegers(int lanes, int bits) {
        int rounded = ceilingPowerOfTwo(lanes);
        if (lanes != rounded || (bits > 1 && !isLaneWidth(bits))) {
            return inOnePart(rounded, bits);
        }
        boolean isHalfAVector = hasHvx
                && (bits == 1 ? lanes > Byte.SIZE && lanes == vectorBytes / Byte.SIZE : fillsHalfAVector(lanes, bits));
        if (isHalfAVector) {
            return inOnePart(2 * lanes, bits);
        }
        for (int count = 1; count < lanes; count *= 2) {
            Optional<Split> part = inOnePart(lanes / count, bits);
            if (part.isPresent()) {
                return Optional.of(new Split(part.get().laneBits(), part.get().partBytes(), count, false));
            }
        }
        return Optional.empty();
    }

    private boolean fillsHalfAVector(int lanes, int bits) {
        return 2L * lanes * bits == (long) vectorBytes * Byte.SIZE;
    }

    /** Booleans are spread over a pair or a vector, as a predicate's are. Other odd lanes grow until they fill a part. */
    private Optional<Split> inOnePart(int lanes, int bits) {
        return IntStream.of(Byte.SIZE, Short.SIZE, Integer.SIZE)
                .filter(width -> isLaneWidth(bits) ? width == bits : width > bits)
                .filter(width -> isPart((long) lanes * width / Byte.SIZE, bits == 1))
                .mapToObj(width -> new Split(width, lanes * width / Byte.SIZE, 1, false))
                .findFirst();
    }

    private boolean isPart(long bytes, boolean forBooleans) {
        return bytes == Long.BYTES
                || (hasHvx && bytes == vectorBytes)
                || (!forBooleans && (bytes == Integer.BYTES || (hasHvx && bytes == 2L * vectorBytes)));
    }

    /** Floats never share a scalar register. */
    private Optional<Split> ofFloats(Type.Vector vector) {
        boolean isHalf = vector.element() == Type.Floating.HALF;
        if (!hasFloatVectors || !(isHalf || vector.element() == Type.Floating.FLOAT)) {
            return Optional.empty();
        }
        int bits = isHalf ? Short.SIZE : Integer.SIZE;
        long bytes = Layout.storeSize(vector);
        int fewestOddLanes = !isHalf ? 13 : clang < CLANG_22 ? 5 : 9;
        boolean isPacked = Integer.bitCount(vector.lanes()) == 1
                ? 2 * bytes >= vectorBytes
                : vector.lanes() >= fewestOddLanes && bytes <= 2L * vectorBytes;
        int partBytes = bytes <= vectorBytes ? vectorBytes : 2 * vectorBytes;
        return isPacked
                ? Optional.of(new Split(bits, partBytes, (int) Math.max(1, bytes / partBytes), false))
                : Optional.empty();
    }

    private boolean isLooseMask(Type type) {
        return isMask(type) && Layout.bits(type) != (hasHvx ? vectorBytes : Byte.SIZE);
    }

    private static boolean isMask(Type type) {
        return type instanceof Type.Vector vector
                && vector.lanes() > 1
                && vector.element().equals(Type.I1);
    }

    private static boolean isLaneWidth(int bits) {
        return bits == Byte.SIZE || bits == Short.SIZE || bits == Integer.SIZE;
    }

    private static int ceilingPowerOfTwo(int number) {
        return Integer.highestOneBit(2 * number - 1);
    }
}
