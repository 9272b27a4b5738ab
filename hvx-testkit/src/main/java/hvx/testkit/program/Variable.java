package hvx.testkit.program;

import java.util.List;

/** A variable of the program, with the SSA value that it has at the place being written. */
final class Variable {
    final Kind type;
    String value;

    Variable(Kind type, String value) {
        this.type = type;
        this.value = value;
    }

    static List<String> values(List<Variable> variables) {
        return variables.stream().map(variable -> variable.value).toList();
    }

    static void restore(List<Variable> variables, List<String> values) {
        for (int index = 0; index < values.size(); index++) {
            variables.get(index).value = values.get(index);
        }
    }
}
