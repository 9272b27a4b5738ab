package hvx.cli.random;

import hvx.cli.api.Lowerer;
import hvx.codegen.api.Compiler;
import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.sim.api.Setup;
import hvx.testkit.OutsideTool;
import hvx.testkit.program.RandomProgram;
import hvx.testkit.random.Dice;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Runs our code for a random module of IR in the simulator, and the module in the reference interpreter.
 *
 * @param clang compiles half of some programs, which then call it and are called by it
 * @param fault changes the IR that our compiler gets, so that a test can plant a miscompile
 */
record IrComparison(Optional<OutsideTool> clang, UnaryOperator<String> fault) implements Comparison<RandomProgram> {
    private static final String POSITION_INDEPENDENT =
            "!llvm.module.flags = !{!0}\n!0 = !{i32 8, !\"PIC Level\", i32 2}\n";
    private static final String CLANGS_BACK_END =
            "--target=hexagon -m%s -mhvx -mhvx-length=%db -O1 -G0 -w -fno-crash-diagnostics -Xclang -disable-llvm-passes";

    private enum Passes {
        ALL,
        ALL_AND_ALWAYS_REALIGN,
        BACK_END_ALONE
    }

    private record Settings(Target target, Passes passes, boolean isPositionIndependent, boolean isSplit) {
        static Settings of(long seed) {
            Dice dice = Dice.seeded(~seed);
            Cpu cpu = dice.pick(List.of(Cpu.V60, Cpu.V62, Cpu.V65, Cpu.V66, Cpu.V68, Cpu.V69, Cpu.V73));
            Target target = new Target(cpu, dice.pick(128, 64));
            return new Settings(target, dice.pick(List.of(Passes.values())), dice.oneIn(4), dice.oneIn(3));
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
            KernelCalls calls = new KernelCalls(reference, settings.target(), seed);
            found = isSplit(program, seed)
                    ? compareHalves(program, calls, settings, folder)
                    : calls.differenceOf(ours(program.toString(), settings));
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
    private Optional<Finding> compareHalves(RandomProgram program, KernelCalls calls, Settings settings, Path folder) {
        Optional<Path> other = clangsObject(program.otherHalf(), "other", settings.target(), folder);
        Optional<Finding> mixed = other.isEmpty()
                ? Optional.of(Finding.clangs("clang cannot compile its half", ""))
                : calls.differenceOf(ours(program.kernelHalf(), settings).add(other.get()));
        if (mixed.isEmpty()) {
            return mixed;
        }
        Optional<Finding> clangAlone = other.flatMap(
                        half -> clangsObject(program.kernelHalf(), "kernel", settings.target(), folder))
                .flatMap(kernel -> calls.differenceOf(new Setup().add(kernel).add(other.get())))
                .map(wrong -> Finding.clangs("clang's own code is wrong", wrong.detail()));
        Finding halves = clangAlone
                .orElse(mixed.get())
                .with("ours.ll", program.kernelHalf())
                .with("clangs.ll", program.otherHalf());
        return calls.differenceOf(ours(program.toString(), settings)).or(() -> Optional.of(halves));
    }

    private Optional<Path> clangsObject(String ir, String name, Target target, Path folder) {
        Path object = folder.resolve(name + ".o");
        Path source = Campaign.write(folder.resolve(name + ".ll"), ir);
        Stream<String> flags = Stream.of(
                CLANGS_BACK_END.formatted(target.cpu(), target.vectorBytes()).split(" "));
        Object[] arguments =
                Stream.concat(flags, Stream.of("-c", source, "-o", object)).toArray();
        return clang.orElseThrow().attempt(arguments).status() == 0 ? Optional.of(object) : Optional.empty();
    }

    private Setup ours(String ir, Settings settings) {
        Source source = new Source(
                "program.ll", fault.apply(ir) + (settings.isPositionIndependent() ? POSITION_INDEPENDENT : ""));
        byte[] object =
                switch (settings.passes()) {
                    case ALL -> Lowerer.standard().compileToObject(source);
                    case ALL_AND_ALWAYS_REALIGN ->
                        Lowerer.standard().withAlways(true).compileToObject(source);
                    case BACK_END_ALONE ->
                        Compiler.standard().withPasses(List.of()).toObject(source);
                };
        return new Setup().add("program.o", object);
    }
}
