package hvx.codegen.schedule;

import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.PackedBlock;
import hvx.codegen.packet.IssueRules;
import hvx.codegen.pass.PassContext;
import hvx.codegen.regalloc.Coalescer;
import hvx.codegen.regalloc.RegisterAllocator;
import hvx.codegen.regalloc.SsaDestruction;
import hvx.core.api.Cpu;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The passes from selected machine IR to packets. One can serve many functions, but on one thread only. */
public final class Backend {
    private final Map<Cpu, IssueRules> rules = new EnumMap<>(Cpu.class);

    /** From SSA form to physical registers, with the ops in the order of a good schedule. The frame is still open. */
    public void allocate(MachineFunction function) {
        Model model = model(function);
        simplify(function);
        if (Predication.run(function)) {
            simplify(function);
        }
        FlowEdits.isolateLoops(function);
        HardwareLoops.run(function);
        LastValues.run(function, model.wiring().pointers());
        DeadOps.remove(function);
        Sinking.run(function);
        PostIncrements.run(function, model.wiring().pointers());
        ReuseOrder.run(model);
        SsaDestruction.run(function);
        LateDefinitions.run(model);
        int blocks = function.blockIdLimit();
        Set<MachineBlock> kernels = Pipeliner.run(model);
        if (function.blockIdLimit() > blocks) {
            Coalescer.run(function);
        }
        FlowEdits.duplicateTails(function);
        FlowEdits.mergeChains(function);
        TraceScheduling.run(model, kernels);
        RegisterAllocator.run(function);
    }

    /** Lays out a function whose registers and frame are settled, forms its packets, and remarks on its loops. */
    public List<PackedBlock> pack(MachineFunction function, PassContext context) {
        FlowEdits.threadJumps(function);
        FlowEdits.duplicateTails(function);
        FlowEdits.mergeChains(function);
        return Packer.run(model(function), context);
    }

    private static void simplify(MachineFunction function) {
        FlowEdits.removeUnreachable(function);
        CopyPropagation.run(function);
        FlowEdits.threadJumps(function);
        FlowEdits.mergeChains(function);
    }

    private Model model(MachineFunction function) {
        return Model.of(function, rules.computeIfAbsent(function.target().cpu(), IssueRules::new));
    }
}
