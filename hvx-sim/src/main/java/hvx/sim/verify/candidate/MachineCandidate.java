package hvx.sim.verify.candidate;

import hvx.core.abi.Abi;
import hvx.core.api.Cpu;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.elf.ObjectFile;
import hvx.core.ir.Function;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.IrModule;
import hvx.core.ir.Layout;
import hvx.sim.interpreter.state.Globals;
import hvx.sim.link.Image;
import hvx.sim.link.ImageSegment;
import hvx.sim.link.ImageSymbol;
import hvx.sim.link.Linker;
import hvx.sim.verify.trial.CallGraph;
import hvx.sim.verify.trial.CodeConstants;
import hvx.sim.verify.trial.MemoryMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.map.MutableMap;

/** A candidate in machine code, which runs on the simulator. The input's globals lie where its symbols do. */
public final class MachineCandidate implements CandidateCode {
    private final IrModule input;
    private final TargetOverride override;
    private final Image image;
    private final Cpu cpu;
    private final MachineCode code;
    private final Globals inputGlobals;
    private final MemoryMap space;

    public MachineCandidate(IrModule input, List<ObjectFile> files, TargetOverride override) {
        this.input = input;
        this.override = override.vectorBytes().isPresent()
                ? override
                : new TargetOverride(
                        override.cpu(),
                        files.stream()
                                .flatMapToInt(file -> file.vectorBytes().stream())
                                .findFirst());
        Globals provisional = new Globals(input, Map.of());
        Linker linker = new Linker();
        files.forEach(linker::add);
        Set<String> small = files.stream()
                .flatMap(file -> file.namesReachedFromGp().stream())
                .collect(Collectors.toSet());
        provisional.variables().stream()
                .filter(variable -> variable.isExternal()
                        && !small.contains(variable.global().name()))
                .forEach(variable -> linker.define(variable.global().name(), variable.address()));
        this.image = linker.link();
        // Without -mcpu, llc marks an object as v68 whatever its functions are for.
        this.cpu = override.cpu()
                .orElse(input.definitions()
                        .collect(function -> function.statedTarget().cpu())
                        .with(image.target().cpu())
                        .max());
        this.code = new MachineCode(image, cpu);
        Map<String, Integer> addresses = new HashMap<>(provisional.addresses());
        image.imports().forEach(symbol -> addresses.replace(symbol.name(), symbol.address()));
        provisional.addresses().keySet().forEach(name -> image.symbol(name)
                .filter(symbol -> !isShrunk(symbol))
                .ifPresent(symbol -> addresses.put(name, symbol.address())));
        this.inputGlobals = new Globals(input, addresses);
        this.space = new MemoryMap(inputGlobals);
    }

    public Image image() {
        return image;
    }

    public Target target(Function function) {
        return new Target(cpu, Abi.of(function, override).vectorBytes());
    }

    @Override
    public Globals inputGlobals() {
        return inputGlobals;
    }

    @Override
    public boolean defines(Function function) {
        return image.symbol(function.name()).filter(ImageSymbol::isFunction).isPresent();
    }

    @Override
    public boolean isIr() {
        return false;
    }

    @Override
    public boolean keepsElsewhere(int address) {
        return address >= Globals.START
                && address < Globals.END
                && space.variableAt(address)
                        .filter(Globals.Variable::isExternal)
                        .isEmpty();
    }

    @Override
    public List<VectorLoop> vectorLoops(Function function) {
        return code.vectorLoops(inputGlobals.address(function));
    }

    @Override
    public boolean keepsWritable(Globals.Variable variable) {
        return image.segmentAt(variable.address())
                .filter(ImageSegment::isWritable)
                .isPresent();
    }

    /** A compiler may keep a static variable that takes two values as one byte, under the same name. */
    private boolean isShrunk(ImageSymbol symbol) {
        return symbol.size() > 0
                && input.global(symbol.name()).orElse(null) instanceof GlobalVariable variable
                && variable.linkage().hasAny("internal", "private")
                && symbol.size() < Layout.storeSize(variable.valueType());
    }

    @Override
    public CodeConstants constants(Function function) {
        return CallGraph.closure(function).select(this::defines).stream()
                .map(each -> code.constants(inputGlobals.address(each)))
                .reduce(CodeConstants::with)
                .orElseThrow();
    }

    @Override
    public Runner newRunner() {
        MutableMap<Abi, MachineRun> byAbi = Maps.mutable.empty();
        MutableMap<Function, MachineRun> byFunction = Maps.mutable.empty();
        return (function, monitor, stepLimit) -> byFunction
                .getIfAbsentPut(
                        function,
                        () -> byAbi.getIfAbsentPutWithKey(
                                Abi.of(function, override),
                                abi -> new MachineRun(input, image, code, new Target(cpu, abi.vectorBytes()), abi)))
                .run(function, inputGlobals.address(function), monitor, stepLimit);
    }
}
