package hvx.core.isa;

import hvx.core.api.Cpu;
import java.util.Optional;

/**
 * One of LLVM's {@code llvm.hexagon.*} functions, for either vector length.
 *
 * @param name such as {@code V6_vaddh}
 * @param form the form of the same name; spellings, pseudo-instructions, loads and stores have none
 * @param laneBytes the least w such that rotating every vector operand, each half of a pair and every vector predicate
 *     by a multiple of w bytes rotates the result alike; 0 if it crosses lanes, touches memory or is scalar
 */
public record Intrinsic(
        String name,
        Optional<Form> form,
        Unit unit,
        Cpu since,
        int laneBytes,
        MemoryEffect memoryEffect,
        StatusUse statusUse) {
    public HexagonOp op() {
        return HexagonOp.valueOf(name);
    }

    public boolean resultIsQfloat() {
        return form.filter(QfloatForms::givesQfloat).isPresent();
    }
}
