package hvx.core.isa;

import hvx.core.api.Cpu;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** An operation's first row. See {@link OperationFacts} for the components. */
record OperationRow(
        Optional<Form> form,
        Unit unit,
        Cpu since,
        int laneBytes,
        LaneType lanes,
        StatusUse statusUse,
        Set<Property> properties,
        List<Register> implicitWrites) {
    /**
     * The facts are words: a number is the lane width, one in lower case is a register that is written, and any other is
     * a {@link StatusUse}, a {@link LaneType} or a {@link Property}.
     */
    static OperationRow of(Optional<Form> form, Unit unit, Cpu since, String facts) {
        int laneBytes = 0;
        LaneType lanes = LaneType.NONE;
        StatusUse statusUse = StatusUse.NONE;
        Set<Property> properties = EnumSet.noneOf(Property.class);
        List<Register> written = new ArrayList<>();
        for (String word : TableFile.words(facts)) {
            if (Character.isDigit(word.charAt(0))) {
                laneBytes = Integer.parseInt(word);
            } else if (Character.isLowerCase(word.charAt(0))) {
                written.add(Register.named(word).orElseThrow());
            } else if (word.equals("NONE") || word.equals("SATURATES") || word.equals("FLOAT")) {
                statusUse = StatusUse.valueOf(word);
            } else if (word.length() <= 2) {
                lanes = LaneType.valueOf(word);
            } else {
                properties.add(Property.valueOf(word));
            }
        }
        return new OperationRow(form, unit, since, laneBytes, lanes, statusUse, properties, List.copyOf(written));
    }
}
