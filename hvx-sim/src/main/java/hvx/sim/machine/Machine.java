package hvx.sim.machine;

import hvx.core.abi.Abi;
import hvx.core.api.InputException;
import hvx.core.api.Target;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketPrinter;
import hvx.sim.dma.DmaEngine;
import hvx.sim.dma.DmaMemory;
import hvx.sim.engine.Engine;
import hvx.sim.engine.PacketListener;
import hvx.sim.engine.Supervisor;
import hvx.sim.jit.Tiers;
import hvx.sim.link.Image;
import hvx.sim.link.ImageSegment;
import hvx.sim.link.ImageSymbol;
import hvx.sim.linux.InitialStack;
import hvx.sim.linux.SystemCalls;
import hvx.sim.memory.AddressSpace;
import hvx.sim.memory.Fault;
import hvx.sim.memory.Memory;
import hvx.sim.memory.Permissions;
import hvx.sim.memory.Region;
import hvx.sim.memory.Vtcm;
import hvx.sim.runtime.Exit;
import hvx.sim.runtime.Library;
import hvx.sim.runtime.Routine;
import hvx.sim.state.HiddenBitsCheck;
import hvx.sim.state.Host;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import hvx.sim.step.BlockWatcher;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Hexagon processor with an image in its memory. Make it once and {@link #load} it before each fresh run: translated
 * packets are kept. A run ends by returning, or by throwing {@link Exit} or {@link Fault}.
 */
public final class Machine {
    private static final int LINUX_TRAP = 1;

    /** The register that holds it. Those below hold the arguments. */
    private static final int SYSTEM_CALL_NUMBER = 6;
    /** Room above the first frame, as a real caller's frame would give a vector read past a stack argument. */
    public static final int STACK_TOP = AddressSpace.STACK_END - 1024;

    private final Image image;
    private final Abi abi;
    private final Surroundings surroundings;
    private final Memory memory = new Memory();
    private final DmaEngine dma = new DmaEngine(new DmaMemory.Simulated(memory));
    private final RegisterFile registers;
    private final Engine engine;
    private final Library library;
    private final Threads threads;
    private final ThreadRoutines threadRoutines;
    private final Lifecycle lifecycle;
    private final Map<String, Routine> supplied = new HashMap<>();
    private IntFunction<Optional<Routine>> suppliedAt = address -> Optional.empty();
    private Vtcm vtcm = new Vtcm();
    private boolean isCutOff;
    private @Nullable SystemCalls linux;
    private @Nullable Supplier<InputException> vectorRefusal;

    public Machine(Image image, Target target, Surroundings surroundings) {
        this.image = image;
        this.abi = Abi.of(target);
        this.surroundings = surroundings;
        this.registers = new RegisterFile(target.vectorBytes());
        this.library = new Library(memory, surroundings.console());
        this.engine = new Engine(registers, memory, target.cpu(), new Services());
        this.threads = new Threads(image, memory, registers, engine);
        this.threadRoutines = new ThreadRoutines(threads, memory, image);
        this.lifecycle = new Lifecycle(image, memory);
    }

    public Image image() {
        return image;
    }

    public Memory memory() {
        return memory;
    }

    public RegisterFile registers() {
        return registers;
    }

    public DmaEngine dma() {
        return dma;
    }

    public void useVtcm(Vtcm vtcm) {
        this.vtcm = vtcm;
    }

    public Library library() {
        return library;
    }

    public Threads threads() {
        return threads;
    }

    /** The symbols that no file defines, and that the simulator does not supply. */
    public List<String> missingSymbols() {
        return image.imports().stream()
                .map(ImageSymbol::name)
                .filter(name ->
                        SpillRoutine.find(name).isEmpty() && findRoutine(name).isEmpty())
                .toList();
    }

    /** Runs the constructors of linked code, unless they have run since {@link #load}. The registers keep their values. */
    public void construct() {
        if (lifecycle.needsConstruction()) {
            RegisterFile before = new RegisterFile(registers.vectorBytes());
            before.copyFrom(registers);
            lifecycle.construct(callerBelow(STACK_TOP));
            registers.copyFrom(before);
        }
    }

    /** Maps the image and an empty stack over whatever memory holds, and resets the registers and the packet count. */
    public void load() {
        image.mapInto(memory);
        memory.map(AddressSpace.STACK, AddressSpace.STACK_BYTES, Permissions.READ_WRITE);
        library.heap().reset();
        closeFiles();
        threads.reset();
        threadRoutines.reset();
        lifecycle.reset();
        engine.restart();
        dma.reset();
        registers.setWord(Slot.SP, STACK_TOP);
        registers.setWord(Slot.LR, AddressSpace.HOST);
        if (image.start() instanceof Image.Linked linked) {
            registers.setWord(Slot.GP, linked.globalPointer());
            registers.setWord(Slot.UGP, linked.threadLocals().end());
        }
    }

    /** Fills the registers with noise, to show code that relies on what they held. */
    public void scrambleRegisters(long seed) {
        registers.scramble(seed);
    }

    /** Fills with noise the registers that a call may change, but for the return address. */
    public void scrambleCallerSaved(long seed) {
        int[] before = new int[RegisterFile.SCALARS];
        Arrays.setAll(before, registers::word);
        registers.scramble(seed);
        Returned.PRESERVED.forEach(slot -> registers.setWord(slot, before[slot]));
        registers.setWord(Slot.LR, before[Slot.LR]);
    }

    /** Stands in for a function that the image leaves undefined, ahead of the library. */
    public void supply(String name, Routine routine) {
        supplied.put(name, routine);
        engine.forgetCode();
    }

    /** For code whose vector length is not known: it runs until a vector instruction is due. */
    public void refuseVectors(Supplier<InputException> refusal) {
        vectorRefusal = refusal;
    }

    /** Has routines stand at addresses that have no symbol. */
    public void supplyAt(IntFunction<Optional<Routine>> routines) {
        suppliedAt = routines;
        engine.forgetCode();
    }

    public void useTiers(Tiers tiers) {
        engine.useTiers(tiers);
    }

    public void listen(@Nullable PacketListener listener) {
        engine.listen(listener);
    }

    public void supervise(@Nullable Supervisor supervisor) {
        engine.supervise(supervisor);
    }

    public void checkHiddenBits(HiddenBitsCheck check) {
        engine.checkHiddenBits(check);
    }

    public void watch(BlockWatcher watcher) {
        engine.watch(watcher);
    }

    public void reportProgress(@Nullable LongConsumer progress) {
        engine.reportProgress(progress);
    }

    /** Faults when a packet is due and this many have run since this call or the last {@link #load}. */
    public void limitPackets(long limit) {
        engine.limitPackets(limit);
    }

    /** The packets run since {@link #load}. A routine of the host's counts as one. */
    public long packets() {
        return engine.packets();
    }

    /** The packet that is running, or that faulted. */
    public int pc() {
        return engine.pc();
    }

    public Optional<Packet> packetAt(int address) {
        return engine.packetAt(address);
    }

    /** Calls a function by the Hexagon ABI. */
    public Returned call(int address, Arguments arguments) {
        return call(address, arguments, STACK_TOP);
    }

    /** The arguments of the call that a routine of the host's is answering. */
    public CalleeFrame calleeFrame() {
        return new CalleeFrame(registers, memory, surroundings.unnamedOnStack());
    }

    /** Runs packets from the registers as they stand, until control leaves the last of them or returns. */
    public void runSequence(Region code) {
        engine.run(code.start(), code.end());
    }

    /** Runs a Linux program, or the {@code main} of linked objects, and returns its exit status. */
    public int runProgram(List<String> arguments, List<String> environment) {
        try {
            if (image.start() instanceof Image.Executable executable) {
                registers.setWord(
                        Slot.SP,
                        InitialStack.build(memory, AddressSpace.STACK_END, executable, arguments, environment));
                registers.setWord(Slot.LR, 0);
                engine.run(executable.entry(), AddressSpace.HOST);
                return registers.word(0) & 0xff;
            }
            return runLinked(arguments, environment);
        } catch (Exit exit) {
            return exit.status();
        } finally {
            if (linux != null) {
                linux.close();
            }
        }
    }

    /** The memory that system calls have given the guest, and its threads' stacks. */
    public List<Region> mappings() {
        return linux == null
                ? threads.stacks()
                : Stream.concat(linux.regions().stream(), threads.stacks().stream())
                        .toList();
    }

    /** The packet at work, by address, function and text. */
    public String describePlace() {
        Optional<ImageSymbol> routine = image.importAt(pc());
        if (routine.isPresent()) {
            return "in " + routine.get().name() + ", which would return to " + image.describe(registers.word(Slot.LR));
        }
        return "at " + image.describe(pc())
                + packetAt(pc())
                        .map(packet -> ": " + PacketPrinter.line(packet, pc()))
                        .orElse("");
    }

    private int runLinked(List<String> arguments, List<String> environment) {
        Optional<ImageSymbol> start = image.symbol("_start");
        int entry = start.or(() -> image.symbol("main")).orElseThrow().address();
        int stack = InitialStack.build(
                memory, AddressSpace.STACK_END, new Image.Executable(entry, 0, 0), arguments, environment);
        if (start.isPresent()) {
            registers.setWord(Slot.SP, stack);
            engine.run(entry, AddressSpace.HOST);
            return registers.word(0) & 0xff;
        }
        lifecycle.construct(callerBelow(stack));
        Arguments ofMain = new Arguments();
        InitialStack.argumentsOfMain(stack, arguments.size()).forEach(ofMain::word);
        int status;
        try {
            status = call(entry, ofMain, stack).word() & 0xff;
        } catch (Exit exit) {
            status = exit.status();
        }
        lifecycle.runHandlers(callerBelow(registers.word(Slot.SP)));
        return status;
    }

    private Lifecycle.Caller callerBelow(int stackTop) {
        return (function, argument) -> call(function, new Arguments().word(argument), stackTop);
    }

    private Optional<Routine> findRoutine(String name) {
        return Optional.ofNullable(supplied.get(name))
                .or(() -> Optional.ofNullable(threadRoutines.find(name)))
                .or(() -> Optional.ofNullable(lifecycle.find(name)))
                .or(() -> library.find(name));
    }

    private Returned call(int address, Arguments arguments, int stackTop) {
        if (isCutOff) {
            threads.dropWorkers();
            threadRoutines.reset();
        }
        registers.resetHiddenBits();
        CallerFrame.build(arguments, abi, registers, memory, stackTop);
        Returned returned = new Returned(registers);
        isCutOff = true;
        engine.run(address, AddressSpace.HOST);
        isCutOff = false;
        return returned;
    }

    private void closeFiles() {
        if (linux != null) {
            linux.close();
            linux = null;
        }
    }

    /** The operating system and the library, as the engine sees them. */
    private final class Services implements Host {
        @Override
        public DmaEngine dma() {
            return dma;
        }

        @Override
        public Vtcm vtcm() {
            return vtcm;
        }

        @Override
        public void trap(int number) {
            if (number != LINUX_TRAP) {
                throw new Fault(Fault.Kind.UNSUPPORTED, "trap0(#" + number + ") is not Linux's system call, trap0(#1)");
            } else if (linux == null) {
                linux = new SystemCalls(
                        memory, surroundings.console(), surroundings.folders(), image.end(), engine::packets);
            }
            int[] arguments = new int[SYSTEM_CALL_NUMBER];
            Arrays.setAll(arguments, registers::word);
            registers.setWord(0, linux.call(registers.word(SYSTEM_CALL_NUMBER), arguments));
        }

        @Override
        public Optional<IntSupplier> routineAt(int address) {
            return image.importAt(address)
                    .map(symbol -> routine(symbol.name()))
                    .or(() -> suppliedAt.apply(address).map(this::calling));
        }

        @Override
        public void admit(Packet packet) {
            if (vectorRefusal != null
                    && packet.instructions().stream()
                            .anyMatch(each -> each.form().unit().isVector())) {
                throw vectorRefusal.get();
            }
        }

        @Override
        public boolean isPastCode(int address) {
            for (ImageSegment segment : image.segments()) {
                if (segment.isCode() && segment.region().end() == address) {
                    return !image.contains(address);
                }
            }
            return false;
        }

        private IntSupplier routine(String name) {
            Optional<SpillRoutine> spill = SpillRoutine.find(name);
            if (spill.isPresent()) {
                return () -> spill.get().run(registers, memory);
            }
            return calling(findRoutine(name).orElseThrow(() -> Library.missing(name)));
        }

        private IntSupplier calling(Routine routine) {
            return () -> {
                registers.setPair(0, routine.run(calleeFrame()));
                return registers.word(Slot.LR);
            };
        }
    }
}
