package hvx.codegen.driver;

import hvx.codegen.layout.Packetizer;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.MirChecker.Stage;
import hvx.codegen.mir.PackedBlock;
import hvx.codegen.modulo.Pipeliner;
import hvx.codegen.optimize.CopyPropagation;
import hvx.codegen.optimize.DeadOps;
import hvx.codegen.optimize.FlowEdits;
import hvx.codegen.optimize.HardwareLoops;
import hvx.codegen.optimize.LastValues;
import hvx.codegen.optimize.PostIncrements;
import hvx.codegen.optimize.Predication;
import hvx.codegen.optimize.Sinking;
import hvx.codegen.packet.IssueRules;
import hvx.codegen.packet.Pointers;
import hvx.codegen.regalloc.Coalescer;
import hvx.codegen.regalloc.RegisterAllocator;
import hvx.codegen.regalloc.SecondReturns;
import hvx.codegen.regalloc.SsaDestruction;
import hvx.codegen.schedule.LateDefinitions;
import hvx.codegen.schedule.MachineModel;
import hvx.codegen.schedule.ReuseOrder;
import hvx.codegen.schedule.TraceScheduling;
import hvx.core.api.Cpu;
import hvx.core.isa.PacketChecker;
import hvx.core.pass.PassChecks;
import hvx.core.pass.PassContext;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The passes from selected machine IR to packets. One can serve many functions, but on one thread only. */
public final class Backend {
    private final Map<Cpu, IssueRules> rules = new EnumMap<>(Cpu.class);

    /** From SSA form to physical registers, with the ops in the order of a good schedule. The frame is still open. */
    public void allocate(MachineFunction function, PassChecks checks) {
        MachineModel model = model(function);
        improve(model, new MachinePasses(function, Stage.SSA, checks));
        schedule(model, new MachinePasses(function, Stage.VIRTUAL, checks));
        new MachinePasses(function, Stage.PHYSICAL, checks).moveValues("RegisterAllocator", RegisterAllocator::run);
    }

    /** Lays out a function whose registers and frame are settled, forms its packets, and remarks on its loops. */
    public List<PackedBlock> pack(MachineFunction function, PassContext context) {
        MachinePasses passes = new MachinePasses(function, Stage.PHYSICAL, context.checks());
        passes.checkAfter("FrameLowering");
        passes.run("threadJumps", FlowEdits::threadJumps);
        straighten(passes);
        List<PackedBlock> packed = Packetizer.run(model(function), context);
        context.checks().after("Packetizer", function.name(), () -> packed.stream()
                .flatMap(block -> block.bundles().stream())
                .flatMap(bundle -> PacketChecker.check(
                                bundle.packet(), function.target().cpu())
                        .stream()
                        .map(violation -> bundle.ops() + ": " + violation.message()))
                .toList());
        return packed;
    }

    private static void improve(MachineModel model, MachinePasses passes) {
        Pointers pointers = model.wiring().pointers();
        passes.checkAfter("Selector");
        simplify(passes);
        if (passes.get("Predication", () -> Predication.run(model.function()))) {
            simplify(passes);
        }
        passes.run("isolateLoops", FlowEdits::isolateLoops);
        passes.run("HardwareLoops", HardwareLoops::run);
        passes.run("LastValues", function -> LastValues.run(function, pointers));
        passes.run("DeadOps", DeadOps::remove);
        passes.run("Sinking", Sinking::run);
        passes.run("PostIncrements", function -> PostIncrements.run(function, pointers));
        passes.run("ReuseOrder", function -> ReuseOrder.run(model));
    }

    private static void schedule(MachineModel model, MachinePasses passes) {
        passes.moveValues("SsaDestruction", SsaDestruction::run);
        passes.run("LateDefinitions", function -> LateDefinitions.run(model));
        int blocks = model.function().blockIdLimit();
        Set<MachineBlock> kernels = passes.get("Pipeliner", () -> Pipeliner.run(model));
        if (model.function().blockIdLimit() > blocks) {
            passes.moveValues("Coalescer", Coalescer::run);
        }
        straighten(passes);
        passes.run("TraceScheduling", function -> TraceScheduling.run(model, kernels));
        passes.run("SecondReturns", SecondReturns::run);
    }

    private static void simplify(MachinePasses passes) {
        passes.run("removeUnreachable", FlowEdits::removeUnreachable);
        passes.run("CopyPropagation", CopyPropagation::run);
        passes.run("threadJumps", FlowEdits::threadJumps);
        passes.run("mergeChains", FlowEdits::mergeChains);
    }

    private static void straighten(MachinePasses passes) {
        passes.run("duplicateTails", FlowEdits::duplicateTails);
        passes.run("mergeChains", FlowEdits::mergeChains);
    }

    private MachineModel model(MachineFunction function) {
        return MachineModel.of(function, rules.computeIfAbsent(function.target().cpu(), IssueRules::new));
    }
}
