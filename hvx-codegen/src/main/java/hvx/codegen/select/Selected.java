package hvx.codegen.select;

import hvx.codegen.abi.FrameNeeds;
import hvx.codegen.mir.MachineFunction;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import org.eclipse.collections.api.list.ListIterable;

/** A function in machine IR, with what it asks of its frame and the vector constants that it loads. */
public record Selected(Function source, MachineFunction code, FrameNeeds frame, ListIterable<Constant> pool) {}
