package hvx.testkit.program;

/** A variable of the program, with the SSA value that it has at the place being written. */
final class Variable {
    final Kind type;
    String value;

    Variable(Kind type, String value) {
        this.type = type;
        this.value = value;
    }
}
