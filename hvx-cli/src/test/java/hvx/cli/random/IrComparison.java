package hvx.cli.random;

import hvx.cli.api.Lowerer;
import hvx.codegen.api.Compiler;
import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.sim.api.Buffer;
import hvx.sim.api.Check;
import hvx.sim.api.GuestFault;
import hvx.sim.api.Setup;
import hvx.sim.api.Simulator;
import hvx.testkit.OutsideTool;
import hvx.testkit.program.RandomProgram;
import hvx.testkit.random.Dice;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Runs our code for a random module of IR in the simulator, and the module in the reference interpreter.
 *
 * @param clang compiles half of some programs, which then call it and are called by it
 * @param fault changes the IR that our compiler gets, so that a test can plant a miscompile
 */
record IrComparison(Optional<OutsideTool> clang, UnaryOperator<String> fault) implements Comparison<RandomProgram> {
    private static final int CALLS = 4;
    private static final long MOST_STEPS = 20_000_000;
    private static final String POSITION_INDEPENDENT =
            "!llvm.module.flags = !{!0}\n!0 = !{i32 8, !\"PIC Level\", i32 2}\n";
    private static final byte[] DATA = data();

    private enum Passes {
        ALL,
        ALL_AND_ALWAYS_REALIGN,
        BACK_END_ALONE
    }

    private record Settings(Target target, Passes passes, boolean isPositionIndependent, boolean isSplit) {
        static Settings of(long seed) {
            Dice dice = Dice.seeded(~seed);
            Cpu cpu = dice.pick(List.of(Cpu.V60, Cpu.V62, Cpu.V65, Cpu.V66, Cpu.V68, Cpu.V69, Cpu.V73));
            return new Settings(
                    new Target(cpu, dice.pick(128, 64)),
                    dice.pick(List.of(Passes.values())),
                    dice.oneIn(4),
                    dice.oneIn(3));
        }
    }

    @Override
    public int batchSize() {
        return 1;
    }

    @Override
    public RandomProgram generate(Dice dice, long seed) {
        Target target = Settings.of(seed).target();
        return new RandomProgram(dice, target.cpu().number(), target.vectorBytes());
    }

    @Override
    public Optional<Finding> compare(List<RandomProgram> programs, long seed, Path folder) {
        RandomProgram program = programs.get(0);
        Settings settings = Settings.of(seed);
        String reference = program.reference();
        Optional<Finding> found;
        try {
            List<byte[]> expected = run(new Setup().add(new Source("reference.ll", reference)), seed, false);
            found = isSplit(program, seed)
                    ? compareHalves(program, expected, seed, folder)
                            .map(each ->
                                    each.with("ours.ll", program.kernelHalf()).with("clangs.ll", program.otherHalf()))
                    : differences(() -> withOurs(program.toString(), settings), expected, seed);
        } catch (RuntimeException | AssertionError | StackOverflowError failure) {
            found = Optional.of(Finding.thrown(failure));
        }
        return found.map(each -> each.with("program.ll", program.toString())
                .with("reference.ll", reference)
                .with("settings.txt", settings + "\n"));
    }

    boolean isSplit(RandomProgram program, long seed) {
        return clang.isPresent() && Settings.of(seed).isSplit() && program.hasCalls();
    }

    /** Clang is to blame if we are right alone, and it is wrong alone. */
    private Optional<Finding> compareHalves(RandomProgram program, List<byte[]> expected, long seed, Path folder) {
        Settings settings = Settings.of(seed);
        Optional<Path> other = clangsObject(program.otherHalf(), "other", settings, folder);
        Optional<Finding> found = other.isEmpty()
                ? Optional.of(Finding.clangs("clang cannot compile its half", ""))
                : differences(() -> withOurs(program.kernelHalf(), settings).add(other.get()), expected, seed);
        if (found.isEmpty()) {
            return found;
        }
        return differences(() -> withOurs(program.toString(), settings), expected, seed)
                .or(() -> other.flatMap(half -> clangsObject(program.kernelHalf(), "kernel", settings, folder))
                        .flatMap(kernel ->
                                differences(() -> new Setup().add(kernel).add(other.get()), expected, seed))
                        .map(alone -> Finding.clangs("clang's own code is wrong", alone.detail())))
                .or(() -> found);
    }

