package hvx.codegen.select;

import hvx.codegen.abi.FrameNeeds;
import hvx.codegen.mir.FrameSlot;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Reg;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.Value;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.api.list.ListIterable;

/**
 * A function in machine IR, with what it asks of its frame and the vector constants that it loads.
 *
 * @param registers those that selection gave to each value of the IR
 * @param slots the slot that each fixed {@code alloca} points at
 */
public record Selected(
        Function source,
        MachineFunction code,
        FrameNeeds frame,
        ListIterable<Constant> pool,
        Map<Value, List<Reg>> registers,
        Map<Value, FrameSlot> slots) {}
