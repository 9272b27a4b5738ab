package hvx.core.isa;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads and spells the names that Hexagon's intrinsics have in LLVM IR, and finds those of v60 to v73 by them. */
public final class Intrinsics {
    private static final String PREFIX = "llvm.hexagon.";
    private static final String HVX_PREFIX = PREFIX + "V6.";
    private static final String LONG_VECTORS = ".128B";

    private Intrinsics() {}

    public static boolean isHexagon(String llvmName) {
        return llvmName.startsWith(PREFIX);
    }

    /** The instruction table's spelling of a Hexagon intrinsic, such as {@code V6_pred_not}. */
    public static String operation(String llvmName) {
        int suffix = llvmName.indexOf(LONG_VECTORS, PREFIX.length());
        return llvmName.substring(PREFIX.length(), suffix < 0 ? llvmName.length() : suffix)
                .replace('.', '_');
    }

    /** The vector length that an HVX intrinsic is for. */
    public static int vectorBytes(String llvmName) {
        return llvmName.contains(LONG_VECTORS) ? 128 : 64;
    }

    /** An HVX intrinsic without its prefix and its length, such as {@code pred.not}; empty for any other name. */
    public static String hvxName(String llvmName) {
        return llvmName.startsWith(HVX_PREFIX)
                ? llvmName.substring(HVX_PREFIX.length()).replace(LONG_VECTORS, "")
                : "";
    }

    /** The inverse of {@link #hvxName}. */
    public static String llvmName(String hvxName, int vectorBytes) {
        return HVX_PREFIX + hvxName + (vectorBytes == 128 ? LONG_VECTORS : "");
    }

    /** The intrinsic with a name such as {@code llvm.hexagon.V6.vaddh.128B}. */
    public static Optional<Intrinsic> find(String llvmName) {
        if (!isHexagon(llvmName)) {
            return Optional.empty();
        }
        String name = operation(llvmName);
        // LLVM appends the types of this one's operand and result.
        Intrinsic formless = Formless.BY_NAME.get(name.startsWith("V6_pred_typecast") ? "V6_pred_typecast" : name);
        if (formless != null) {
            return Optional.of(formless);
        }
        // Operations in lower case, such as "load", are the table's own.
        boolean isLlvms = !name.isEmpty() && Character.isUpperCase(name.charAt(0));
        Optional<Form> form = isLlvms ? InstructionTable.standard().named(name) : Optional.empty();
        return form.isEmpty() ? Optional.empty() : Optional.of(of(form.get()));
    }

    /** The operation that a table or a rule file names so. */
    public static Optional<HexagonOp> named(String name) {
        try {
            return Optional.of(HexagonOp.valueOf(name));
        } catch (IllegalArgumentException unknown) {
            return Optional.empty();
        }
    }

    /** The name of an operation's intrinsic. */
    public static String llvmName(HexagonOp op, int vectorBytes) {
        String name = PREFIX + op.name().replace('_', '.');
        return name.startsWith(HVX_PREFIX) && vectorBytes == 128 ? name + LONG_VECTORS : name;
    }

    static Intrinsic row(HexagonOp op) {
        Intrinsic formless = Formless.BY_NAME.get(op.name());
        return formless != null
                ? formless
                : of(InstructionTable.standard().named(op.name()).orElseThrow());
    }

    private static Intrinsic of(Form form) {
        MemoryEffect effect =
                switch (form.unit()) {
                    case GATHER, GATHER_DV, SCATTER, SCATTER_DV -> MemoryEffect.READ_WRITE;
                    default -> MemoryEffect.NONE;
                };
        return new Intrinsic(
                form.operation(),
                Optional.of(form),
                form.unit(),
                form.since(),
                form.laneBytes(),
                effect,
                form.statusUse());
    }

    private static final class Formless {
        static final Map<String, Intrinsic> BY_NAME = read();

        private static Map<String, Intrinsic> read() {
            Map<String, Intrinsic> byName = new HashMap<>();
            for (List<String> row : TableFile.rows(Intrinsics.class, "intrinsics.isa")) {
                Unit unit = Unit.valueOf(row.get(1));
                int laneBytes = Integer.parseInt(row.get(3));
                MemoryEffect effect = MemoryEffect.valueOf(row.get(4));
                StatusUse status = row.size() > 5 ? StatusUse.valueOf(row.get(5)) : StatusUse.NONE;
                byName.put(
                        row.get(0),
                        new Intrinsic(
                                row.get(0),
                                Optional.empty(),
                                unit,
                                Form.version(row.get(2)),
                                laneBytes,
                                effect,
                                status));
            }
            return Map.copyOf(byName);
        }
    }
}
