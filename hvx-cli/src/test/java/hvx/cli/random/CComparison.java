package hvx.cli.random;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.cli.api.Lowerer;
import hvx.cli.cc.CodeFlags;
import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.sim.api.GuestFault;
import hvx.sim.api.Setup;
import hvx.testkit.OutsideTool;
import hvx.testkit.OutsideTool.Outcome;
import hvx.testkit.c.RandomC;
import hvx.testkit.random.Dice;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Runs our code for random C in the simulator, and clang's unoptimized build of it on this machine.
 *
 * @param fault changes the IR that our compiler gets, so that a test can plant a miscompile
 */
record CComparison(OutsideTool clang, UnaryOperator<String> fault) implements Comparison<RandomC> {
    private static final int BATCH = 8;
    private static final long MOST_STEPS = 200_000_000;
    private static final List<String> LEVELS = List.of("-O2", "-O0", "-O1", "-O3", "-Os");
    private static final List<String> OPTIONS = List.of(
            "-g", "-fomit-frame-pointer", "-fno-jump-tables", "-ffunction-sections", "-fdata-sections", "-fcommon");
    private static final List<String> EVERYWHERE = List.of("-w", "-ffp-contract=off", "-fno-crash-diagnostics");

    /** @param isSplit whether clang's back end compiles one half of each program */
    private record Settings(Target target, List<String> flags, List<String> loopFlags, boolean isSplit) {
        static Settings of(long seed) {
            long batch = seed / BATCH;
            Dice dice = Dice.seeded(~batch);
            Cpu cpu = dice.pick(List.of(Cpu.V60, Cpu.V62, Cpu.V65, Cpu.V66, Cpu.V67, Cpu.V68, Cpu.V69, Cpu.V73));
            Target target = new Target(cpu, dice.pick(128, 64));
            List<String> flags = new ArrayList<>(List.of(
                    "--target=" + dice.pick("hexagon-unknown-linux-musl", "hexagon-unknown-elf"),
                    "-m" + cpu,
                    LEVELS.get((int) (batch % LEVELS.size())),
                    dice.pick("-fno-pic", "-fPIC", "-fPIE"),
                    dice.pick("-fmath-errno", "-fno-math-errno"),
                    "-G0"));
            OPTIONS.stream().filter(option -> dice.oneIn(8)).forEach(flags::add);
            if (!dice.oneIn(10)) {
                flags.addAll(List.of("-mhvx", "-mhvx-length=" + target.vectorBytes() + "b"));
                flags.addAll(cpu.isAtLeast(Cpu.V68) && dice.oneIn(2) ? List.of("-mhvx-ieee-fp") : List.of());
            }
            return new Settings(
                    target,
                    flags,
                    dice.oneIn(2) ? List.of("-fvectorize") : CodeFlags.leavingLoops(true),
                    batch % 4 == 1);
        }
    }

    /** Clang refused or crashed. */
    private static final class ClangFailure extends RuntimeException {
        private static final long serialVersionUID = 1;

        ClangFailure(String output) {
            super(output);
        }
    }

    @Override
    public int batchSize() {
        return BATCH;
    }

    @Override
    public RandomC generate(Dice dice, long seed) {
        return new RandomC(dice, (int) (seed % BATCH), Settings.of(seed).isSplit());
    }

    @Override
    public Optional<Finding> compare(List<RandomC> programs, long seed, Path folder) {
        Settings settings = Settings.of(seed);
        String text = "// clang-22 %s -ffp-contract=off %s\n%s"
                .formatted(
                        String.join(" ", settings.flags()),
                        String.join(" ", settings.loopFlags()),
                        RandomC.source(programs));
        Path source = Campaign.write(folder.resolve("program.c"), text);
        Optional<Finding> found;
        try {
            found = new Builds(source, settings, runOnHost(source)).compare();
        } catch (RuntimeException | AssertionError | StackOverflowError failure) {
            found = Optional.of(Finding.thrown(failure));
        }
        return found.map(each -> each.with("program.c", text));
    }

