package hvx.core.isa;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The forms of Hexagon's user mode and of HVX, v60 to v73. Each part of the table is read when first needed. */
public final class InstructionTable {
    private static final InstructionTable STANDARD = new InstructionTable();

    private static final int VEXTRACT_MASK = 0xffe000e0;
    private static final int VEXTRACT = 0x92000020;

    private InstructionTable() {}

    public static InstructionTable standard() {
        return STANDARD;
    }

    /** Every form, duplex halves and compounds included. */
    public List<Form> forms() {
        List<Form> all = new ArrayList<>(Scalar.PART.forms);
        all.addAll(Vector.PART.forms);
        all.addAll(duplexHalves());
        return all;
    }

    /** The first unguarded form of an operation. */
    public Optional<Form> named(String operation) {
        return Optional.ofNullable((operation.startsWith("V6_") ? Vector.PART : Scalar.PART).plain.get(operation));
    }

    /** The forms that fit half of a duplex word. */
    public List<Form> duplexHalves() {
        return Halves.PART.forms;
    }

    /** The form of a word that is neither an extender nor a duplex. */
    Optional<Form> formOf(int word) {
        // Vector forms lie in the upper halves of classes 1 and 2, but for vextract.
        boolean isVector = word >>> 27 == 0b00011 || word >>> 27 == 0b00101 || (word & VEXTRACT_MASK) == VEXTRACT;
        for (Form form : (isVector ? Vector.PART : Scalar.PART).byClass.get(word >>> 28)) {
            if (form.matches(word)) {
                return Optional.of(form);
            }
        }
        return Optional.empty();
    }

    Optional<Form> formOfHalf(Unit group, int half) {
        for (Form form : duplexHalves()) {
            if (form.unit() == group && form.matches(half)) {
                return Optional.of(form);
            }
        }
        return Optional.empty();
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

    private static final class Part {
        private static final int CLASSES = 16;

        final List<Form> forms;
        final List<List<Form>> byClass = new ArrayList<>();
        final Map<String, Form> plain = new HashMap<>();

        Part(String... families) {
            List<Form> read = new ArrayList<>();
            for (String family : families) {
                for (List<String> row : TableFile.rows(InstructionTable.class, family.concat(".isa"))) {
                    read.add(Form.of(row));
                }
            }
            forms = List.copyOf(read);
            while (byClass.size() < CLASSES) {
                byClass.add(new ArrayList<>());
            }
            for (Form form : forms) {
                byClass.get(form.opcode() >>> 28).add(form);
                if (!form.syntax().startsWith("if (P") && !form.syntax().startsWith("if (!P")) {
                    plain.putIfAbsent(form.operation(), form);
                }
            }
        }
    }
}
