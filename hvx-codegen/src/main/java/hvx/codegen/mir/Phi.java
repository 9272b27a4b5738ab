package hvx.codegen.mir;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/** Takes a register, or for a scalar also an immediate, from each predecessor. */
public record Phi(Reg result, Map<MachineBlock, Arg> inputs) {
    public Phi(Reg result) {
        this(result, new LinkedHashMap<>());
    }

    public Phi add(MachineBlock from, Arg value) {
        inputs.put(from, value);
        return this;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", result + " = phi ", "");
        inputs.forEach((block, value) -> text.add(block + ": " + value));
        return text.toString();
    }
}
