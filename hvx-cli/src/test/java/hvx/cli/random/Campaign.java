package hvx.cli.random;

import hvx.cli.random.Finding.Blame;
import hvx.testkit.OutsideTool;
import hvx.testkit.random.Dice;
import hvx.testkit.random.Reducer;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Compares a range of seeds on all cores. It reduces the first failures of each kind, and saves every one. */
final class Campaign<P> {
    /** Each program is counted once. */
    record Summary(long agreed, long failed, long skipped) {
        @Override
        public String toString() {
            return "%d programs: %d agree, %d fail, %d skipped for faults of clang's"
                    .formatted(agreed + failed + skipped, agreed, failed, skipped);
        }
    }

    private static final int REDUCED_OF_EACH_KIND = 2;
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final Comparison<P> comparison;
    private final Path findings;
    private final int mostTries;
    private final Consumer<String> log;
    private final Map<String, Integer> kinds = new ConcurrentHashMap<>();
    private final AtomicLong agreed = new AtomicLong();
    private final AtomicLong failed = new AtomicLong();
    private final AtomicLong skipped = new AtomicLong();
    private final Timer timer = new Timer(true);
    private boolean reducesClangs;

    /**
     * @param findings gets a folder for each seed that does not agree
     * @param mostTries how many programs one reduction may build
     */
    Campaign(Comparison<P> comparison, Path findings, int mostTries, Consumer<String> log) {
        this.comparison = comparison;
        this.findings = findings;
        this.mostTries = mostTries;
        this.log = log;
    }

    /** For a test, whose findings outlast it. */
    Campaign(Comparison<P> comparison, String name) {
        this(comparison, Path.of("target", "random", name).toAbsolutePath(), 300, System.out::println);
    }

    /** Takes {@code ir}, {@code c} or {@code loops}, a count, a first seed and a folder for findings. */
    public static void main(String[] arguments) {
        OutsideTool clang = new OutsideTool(Path.of("clang-22"));
        Comparison<?> comparison =
                switch (arguments[0]) {
                    case "c" -> new CComparison(clang, UnaryOperator.identity());
                    case "loops" -> new LoopComparison(clang, UnaryOperator.identity());
                    default -> new IrComparison(Optional.of(clang), UnaryOperator.identity());
                };
        long first = Long.parseLong(arguments[2]);
        int mostTries = Integer.getInteger("hvx.reducerTries", 1000);
        Campaign<?> campaign = new Campaign<>(comparison, Path.of(arguments[3]), mostTries, System.out::println);
        Summary summary = campaign.run(first, Long.parseLong(arguments[1]));
        System.out.printf("%s from seed %d, %s%n", arguments[0], first, summary);
        System.exit(summary.failed() == 0 && summary.agreed() > 0 ? 0 : 1);
    }

    /** What clang gets wrong is reduced only if the seed is run alone. */
    Summary run(long first, long count) {
        reducesClangs = count == 1;
        List.of(agreed, failed, skipped).forEach(counter -> counter.set(0));
        int size = comparison.batchSize();
        AtomicLong next = new AtomicLong(first - first % size);
        Consumer<Path> worker = folder -> {
            for (long start = next.getAndAdd(size); start < first + count; start = next.getAndAdd(size)) {
                LongStream seeds = LongStream.range(Math.max(first, start), Math.min(first + count, start + size));
                checkAndWatch(seeds.boxed().toList(), folder);
            }
        };
        IntStream.range(0, Runtime.getRuntime().availableProcessors())
                .parallel()
                .forEach(core -> inScratch(worker));
        return new Summary(agreed.get(), failed.get(), skipped.get());
    }

    /** Names the seeds that take long, since a compiler that never ends would otherwise only be silence. */
    private void checkAndWatch(List<Long> seeds, Path folder) {
        TimerTask notice = new TimerTask() {
            @Override
            public void run() {
                log.accept("still busy with the seeds " + seeds);
            }
        };
        timer.schedule(notice, PATIENCE.toMillis());
        check(seeds, folder);
        notice.cancel();
    }

    /** Halves a batch that does not agree. Returns whether it agreed. */
    private boolean check(List<Long> seeds, Path folder) {
        long seed = seeds.get(0);
        List<P> programs = seeds.stream()
                .map(each -> comparison.generate(Dice.seeded(each), each))
                .toList();
        Optional<Finding> found = comparison.compare(programs, seed, folder);
        if (found.isEmpty()) {
            agreed.addAndGet(seeds.size());
        } else if (seeds.size() == 1) {
            report(seed, reduced(found.get(), seed, folder));
        } else {
            int half = seeds.size() / 2;
            boolean firstAgrees = check(seeds.subList(0, half), folder);
            if (check(seeds.subList(half, seeds.size()), folder) && firstAgrees) {
                // It shows only when they are built together, and counts against the first.
                agreed.decrementAndGet();
                report(seed, found.get());
            }
        }
        return found.isEmpty();
    }

    private Finding reduced(Finding found, long seed, Path folder) {
        if ((found.blame() == Blame.CLANGS && !reducesClangs)
                || kinds.merge(found.kind(), 1, Integer::sum) > REDUCED_OF_EACH_KIND) {
            return found;
        }
        log.accept("seed %d: reducing".formatted(seed));
        List<Finding> smaller = new ArrayList<>(List.of(found));
        Predicate<P> failsAlike = program -> {
            Optional<Finding> again =
                    comparison.compare(List.of(program), seed, folder).filter(found::isLike);
            again.ifPresent(smaller::add);
            return again.isPresent();
        };
        Reducer.reduce(dice -> comparison.generate(dice, seed), seed, failsAlike, mostTries);
        return smaller.get(smaller.size() - 1);
    }

    private void report(long seed, Finding found) {
        boolean isOurs = found.blame() == Blame.OURS;
        (isOurs ? failed : skipped).incrementAndGet();
        Path folder = findings.resolve(Long.toString(seed));
        found.with("finding.txt", found.kind() + "\n" + found.detail() + "\n")
                .files()
                .forEach((name, text) -> write(folder.resolve(name), text));
        log.accept("seed %d %s: %s; see %s".formatted(seed, isOurs ? "FAILS" : "is skipped", found.kind(), folder));
    }

    static Path write(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void inScratch(Consumer<Path> action) {
        try {
            File folder = Files.createTempDirectory("hvx-random").toFile();
            try {
                action.accept(folder.toPath());
            } finally {
                List.of(folder.listFiles()).forEach(File::delete);
                folder.delete();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
