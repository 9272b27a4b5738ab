package hvx.core.ir;

import static java.util.Objects.requireNonNull;

import hvx.core.isa.HexagonOp;
import hvx.core.isa.InstructionTable;
import hvx.core.isa.TableFile;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the table of LLVM's intrinsics. It alone reads and spells the names that intrinsics have in IR. */
public final class IntrinsicTable {
    /**
     * What a function's name says.
     *
     * @param vectorBytes the vector length that an HVX intrinsic is for; 0 for any other function
     */
    record Identity(Intrinsic intrinsic, Optional<HexagonOp> op, int vectorBytes) {
        static final Identity NONE = new Identity(Intrinsic.NONE, Optional.empty(), 0);
    }

    record Row(
            List<String> mangled,
            Set<IntrinsicTrait> traits,
            Operator base,
            int factor,
            Optional<IntrinsicShape> shape,
            Intrinsic twin) {}

    private static final String PREFIX = "llvm.";
    private static final String HEXAGON = PREFIX + "hexagon.";
    private static final String HVX = HEXAGON + "V6.";
    private static final String LONG_VECTORS = ".128B";

    /** How a type starts within a name: {@code v64i8}, {@code bf16}, {@code p0}, or a struct's {@code sl_}. */
    private static final Pattern TYPE = Pattern.compile("(?!fp16)[a-z]{1,2}[\\d_]");

    private static final Map<String, Intrinsic> BY_SPELLING = new HashMap<>();
    private static final Map<Intrinsic, Row> ROWS = new EnumMap<>(Intrinsic.class);

    static {
        for (Intrinsic intrinsic : Intrinsic.values()) {
            BY_SPELLING.put(intrinsic.toString(), intrinsic);
            ROWS.put(intrinsic, new Row(List.of(), Set.of(), intrinsic, 0, Optional.empty(), intrinsic));
        }
        BY_SPELLING.remove("");
        for (List<String> cells : TableFile.rows(IntrinsicTable.class, "intrinsics.table")) {
            ROWS.put(named(cells.get(0)), read(cells));
        }
    }

    private IntrinsicTable() {}

    /** Whether LLVM keeps this name of a global for itself. */
    public static boolean isReserved(String name) {
        return name.startsWith(PREFIX);
    }

    /** Whether the table has every intrinsic whose name starts or ends like this one. */
    public static boolean isInCompleteGroup(String name) {
        return name.matches("llvm\\.((masked|matrix|vector\\.reduce)\\..*|.*\\.with\\.overflow.*)");
    }

    /** The intrinsic that a rule file spells so, without {@code llvm.} and types; else {@link Intrinsic#UNKNOWN}. */
    public static Intrinsic named(String spelling) {
        return BY_SPELLING.getOrDefault(spelling, Intrinsic.UNKNOWN);
    }

    /** The name of the declaration with this signature, such as {@code llvm.smax.v64i16}. */
    public static String name(Intrinsic intrinsic, Type.Signature signature) {
        StringBuilder name = new StringBuilder(label(intrinsic));
        for (String place : row(intrinsic).mangled()) {
            int index = Integer.parseInt(place) - 1;
            name.append('.')
                    .append(mangled(
                            index < 0
                                    ? signature.result()
                                    : signature.parameters().get(index)));
        }
        return name.toString();
    }

    /** Such as {@code llvm.hexagon.V6.vaddh.128B}. Only HVX's names have the vector length. */
    public static String name(HexagonOp op, int vectorBytes) {
        String name = HEXAGON + op.name().replace('_', '.');
        return name.startsWith(HVX) && vectorBytes == 128 ? name + LONG_VECTORS : name;
    }

    /** What a remark calls it: {@code fadd}, or {@code llvm.fma}. */
    public static String label(Operator operator) {
        return operator instanceof Intrinsic ? PREFIX + operator : operator.toString();
    }

    /** Text of IR, with the names of Hexagon's intrinsics cut short for a comment. */
    public static String abridged(String text) {
        return text.replace(HEXAGON, "");
    }

    /** The Hexagon intrinsic with a name such as {@code llvm.hexagon.V6.vaddh.128B}. */
    public static Optional<HexagonOp> hexagonOp(String name) {
        return identify(name).op();
    }

    static Row row(Intrinsic intrinsic) {
        return requireNonNull(ROWS.get(intrinsic));
    }

    static Identity identify(String name) {
        if (!isReserved(name)) {
            return Identity.NONE;
        } else if (name.startsWith(HEXAGON)) {
            int vectorBytes = !name.startsWith(HVX) ? 0 : name.contains(LONG_VECTORS) ? 128 : 64;
            return new Identity(Intrinsic.HEXAGON, operation(name), vectorBytes);
        }
        int end = name.length();
        for (int dot = name.lastIndexOf('.'); dot >= PREFIX.length(); dot = name.lastIndexOf('.', end - 1)) {
            if (!TYPE.matcher(name).region(dot + 1, end).lookingAt()) {
                break;
            }
            end = dot;
        }
        return new Identity(named(name.substring(PREFIX.length(), end)), Optional.empty(), 0);
    }

    private static Optional<HexagonOp> operation(String name) {
        // LLVM appends the types of this one's operand and result.
        if (name.startsWith(name(HexagonOp.V6_pred_typecast, 64))) {
            return Optional.of(HexagonOp.V6_pred_typecast);
        }
        int suffix = name.indexOf(LONG_VECTORS);
        String spelling = name.substring(HEXAGON.length(), suffix < HEXAGON.length() ? name.length() : suffix);
        return InstructionTable.named(spelling.replace('.', '_')).filter(InstructionTable::isIntrinsic);
    }

    private static String mangled(Type type) {
        if (type instanceof Type.Vector vector) {
            return "v" + vector.lanes() + mangled(vector.element());
        } else if (type instanceof Type.Pointer pointer) {
            return "p" + pointer.addressSpace();
        }
        return type instanceof Type.Floating floating
                ? (floating == Type.Floating.BFLOAT ? "bf" : "f") + floating.bits()
                : type.toString();
    }

    private static Row read(List<String> cells) {
        String name = cells.get(0);
        Set<IntrinsicTrait> traits = EnumSet.noneOf(IntrinsicTrait.class);
        Operator base = named(name);
        int factor = 0;
        for (String fact : words(cells, 2)) {
            if (Character.isDigit(fact.charAt(0))) {
                factor = Integer.parseInt(fact);
            } else if (Character.isUpperCase(fact.charAt(0))) {
                traits.add(IntrinsicTrait.valueOf(fact));
            } else {
                base = BY_SPELLING.containsKey(fact) ? named(fact) : Opcode.valueOf(fact.toUpperCase(Locale.ROOT));
            }
        }
        Optional<IntrinsicShape> shape =
                cells.size() > 4 ? Optional.of(IntrinsicShape.of(words(cells, 3), cells.get(4))) : Optional.empty();
        String twin = (name.startsWith("s") ? "u" : name.startsWith("u") ? "s" : "?") + name.substring(1);
        return new Row(words(cells, 1), traits, base, factor, shape, BY_SPELLING.getOrDefault(twin, named(name)));
    }

    private static List<String> words(List<String> cells, int index) {
        return index >= cells.size() || cells.get(index).equals("-") ? List.of() : TableFile.words(cells.get(index));
    }
}
