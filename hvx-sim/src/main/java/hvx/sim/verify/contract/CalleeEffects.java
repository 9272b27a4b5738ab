package hvx.sim.verify.contract;

import hvx.core.ir.Attributes;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;

/** What the attributes of an unknown function let it do to memory at large. */
public enum CalleeEffects {
    /** Its result follows from its arguments, so calls may be moved, merged or dropped. */
    NONE,
    /** It touches only memory of its own or of its arguments. */
    CONFINED,
    READS,
    ANY;

    public static CalleeEffects of(Instruction call) {
        CalleeEffects stated = of(call.detail(Detail.Call.class).function());
        CalleeEffects declared = call.callee().map(CalleeEffects::of).orElse(ANY);
        return stated.compareTo(declared) < 0 ? stated : declared;
    }

    public static CalleeEffects of(Function function) {
        return of(function.attributes());
    }

    private static CalleeEffects of(Attributes attributes) {
        String memory = attributes.value("memory").orElse("readwrite");
        if (memory.equals("none")) {
            return NONE;
        }
        return switch (memory.split(",", 2)[0].strip()) {
            case "readwrite", "write" -> ANY;
            case "read" -> READS;
            default -> CONFINED;
        };
    }
}
