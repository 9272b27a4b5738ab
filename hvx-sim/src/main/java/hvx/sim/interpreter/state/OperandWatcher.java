package hvx.sim.interpreter.state;

import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import hvx.sim.interpreter.value.MarkedBytes;
import java.util.function.Function;

/** Sees each instruction but a phi before it runs, and may ask what its operands hold. */
public interface OperandWatcher {
    void before(Instruction instruction, Function<Value, MarkedBytes> values);
}
