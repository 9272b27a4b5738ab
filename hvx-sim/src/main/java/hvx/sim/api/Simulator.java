package hvx.sim.api;

import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TimingModel;
import hvx.sim.jit.Tiers;
import hvx.sim.machine.ArgumentParts;
import hvx.sim.machine.Arguments;
import hvx.sim.memory.Fault;
import hvx.sim.memory.Region;
import hvx.sim.memory.Vtcm;
import hvx.sim.runtime.Exit;
import hvx.sim.session.Guest;
import hvx.sim.session.RegisterName;
import hvx.sim.session.Session;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/**
 * Runs Hexagon code without a harness.
 *
 * <pre>{@code
 * Simulator simulator = Simulator.load(Path.of("add.o")).check(Check.BOUNDS);
 * Buffer in = simulator.buffer("in", input, 3);
 * Buffer out = simulator.buffer("out", new byte[input.length], 5);
 * simulator.call("add_one", out, in, input.length);
 * assertArrayEquals(expected, out.bytes());
 * }</pre>
 *
 * <p>Memory and registers last from one run to the next. A run that cannot go on throws {@link GuestFault}, and a name
 * that the code lacks {@link InputException}. A simulator is for one thread.
 */
public final class Simulator {
    /** What the loaded code is, which decides how it can be run. */
    public enum Shape {
        /** It has an entry point, a {@code _start} or a {@code main}. */
        PROGRAM,
        FUNCTIONS,
        /** Packets without a function's name. */
        SEQUENCE
    }

    private final Guest guest;
    private final Session session;

    Simulator(Guest guest) {
        this.guest = guest;
        this.session = new Session(guest);
    }

    /** Loads one file with the defaults of {@link Setup}. */
    public static Simulator load(Path file) {
        return new Setup().add(file).load();
    }

    /** Assembles text, such as {@code "v2 = valign(v1,v0,r0)"}. */
    public static Simulator assemble(String assembly) {
        return new Setup().add(new Source("<assembly>", assembly)).load();
    }

    public Shape shape() {
        if (guest.isProgram()) {
            return Shape.PROGRAM;
        }
        return functions().isEmpty() ? Shape.SEQUENCE : Shape.FUNCTIONS;
    }

    /** The functions that other files could call. {@link #call} takes local ones too. */
    public List<String> functions() {
        return guest.functions();
    }

    /** The routines and variables that the code names, and that nothing defines or supplies. To reach one is a fault. */
    public List<String> missingSymbols() {
        return guest.missingSymbols();
    }

    /** Chooses the order in which the code's threads take turns. The same seed gives the same run. */
    public Simulator seedThreads(long seed) {
        guest.seedThreads(seed);
        return this;
    }

    /** Runs the code's constructors now. Otherwise they run before the first call. */
    public Simulator runConstructors() {
        return run(() -> {
            guest.construct();
            return this;
        });
    }

    public Target target() {
        return guest.target();
    }

    public Simulator check(Check check) {
        session.check(check != Check.NONE, check == Check.STRICT);
        return this;
    }

    /** Ends each later run after this many packets or, in IR, instructions. */
    public Simulator limitPackets(long limit) {
        session.limit(limit);
        return this;
    }

    /** Keeps later runs in the interpreter. By default hot code is compiled, which changes only the speed. */
    public Simulator interpretOnly() {
        guest.useTiers(Tiers.INTERPRETER);
        return this;
    }

    /** Prints each packet of later runs, and what it changed. */
    public Simulator trace(PrintWriter to) {
        session.trace(to, Lanes::formatAs);
        return this;
    }

    /** Counts the modelled cycles of later runs, from zero. It needs machine code, and not IR. */
    public Simulator startProfile(TimingModel model) {
        session.startProfile(model, Optional.empty());
        return this;
    }

    /** Likewise, but counts only one function and what it calls. */
    public Simulator startProfile(TimingModel model, String function) {
        session.startProfile(model, Optional.of(function));
        return this;
    }

    /**
     * What has been counted, over all runs since {@link #startProfile}.
     *
     * @throws IllegalStateException if that was never called
     */
    public Profile profile() {
        return ProfileSummary.of(session.recording());
    }

    /** What stops later runs. It needs machine code, and not IR. */
    public Debugger debugger() {
        return new Debugger(session.debuggee());
    }

    /** Tells the listener, every few million packets, how many have run. */
    public Simulator onProgress(LongConsumer listener) {
        guest.reportProgress(listener);
        return this;
    }

    /** Makes a buffer with these contents, {@code misalignment} bytes (0 to 4095) after the start of a page. */
    public Buffer buffer(String name, byte[] contents, int misalignment) {
        Buffer buffer = new Buffer(guest.memory(), session.allocate(name, contents.length, misalignment));
        return guarded(() -> {
            buffer.write(contents);
            return buffer;
        });
    }

