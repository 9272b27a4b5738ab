package hvx.core.isa;

import hvx.core.api.Cpu;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The forms of Hexagon's user mode and of HVX, v60 to v81. Each part of the table is read when first needed. */
public final class InstructionTable {
    /** The processor that has every form. */
    public static final Cpu NEWEST = Cpu.V81;

    private static final int VEXTRACT_MASK = 0xffe000e0;
    private static final int VEXTRACT = 0x92000020;

    // The rows are immutable, so two threads that race here merely read one twice.
    private static final @Nullable OperationRow[] ROWS = new OperationRow[HexagonOp.values().length];

    private InstructionTable() {}

    /** Every form, duplex halves and compounds included. */
    public static List<Form> forms() {
        List<Form> all = new ArrayList<>(Scalar.PART.forms);
        all.addAll(Vector.PART.forms);
        all.addAll(duplexHalves());
        return all;
    }

    /** The forms that fit half of a duplex word. */
    public static List<Form> duplexHalves() {
        return Halves.PART.forms;
    }

    /** The operation that a table or a rule file names so. */
    public static Optional<HexagonOp> named(String name) {
        try {
            return Optional.of(HexagonOp.valueOf(name));
        } catch (IllegalArgumentException unknown) {
            return Optional.empty();
        }
    }

    /** Whether LLVM has an intrinsic of this name. Names in lower case, such as {@code load}, are the table's own. */
    public static boolean isIntrinsic(HexagonOp op) {
        return Formless.ROWS.containsKey(op) || Character.isUpperCase(op.name().charAt(0));
    }

    /** The form of a word that is neither an extender nor a duplex. */
    public static Optional<Form> formOf(int word) {
        // Vector forms lie in the upper halves of classes 1 and 2, but for vextract.
        boolean isVector = word >>> 27 == 0b00011 || word >>> 27 == 0b00101 || (word & VEXTRACT_MASK) == VEXTRACT;
        for (Form form : (isVector ? Vector.PART : Scalar.PART).byClass.get(word >>> 28)) {
            if (form.matches(word)) {
                return Optional.of(form);
            }
        }
        return Optional.empty();
    }

    public static Optional<Form> formOfHalf(Unit group, int half) {
        for (Form form : duplexHalves()) {
            if (form.unit() == group && form.matches(half)) {
                return Optional.of(form);
            }
        }
        return Optional.empty();
    }

    static List<Form> vectorForms() {
        return Vector.PART.forms;
    }

    static List<Form> formsOf(HexagonOp op) {
        List<Form> forms = new ArrayList<>(Scalar.PART.byOperation.getOrDefault(op, List.of()));
        forms.addAll(Vector.PART.byOperation.getOrDefault(op, List.of()));
        return forms;
    }

    @SuppressWarnings("EnumOrdinal") // An EnumMap is not safe to race on.
    static OperationRow row(HexagonOp op) {
        OperationRow known = ROWS[op.ordinal()];
        if (known == null) {
            known = read(op);
            ROWS[op.ordinal()] = known;
        }
        return known;
    }

    static @Nullable MeaningText meaningOf(HexagonOp op) {
        MeaningText text = (op.isVector() ? Vector.PART : Scalar.PART).meanings.get(op);
        return text != null ? text : Formless.MEANINGS.get(op);
    }

    private static OperationRow read(HexagonOp op) {
        List<Form> own = op.name().startsWith("V6_") ? null : Scalar.PART.byOperation.get(op);
        own = own == null ? Vector.PART.byOperation.get(op) : own;
        if (own != null) {
            Form first = own.get(0);
            return OperationRow.of(Optional.of(first), first.unit(), first.since(), first.facts());
        }
        List<String> row = Formless.ROWS.getOrDefault(op, List.of());
        if (row.get(1).contains("mem")) {
            Form form = forms().stream()
                    .filter(each -> each.syntax().equals(row.get(1)))
                    .findFirst()
                    .orElseThrow();
            return OperationRow.of(Optional.of(form), form.unit(), form.since(), row.get(2));
        }
        String facts = row.size() > 3 ? row.get(3) : "";
        return OperationRow.of(Optional.empty(), Unit.valueOf(row.get(1)), Form.version(row.get(2)), facts);
    }

    private static final class Scalar {
        static final Part PART = new Part("alu", "multiply", "shift", "float", "memory", "control");
    }

    private static final class Vector {
        static final Part PART =
                new Part("hvx-integer", "hvx-multiply", "hvx-permute", "hvx-float", "hvx-memory", "hvx-z");
    }

    private static final class Halves {
        static final Part PART = new Part("duplex");
    }

    /** The intrinsics that no form bears the name of. */
    private static final class Formless {
        static final Map<HexagonOp, List<String>> ROWS = new HashMap<>();
        static final Map<HexagonOp, MeaningText> MEANINGS = new HashMap<>();

        static {
            for (String table : List.of("intrinsics.isa", "accesses.isa")) {
                for (List<String> row : MeaningText.takeFrom(table, MEANINGS)) {
                    ROWS.put(HexagonOp.valueOf(row.get(0)), row);
                }
            }
        }
    }

    private static final class Part {
        private static final int CLASSES = 16;

        final List<Form> forms;
        final List<List<Form>> byClass = new ArrayList<>();
        final Map<HexagonOp, List<Form>> byOperation = new HashMap<>();
        final Map<HexagonOp, MeaningText> meanings = new HashMap<>();

        Part(String... families) {
            List<Form> read = new ArrayList<>();
            for (String family : families) {
                for (List<String> row : MeaningText.takeFrom(family.concat(".isa"), meanings)) {
                    read.add(Form.of(row));
                }
            }
            forms = List.copyOf(read);
            while (byClass.size() < CLASSES) {
                byClass.add(new ArrayList<>());
            }
            for (Form form : forms) {
                byClass.get(form.opcode() >>> 28).add(form);
                byOperation.putIfAbsent(form.op(), new ArrayList<>());
                byOperation.get(form.op()).add(form);
            }
        }
    }
}
