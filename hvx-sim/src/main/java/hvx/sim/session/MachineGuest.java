package hvx.sim.session;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Target;
import hvx.core.api.TimingModel;
import hvx.core.packet.Packet;
import hvx.sim.backtrace.Backtrace;
import hvx.sim.debug.Debuggee;
import hvx.sim.dma.DmaEngine;
import hvx.sim.jit.Tiers;
import hvx.sim.link.Image;
import hvx.sim.link.ImageSegment;
import hvx.sim.link.ImageSymbol;
import hvx.sim.machine.Arguments;
import hvx.sim.machine.Machine;
import hvx.sim.machine.Returned;
import hvx.sim.memory.Memory;
import hvx.sim.memory.Region;
import hvx.sim.memory.Vtcm;
import hvx.sim.profile.Recorder;
import hvx.sim.runtime.Heap;
import hvx.sim.state.HiddenBitsCheck;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/** Machine code as a guest. */
final class MachineGuest implements Guest {
    private final Image image;
    private final Target target;
    private final Machine machine;
    private final Vtcm vtcm = new Vtcm();
    private long packetsBefore;

    MachineGuest(Machine machine, Target target) {
        this.image = machine.image();
        this.target = target;
        this.machine = machine;
        machine.useVtcm(vtcm);
        machine.load();
    }

    @Override
    public Target target() {
        return target;
    }

    @Override
    public Memory memory() {
        return machine.memory();
    }

    @Override
    public DmaEngine dma() {
        return machine.dma();
    }

    @Override
    public Vtcm vtcm() {
        return vtcm;
    }

    @Override
    public Heap heap() {
        return machine.library().heap();
    }

    @Override
    public RegisterFile registers() {
        return machine.registers();
    }

    @Override
    public boolean isProgram() {
        return image.start() instanceof Image.Executable
                || image.symbol("_start").isPresent()
                || image.symbol("main").isPresent();
    }

    @Override
    public List<String> functions() {
        return image.symbols().stream()
                .filter(symbol -> symbol.isFunction() && symbol.isGlobal())
                .map(ImageSymbol::name)
                .toList();
    }

    @Override
    public List<Region> variables() {
        return image.symbols().stream()
                .filter(symbol -> !symbol.isFunction() && symbol.size() > 0)
                .filter(symbol ->
                        image.contains(symbol.address()) && image.contains(symbol.address() + symbol.size() - 1))
                .map(symbol -> new Region(Guest.variableName(symbol.name()), symbol.address(), symbol.size()))
                .toList();
    }

    @Override
    public List<Region> ownMemory() {
        return Stream.concat(image.segments().stream().map(ImageSegment::region), machine.mappings().stream())
                .toList();
    }

    @Override
    public List<Region> undefinedSymbols() {
        return image.imports().stream()
                .map(symbol -> new Region(symbol.name(), symbol.address(), Memory.PAGE_BYTES))
                .toList();
    }

    @Override
    public List<String> missingSymbols() {
        return machine.missingSymbols();
    }

    @Override
    public void construct() {
        machine.construct();
    }

    @Override
    public void seedThreads(long seed) {
        machine.threads().seed(seed);
    }

    @Override
    public Outcome call(String function, Arguments arguments) {
        Returned returned = machine.call(function(function).address(), arguments);
        String text = Integer.toString(returned.word());
        return new Outcome(returned.pair(), returned.vectorPair(), lanes -> text);
    }

    private ImageSymbol function(String name) {
        return image.symbol(name)
                .filter(ImageSymbol::isFunction)
                .orElseThrow(() -> Guest.noSuchFunction(image.name(), name, functions()));
    }

    @Override
    public int runProgram(List<String> arguments, List<String> environment) {
        if (!isProgram()) {
            throw Guest.noSuchFunction(image.name(), "main", functions());
        }
        return machine.runProgram(arguments, environment);
    }

    @Override
    public List<String> runSequence() {
        if (!(image.start() instanceof Image.Linked linked)
                || linked.firstCode().size() == 0) {
            throw new InputException(Location.of(image.name()), "there is no sequence of packets to run");
        }
        RegisterChanges changes = new RegisterChanges(registers());
        machine.runSequence(linked.firstCode());
        int address = linked.firstCode().start();
        while (linked.firstCode().contains(address)) {
            Optional<Packet> packet = machine.packetAt(address);
            packet.ifPresent(changes::learnLanes);
            address += packet.map(Packet::bytes).orElse(Integer.BYTES);
        }
        return changes.slots().stream()
                .map(slot -> Slot.name(slot)
                        + changes.lanesOf(slot).map(lanes -> "." + lanes).orElse(""))
                .toList();
    }

    @Override
    public void beginCount(long limit) {
        packetsBefore = machine.packets();
        machine.limitPackets(limit);
    }

    @Override
    public long packets() {
        return machine.packets() - packetsBefore;
    }

    @Override
    public void useTiers(Tiers tiers) {
        machine.useTiers(tiers);
    }

    @Override
    public void checkHiddenBits(boolean checks) {
        machine.checkHiddenBits(checks ? HiddenBitsCheck.STORES : HiddenBitsCheck.NONE);
    }

    @Override
    public void trace(Trace trace) {
        machine.listen(new PacketTrace(trace, image, registers()));
    }

    @Override
    public Recorder record(TimingModel model, Optional<String> function) {
        Recorder recorder = new Recorder(image, target, model, vtcm, function.map(this::function), machine::pc);
        machine.watch(recorder);
        machine.threads().watch(recorder::threadStarted, recorder::switchTo);
        return recorder;
    }

    @Override
    public void reportProgress(LongConsumer progress) {
        machine.reportProgress(total -> progress.accept(total - packetsBefore));
    }

    @Override
    public Location location() {
        return image.location(machine.pc());
    }

    @Override
    public String describePlace() {
        OptionalInt thread = machine.threads().number();
        return (thread.isPresent() ? "in thread " + thread.getAsInt() + ", " : "") + machine.describePlace();
    }

    @Override
    public Backtrace backtrace(OptionalInt address) {
        return Backtrace.of(machine, address);
    }

    @Override
    public Debuggee newDebuggee() {
        return new Debuggee(machine);
    }
}
