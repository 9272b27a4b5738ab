package hvx.core.isa;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the intrinsics of v60 to v73 by their names in LLVM IR. */
public final class Intrinsics {
    private static final String PREFIX = "llvm.hexagon.";
    private static final String LONG_VECTORS = ".128B";

    private Intrinsics() {}

    /** The intrinsic with a name such as {@code llvm.hexagon.V6.vaddh.128B}. */
    public static Optional<Intrinsic> find(String llvmName) {
        if (!llvmName.startsWith(PREFIX)) {
            return Optional.empty();
        }
        String name = llvmName.substring(PREFIX.length());
        int suffix = name.indexOf(LONG_VECTORS);
        name = (suffix < 0 ? name : name.substring(0, suffix)).replace('.', '_');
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

    private static Intrinsic of(Form form) {
        MemoryEffect effect =
                switch (form.unit()) {
                    case GATHER, GATHER_DV, SCATTER, SCATTER_DV -> MemoryEffect.READ_WRITE;
                    default -> MemoryEffect.NONE;
                };
        return new Intrinsic(form.operation(), Optional.of(form), form.unit(), form.since(), form.laneBytes(), effect);
    }

    private static final class Formless {
        static final Map<String, Intrinsic> BY_NAME = read();

        private static Map<String, Intrinsic> read() {
            Map<String, Intrinsic> byName = new HashMap<>();
            for (List<String> row : TableFile.rows(Intrinsics.class, "intrinsics.isa")) {
                Unit unit = Unit.valueOf(row.get(1));
                int laneBytes = Integer.parseInt(row.get(3));
                MemoryEffect effect = MemoryEffect.valueOf(row.get(4));
                byName.put(
                        row.get(0),
                        new Intrinsic(row.get(0), Optional.empty(), unit, Form.version(row.get(2)), laneBytes, effect));
            }
            return Map.copyOf(byName);
        }
    }
}