    private Optional<Path> clangsObject(String ir, String name, Settings settings, Path folder) {
        Path object = folder.resolve(name + ".o");
        Path source = Campaign.write(folder.resolve(name + ".ll"), ir);
        OutsideTool.Outcome outcome = clang.orElseThrow()
                .attempt(
                        "--target=hexagon",
                        "-m" + settings.target().cpu(),
                        "-mhvx",
                        "-mhvx-length=" + settings.target().vectorBytes() + "b",
                        "-O1",
                        "-G0",
                        "-w",
                        "-fno-crash-diagnostics",
                        "-Xclang",
                        "-disable-llvm-passes",
                        "-c",
                        source,
                        "-o",
                        object);
        return outcome.status() == 0 ? Optional.of(object) : Optional.empty();
    }

    private Setup withOurs(String ir, Settings settings) {
        Source source = new Source(
                "program.ll", fault.apply(ir) + (settings.isPositionIndependent() ? POSITION_INDEPENDENT : ""));
        return new Setup()
                .add(
                        "program.o",
                        settings.passes() != Passes.BACK_END_ALONE
                                ? Lowerer.standard()
                                        .withAlways(settings.passes() == Passes.ALL_AND_ALWAYS_REALIGN)
                                        .compileToObject(source)
                                : Compiler.standard().toObject(source));
    }

    private static Optional<Finding> differences(Supplier<Setup> code, List<byte[]> expected, long seed) {
        List<byte[]> actual;
        try {
            actual = run(code.get(), seed, true);
        } catch (GuestFault fault) {
            return Optional.of(Finding.difference(fault.getMessage()));
        }
        return IntStream.range(0, expected.size())
                .filter(call -> !Arrays.equals(expected.get(call), actual.get(call)))
                .mapToObj(call -> {
                    int at = Arrays.mismatch(expected.get(call), actual.get(call));
                    return Finding.difference("call %d leaves %d and not %d in byte %d of %s"
                            .formatted(
                                    call,
                                    actual.get(call)[at],
                                    expected.get(call)[at],
                                    at % RandomProgram.REACH,
                                    List.of("out", "a", "b", "r16 to r27").get(at / RandomProgram.REACH)));
                })
                .findFirst();
    }

    /** After each call: the three buffers, then a byte for each callee-saved register that says whether it changed. */
    private static List<byte[]> run(Setup code, long seed, boolean hasRegisters) {
        Simulator simulator = code.target(TargetOverride.of(Settings.of(seed).target()))
                .load()
                .check(Check.BOUNDS)
                .limitPackets(MOST_STEPS)
                .interpretOnly();
        Dice dice = Dice.seeded(seed + 1);
        int[] saved = hasRegisters ? IntStream.range(16, 28).toArray() : new int[0];
        List<byte[]> states = new ArrayList<>();
        for (int call = 0; call < CALLS; call++) {
            List<Buffer> buffers = new ArrayList<>();
            for (String name : List.of("out", "a", "b")) {
                int start = dice.below(DATA.length - RandomProgram.REACH);
                buffers.add(simulator.buffer(
                        name,
                        Arrays.copyOfRange(DATA, start, start + RandomProgram.REACH),
                        dice.oneIn(3) ? 0 : dice.below(128)));
            }
            Arrays.stream(saved).forEach(register -> simulator.set("r" + register, register));
            simulator.call(
                    "kernel", buffers.get(0), buffers.get(1), buffers.get(2), (int) dice.number(), (int) dice.number());
            ByteBuffer state = ByteBuffer.allocate(3 * RandomProgram.REACH + 12);
            buffers.forEach(buffer -> state.put(buffer.bytes()));
            Arrays.stream(saved)
                    .forEach(register -> state.put((byte)
                            (Arrays.equals(simulator.register("r" + register), new byte[] {(byte) register, 0, 0, 0})
                                    ? 0
                                    : 1)));
            states.add(state.array());
        }
        return states;
    }

    /** Random bytes, and among them runs of the numbers at which comparisons turn. */
    private static byte[] data() {
        ByteBuffer data = ByteBuffer.allocate(4 * RandomProgram.REACH).order(ByteOrder.LITTLE_ENDIAN);
        SplittableRandom random = new SplittableRandom(0);
        while (data.hasRemaining()) {
            data.putLong(
                    random.nextBoolean()
                            ? random.nextLong()
                            : Dice.seeded(random.nextLong()).number());
        }
        return data.array();
    }
}
