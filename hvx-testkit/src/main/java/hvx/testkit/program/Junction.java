package hvx.testkit.program;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A block where paths meet, with a phi for each variable on which they differ. */
final class Junction {
    private record Arrival(String block, List<String> values) {}

    private final Draft draft;
    private final List<Variable> variables;
    private final String label;
    private final List<Arrival> arrivals = new ArrayList<>();
    private final List<String> phis = new ArrayList<>();

    Junction(Draft draft, List<Variable> variables) {
        this.draft = draft;
        this.variables = List.copyOf(variables);
        this.label = draft.label();
    }

    String label() {
        return label;
    }

    /** Notes an edge from the block being written, and returns the label to branch to. */
    String arrive() {
        arrivals.add(new Arrival(draft.block(), Variable.values(variables)));
        return label;
    }

    boolean isReached() {
        return !arrivals.isEmpty();
    }

    void open() {
        draft.start(label);
        for (int index = 0; index < variables.size(); index++) {
            int which = index;
            boolean differs = arrivals.stream()
                            .map(arrival -> arrival.values().get(which))
                            .distinct()
                            .count()
                    > 1;
            variables.get(index).value =
                    differs ? draft.value(phi(index)) : arrivals.get(0).values().get(index);
        }
    }

    /** Opens a loop's header, whose phis are finished by {@link #closeLoop}. */
    void openLoop() {
        draft.start(label);
        for (Variable variable : variables) {
            variable.value = draft.value("phi");
            phis.add(variable.value);
        }
    }

    void closeLoop() {
        for (int index = 0; index < phis.size(); index++) {
            draft.redefine(phis.get(index), phi(index));
        }
    }

    private String phi(int index) {
        return arrivals.stream()
                .map(arrival -> "[ " + arrival.values().get(index) + ", %" + arrival.block() + " ]")
                .collect(Collectors.joining(", ", "phi " + variables.get(index).type + " ", ""));
    }
}