    /** Says that a buffer or a variable lies in VTCM. From then on a gather or a scatter faults outside VTCM. */
    public Simulator vtcm(Buffer buffer) {
        guest.vtcm().declare(new Region("VTCM", buffer.address(), buffer.size()));
        return this;
    }

    /**
     * Says the same of a range of addresses. If nothing lies there yet, it becomes a buffer of zeroes.
     *
     * @throws IllegalArgumentException if the range is empty, or passes the end of memory
     */
    public Simulator vtcm(int address, int bytes) {
        session.declareVtcm(Vtcm.range(address, bytes));
        return this;
    }

    /** A variable of the loaded code. */
    public Optional<Buffer> variable(String name) {
        return guest.variables().stream()
                .filter(region -> region.name().equals(Guest.variableName(name)))
                .findFirst()
                .map(region -> new Buffer(guest.memory(), region));
    }

    /**
     * Calls a function by the Hexagon ABI.
     *
     * @param arguments each an {@code Integer}, {@code Long}, {@code Float}, {@code Double}, {@link Buffer},
     *     {@link Buffer.ByValue}, {@link TypedVector}, or a {@code byte[]} for a vector or a pair of them
     */
    public Result call(String function, Object... arguments) {
        Arguments list = new Arguments();
        for (Object argument : arguments) {
            append(list, argument);
        }
        return new Result(
                run(() -> {
                    guest.construct();
                    return guest.call(function, list);
                }),
                target().vectorBytes());
    }

    /**
     * Runs a {@link Shape#PROGRAM} and returns its exit status.
     *
     * @param arguments the program's name, and then its arguments
     * @param environment entries of the form {@code NAME=value}
     */
    public int runProgram(List<String> arguments, List<String> environment) {
        return run(() -> guest.runProgram(arguments, environment));
    }

    /**
     * Runs the code from its first packet until control leaves the last.
     *
     * @return the registers that changed, a vector with the lane type that the code gave it if any: r0, v2.h
     */
    public List<String> runSequence() {
        return run(guest::runSequence);
    }

    /** The packets of the last run or, in IR, its instructions. */
    public long packets() {
        return session.packets();
    }

    /**
     * The little-endian bytes of a register or a pair: r0, r1:0, sp, p0, m0, usr, v0, v1:0. A vector predicate gives a
     * byte of 0 or 1 for each of its bits.
     *
     * @throws IllegalArgumentException if there is no such register
     */
    public byte[] register(String name) {
        return RegisterName.parse(name).read(guest.registers());
    }

    /** Sets a register from as many bytes as {@link #register} gives. */
    public Simulator set(String name, byte[] bytes) {
        RegisterName.parse(name).write(guest.registers(), bytes);
        return this;
    }

    /** Sets a register or a pair that is not a vector. */
    public Simulator set(String name, long value) {
        byte[] bytes = new byte[Long.BYTES];
        Lanes.D.setBits(bytes, 0, value);
        return set(name, Arrays.copyOf(bytes, Math.min(bytes.length, register(name).length)));
    }

    private <T> T run(Supplier<T> action) {
        return guarded(() -> session.run(action));
    }

    private <T> T guarded(Supplier<T> action) {
        try {
            return action.get();
        } catch (Fault fault) {
            throw new GuestFault(session.explain(fault), fault.kind().exitStatus(), fault.address());
        } catch (Exit exit) {
            GuestFault ending =
                    new GuestFault(guest.location() + ": " + exit.getMessage(), exit.status(), OptionalInt.empty());
            ending.initCause(exit);
            throw ending;
        }
    }

    private static void append(Arguments list, Object argument) {
        if (argument instanceof Integer value) {
            list.word(value);
        } else if (argument instanceof Long value) {
            list.pair(value);
        } else if (argument instanceof Float value) {
            list.single(value);
        } else if (argument instanceof Double value) {
            list.real(value);
        } else if (argument instanceof Buffer buffer) {
            list.word(buffer.address());
        } else if (argument instanceof Buffer.ByValue copy) {
            list.byValue(copy.buffer().bytes(), copy.alignment());
        } else if (argument instanceof TypedVector vector) {
            list.typed(
                    vector.bytes(), new Arguments.Typed(vector.type(), Optional.empty(), ArgumentParts.Filler.ZEROS));
        } else if (argument instanceof byte[] vector) {
            list.vector(vector);
        } else {
            throw new IllegalArgumentException("a " + argument.getClass().getSimpleName() + " cannot be an argument");
        }
    }
}
