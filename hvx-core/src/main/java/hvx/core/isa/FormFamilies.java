package hvx.core.isa;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Finds a vector form's kin: the rows whose syntax differs only in lane types, or in adding to the result. */
final class FormFamilies {
    private static final Pattern TYPES = Pattern.compile("\\.(u?[bhw]|[hsb]f|qf\\d\\d)\\b");
    private static final Map<Form, List<Form>> KIN = new ConcurrentHashMap<>();

    private FormFamilies() {}

    static Optional<HexagonOp> resized(Form form, int from, int to) {
        return find(form, form.op().accumulates(), operand -> {
            LaneType lanes = operand.lanes();
            return operand.kind().holdsVectors() && lanes != LaneType.NONE
                    ? LaneType.of(lanes.kind(), lanes.bits() * to / from).orElse(LaneType.NONE)
                    : lanes;
        });
    }

    static Optional<HexagonOp> accumulating(Form form) {
        return find(form, true, Operand::lanes);
    }

    static Optional<HexagonOp> find(Form form, boolean accumulates, Function<Operand, LaneType> retype) {
        List<LaneType> wanted = form.operands().stream().map(retype).toList();
        return KIN.computeIfAbsent(form, FormFamilies::kin).stream()
                .filter(other -> other.op().accumulates() == accumulates
                        && other.operands().stream()
                                .map(Operand::lanes)
                                .toList()
                                .equals(wanted))
                .map(Form::op)
                .findFirst();
    }

    private static List<Form> kin(Form form) {
        String stem = stem(form);
        int call = stem.indexOf('(', stem.indexOf('='));
        String mnemonic = call < 0 ? "" : stem.substring(stem.lastIndexOf(' ', call) + 1, call);
        List<Form> kin = new ArrayList<>();
        for (Form other : InstructionTable.vectorForms()) {
            if (other.syntax().contains(mnemonic) && stem(other).equals(stem)) {
                kin.add(other);
            }
        }
        return kin;
    }

    private static String stem(Form form) {
        return TYPES.matcher(form.syntax())
                .replaceAll("")
                .replace("Vx +", "Vd ")
                .replace("Vxx +", "Vdd ");
    }
}
