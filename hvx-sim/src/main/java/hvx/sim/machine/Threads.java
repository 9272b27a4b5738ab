package hvx.sim.machine;

import hvx.sim.engine.Engine;
import hvx.sim.link.Image;
import hvx.sim.memory.AddressSpace;
import hvx.sim.memory.Fault;
import hvx.sim.memory.Memory;
import hvx.sim.memory.Permissions;
import hvx.sim.memory.Region;
import hvx.sim.runtime.Exit;
import hvx.sim.runtime.Library;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import hvx.sim.step.PacketBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A guest's threads. One runs at a time, in the machine's registers. A seed chooses who is next and for how many
 * packets, so a turn may end between any two, and a run repeats exactly in every tier.
 */
public final class Threads {
    public static final long DEFAULT_SEED = 1;

    private static final int STACK_BYTES = 2 << 20;
    private static final int GUARD_BYTES = 64 << 10;
    /** A turn has up to a power of two of packets. Short ones find races, and long ones are fast. */
    private static final int LONGEST_TURN_BITS = 13;

    private static final int LONG_TURN = 1 << 16;

    private final Image image;
    private final Memory memory;
    private final RegisterFile registers;
    private final Engine engine;
    private final List<GuestThread> alive = new ArrayList<>();
    private final GuestThread first;
    private GuestThread current;
    private int created;
    private SplittableRandom random = new SplittableRandom(DEFAULT_SEED);
    private boolean hasLongTurns;
    private IntConsumer onStart = number -> {};
    private IntConsumer onSwitch = number -> {};

    Threads(Image image, Memory memory, RegisterFile registers, Engine engine) {
        this.image = image;
        this.memory = memory;
        this.registers = registers;
        this.engine = engine;
        this.first = new GuestThread(0, Region.STACK, registers.vectorBytes());
        this.current = first;
        alive.add(first);
        engine.schedule(this::switchThreads);
    }

    public void seed(long seed) {
        random = new SplittableRandom(seed);
    }

    /** For a listener that follows the registers, and knows nothing of threads. */
    public void preferLongTurns() {
        hasLongTurns = true;
    }

    /** Both get the number of a thread: one that the running thread has created, and one whose turn begins. */
    public void watch(IntConsumer onStart, IntConsumer onSwitch) {
        this.onStart = onStart;
        this.onSwitch = onSwitch;
    }

    /** The number of the thread at work, if there have been several. */
    public OptionalInt number() {
        return created == 0 ? OptionalInt.empty() : OptionalInt.of(current.number);
    }

    /** Takes the address of two words whose sum is the variable's distance from the thread pointer. */
    long findVariable(int pair) {
        return registers.word(Slot.UGP)
                + memory.load(pair, Integer.BYTES)
                + memory.load(pair + Integer.BYTES, Integer.BYTES);
    }

    GuestThread current() {
        return current;
    }

    List<Region> stacks() {
        return alive.stream().map(thread -> thread.stack).toList();
    }

    /** Workers outlive a call that returns, so that a pool can serve the next. They end with a run that was cut off. */
    void dropWorkers() {
        if (current.number != 0) {
            registers.copyFrom(first.registers);
            current = first;
            onSwitch.accept(0);
        }
        first.wait = Optional.empty();
        alive.clear();
        alive.add(first);
        engine.endTurnAfter(Long.MAX_VALUE);
    }

    void reset() {
        dropWorkers();
        created = 0;
    }

    /** Empty if there is no room for another stack. */
    Optional<GuestThread> start(int function, int argument) {
        Optional<GuestThread> started = IntStream.iterate(
                        AddressSpace.STACK - STACK_BYTES - GUARD_BYTES,
                        at -> at >= AddressSpace.THREAD_STACKS,
                        at -> at - STACK_BYTES - GUARD_BYTES)
                .filter(at -> alive.stream().noneMatch(thread -> thread.stack.start() == at))
                .boxed()
                .findFirst()
                .map(at -> new GuestThread(
                        ++created,
                        new Region("the stack of thread " + created, at, STACK_BYTES),
                        registers.vectorBytes()));
        started.ifPresent(thread -> {
            prepare(thread, function, argument);
            alive.add(thread);
            onStart.accept(thread.number);
            endTurn();
        });
        return started;
    }

