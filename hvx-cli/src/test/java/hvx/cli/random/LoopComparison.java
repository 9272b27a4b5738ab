package hvx.cli.random;

import hvx.cli.cc.CodeFlags;
import hvx.codegen.api.Compiler;
import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verification;
import hvx.sim.api.Verification.Outcome;
import hvx.sim.api.Verifier;
import hvx.testkit.OutsideTool;
import hvx.testkit.c.RandomNest;
import hvx.testkit.random.Dice;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Verifies our code for a random loop against clang's IR of it, at ragged sizes. Every block that the code touches is held to
 * the memory contract, which is stricter than a guard page.
 */
record LoopComparison(OutsideTool clang, UnaryOperator<String> fault) implements Comparison<RandomNest> {
    private static final int TRIALS = 24;

    @Override
    public int batchSize() {
        return 1;
    }

    @Override
    public RandomNest generate(Dice dice, long seed) {
        return new RandomNest(dice);
    }

    @Override
    public Optional<Finding> compare(List<RandomNest> programs, long seed, Path folder) {
        List<String> flags = flags(seed);
        String text = "// clang-22 %s%n%s".formatted(String.join(" ", flags), programs.get(0));
        Path source = Campaign.write(folder.resolve("loop.c"), text);
        OutsideTool.Outcome built =
                clang.attempt(Stream.concat(flags.stream(), Stream.of("-S", "-emit-llvm", "-o", "-", source))
                        .toArray());
        if (built.status() != 0) {
            return Optional.of(
                    Finding.clangs("clang cannot compile it", built.output()).with("loop.c", text));
        }
        Optional<Finding> found;
        try {
            found = verify(built.output(), seed);
        } catch (RuntimeException | AssertionError | StackOverflowError failure) {
            found = Optional.of(Finding.thrown(failure));
        }
        return found.map(each -> each.with("loop.c", text).with("loop.ll", built.output()));
    }

    /** In one case of four, clang vectorizes first, and leaves its remainders to us. */
    private static List<String> flags(long seed) {
        Dice dice = Dice.seeded(~seed);
        Cpu cpu = dice.pick(List.of(Cpu.V60, Cpu.V62, Cpu.V66, Cpu.V68, Cpu.V73));
        List<String> flags = new ArrayList<>(List.of(
                "--target=hexagon-unknown-linux-musl",
                "-m" + cpu,
                "-mhvx",
                dice.pick("-mhvx-length=128b", "-mhvx-length=64b"),
                dice.pick("-O2", "-O2", "-O3", "-Os", "-O1"),
                "-w",
                "-G0",
                "-fno-pic",
                "-ffreestanding",
                "-ffp-contract=off",
                "-fno-discard-value-names"));
        flags.addAll(dice.oneIn(4) ? List.of("-fvectorize") : CodeFlags.leavingLoops(true));
        return flags;
    }

    private Optional<Finding> verify(String ir, long seed) {
        Source input = new Source("loop.ll", ir);
        Source given = new Source("loop.ll", fault.apply(ir));
        Candidate ours = seed % 4 == 3
                ? Candidate.ir(new Source("lowered.ll", Compiler.standard().toLoweredIr(given)))
                : Candidate.object("loop.o", Compiler.standard().toObject(given));
        // Only long counts reach the realigned loops.
        boolean isLong = seed % 3 == 2;
        Verification found = Verifier.standard()
                .withTrials(TRIALS)
                .withSeed(seed)
                .withArgument("n", 0, isLong ? 2600 : 420)
                .withArgument("rows", 0, isLong ? 4 : 9)
                .withArgument("pitch", -3, 450)
                .verify(input, ours);
        return found.outcome() == Outcome.DIFFERENT
                ? Optional.of(Finding.difference(found.report()))
                : found.verdicts().get(0).agreed() == 0
                        ? Optional.of(Finding.clangs("no trial could be run", found.report()))
                        : Optional.empty();
    }
}