    /** What the program prints. A failure is the generator's, and so ours. */
    String runOnHost(Path source, String... flags) {
        Path program = source.resolveSibling("program");
        build(Stream.concat(Stream.of(flags), Stream.of(source, "-lm", "-o", program)));
        Outcome outcome = new OutsideTool(program).attempt();
        if (outcome.status() != 0) {
            throw new IllegalStateException(
                    "the host's build ends with status " + outcome.status() + "\n" + outcome.output());
        }
        return outcome.output();
    }

    private String build(Stream<?> arguments) {
        Outcome outcome =
                clang.attempt(Stream.concat(EVERYWHERE.stream(), arguments).toArray());
        if (outcome.status() != 0) {
            throw new ClangFailure(outcome.output());
        }
        return outcome.output();
    }

    /** The builds of one file for Hexagon. Half 0 is the whole of it. */
    private final class Builds {
        private final Path source;
        private final Settings settings;
        private final String expected;

        Builds(Path source, Settings settings, String expected) {
            this.source = source;
            this.settings = settings;
            this.expected = expected;
        }

        Optional<Finding> compare() {
            try {
                return settings.isSplit() ? compareHalves() : compareWhole();
            } catch (ClangFailure failure) {
                return Optional.of(Finding.clangs("clang cannot compile it", failure.getMessage()));
            }
        }

        /** Clang is to blame if the interpreter and its own code both differ from the host, and one gets what we do. */
        private Optional<Finding> compareWhole() {
            String ir = ir(0);
            String actual = run(ours(ir));
            if (actual.equals(expected)) {
                return Optional.empty();
            }
            String interpreted = run(new Setup().add(new Source("program.ll", ir)));
            List<String> others = interpreted.equals(expected)
                    ? List.of(interpreted)
                    : List.of(interpreted, run(new Setup().add(clangsObject(0))));
            String detail = "expected:\n%sours:\n%sthe interpreter's, then clang's:\n%s"
                    .formatted(expected, actual, String.join("", others));
            Finding found = others.contains(actual) && !others.contains(expected)
                    ? Finding.clangs("clang's IR differs from its host build", detail)
                    : Finding.difference(detail);
            return Optional.of(found.with("program.ll", ir));
        }

        /** Clang's code is to blame if we are right alone, and it is wrong alone. */
        private Optional<Finding> compareHalves() {
            Path other;
            try {
                other = clangsObject(2);
            } catch (ClangFailure failure) {
                return compareWhole()
                        .or(() -> Optional.of(Finding.clangs("clang cannot compile its half", failure.getMessage())));
            }
            String actual = run(ours(ir(1)).add(other));
            if (actual.equals(expected)) {
                return Optional.empty();
            }
            return compareWhole().or(() -> {
                String alone = run(new Setup().add(clangsObject(1)).add(other));
                String detail = "expected:\n%sour half 1 with clang's half 2:\n%sclang's halves:\n%s"
                        .formatted(expected, actual, alone);
                return Optional.of(
                        alone.equals(expected)
                                ? Finding.difference(detail)
                                : Finding.clangs("clang's own code is wrong", detail));
            });
        }

        private String ir(int half) {
            return buildHalf(
                    half,
                    Stream.concat(settings.loopFlags().stream(), Stream.of("-S", "-emit-llvm", "-o", "-"))
                            .toArray());
        }

        private Path clangsObject(int half) {
            Path object = source.resolveSibling("half" + half + ".o");
            buildHalf(half, half == 0 ? "-fvectorize" : "-fno-vectorize", "-c", "-o", object);
            return object;
        }

        private String buildHalf(int half, Object... more) {
            return build(Stream.of(settings.flags(), List.of("-DHALF=" + half, source), List.of(more))
                    .flatMap(List::stream));
        }

        private Setup ours(String ir) {
            return new Setup()
                    .add("program.o", Lowerer.standard().compileToObject(new Source("program.ll", fault.apply(ir))));
        }

        private String run(Setup code) {
            ByteArrayOutputStream printed = new ByteArrayOutputStream();
            try {
                code.target(TargetOverride.of(settings.target()))
                        .streams(InputStream.nullInputStream(), printed, printed)
                        .load()
                        .limitPackets(MOST_STEPS)
                        .interpretOnly()
                        .runProgram(List.of("program"), List.of());
                return printed.toString(UTF_8);
            } catch (GuestFault fault) {
                return printed.toString(UTF_8) + fault.getMessage() + "\n";
            }
        }
    }
}