    void endTurn() {
        engine.endTurnAfter(0);
    }

    /** The routine at work returns to its caller only once the wait is over. */
    void await(Supplier<String> reason, BooleanSupplier isOver) {
        if (!isOver.getAsBoolean()) {
            current.wait = Optional.of(new GuestThread.Wait(reason, isOver));
            endTurn();
        }
    }

    void finish(int result) {
        current.result = OptionalInt.of(result);
        alive.remove(current);
        if (alive.isEmpty()) {
            throw new Exit(0);
        }
        endTurn();
    }

    /** Its variables lie at the top of its stack, at the same places in a page as the first thread's. */
    private void prepare(GuestThread thread, int function, int argument) {
        Region variables = ((Image.Linked) image.start()).threadLocals();
        if (variables.size() > STACK_BYTES / 2) {
            throw new Fault(Fault.Kind.MEMORY_LIMIT, "a thread's variables exceed the limit of 1 MiB");
        }
        int pointer = thread.stack.end() - Memory.PAGE_BYTES + (variables.end() & (Memory.PAGE_BYTES - 1));
        memory.map(thread.stack.start(), STACK_BYTES, Permissions.READ_WRITE);
        memory.poke(pointer - variables.size(), image.initialBytes(variables));
        thread.registers.setWord(0, argument);
        thread.registers.setWord(Slot.UGP, pointer);
        thread.registers.setWord(Slot.GP, registers.word(Slot.GP));
        thread.registers.setWord(Slot.USR, registers.word(Slot.USR));
        thread.registers.setWord(Slot.SP, (pointer - variables.size()) & -Memory.PAGE_BYTES);
        thread.registers.setWord(Slot.PC, registers.word(Slot.PC));
        thread.registers.setWord(Slot.NEXT_PC, function);
        image.imports().stream()
                .filter(symbol -> symbol.name().equals(Library.END_THREAD))
                .forEach(end -> thread.registers.setWord(Slot.LR, end.address()));
    }

    private List<PacketBlock.Translation> switchThreads(List<PacketBlock.Translation> rest) {
        current.restOfBlock = rest;
        GuestThread next = choose();
        if (next.number != current.number) {
            // Another thread may store to what this one has reserved.
            registers.setWord(Slot.RESERVATION, 0);
            current.registers.copyFrom(registers);
            registers.copyFrom(next.registers);
            current = next;
            onSwitch.accept(next.number);
        }
        int turn = hasLongTurns ? LONG_TURN : 1 + random.nextInt(1 << random.nextInt(LONGEST_TURN_BITS + 1));
        engine.endTurnAfter(alive.size() == 1 ? Long.MAX_VALUE : turn);
        return current.restOfBlock;
    }

    private GuestThread choose() {
        int start = random.nextInt(alive.size());
        for (int i = 0; i < alive.size(); i++) {
            GuestThread thread = alive.get((start + i) % alive.size());
            if (thread.tryToResume()) {
                return thread;
            }
        }
        current.registers.copyFrom(registers);
        throw new Fault(
                Fault.Kind.ABORT,
                "deadlock: every thread waits"
                        + alive.stream().map(this::describeWait).collect(Collectors.joining()));
    }

    private String describeWait(GuestThread thread) {
        int returnAddress = thread.registers.word(Slot.LR);
        Optional<String> place = image.line(returnAddress - Integer.BYTES)
                .map(line -> ", at " + line)
                .or(() -> image.label(returnAddress).map(", before "::concat));
        return "\n  " + thread + " waits for "
                + thread.wait.orElseThrow().reason().get() + place.orElse("");
    }
}
