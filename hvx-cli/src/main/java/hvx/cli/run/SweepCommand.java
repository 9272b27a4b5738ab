package hvx.cli.run;

import hvx.cli.io.UserFile;
import hvx.cli.sweep.AccessPattern;
import hvx.cli.sweep.Plot;
import hvx.cli.sweep.Point;
import hvx.cli.sweep.Sweep;
import hvx.codegen.driver.Strategy;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Target;
import hvx.core.api.TimingModel;
import hvx.sim.api.GuestFault;
import hvx.sim.api.Simulator;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hvx sweep}. */
@Command(
        name = "sweep",
        description = "Models the cycles of a function over sizes and misalignments, to show whether realigning pays.",
        customSynopsis = {"hvx sweep [OPTIONS] --pattern NAME", "       hvx sweep [OPTIONS] FILE [-f FUNCTION] VALUE..."
        },
        sortOptions = false,
        modelTransformer = RunOptions.KeepsUnknownOptions.class,
        footer = {
            "",
            "A VALUE is as for 'hvx run', with {n} for the size and {m} for the misalignment,",
            "or a formula such as {2*n+4} or {3*m%%128}. IR is compiled under each strategy.",
            "",
            "Examples:",
            "  hvx sweep --pattern stencil --format svg -o stencil.svg",
            "  hvx sweep add.ll 'out:{n}+{m}' 'a:{n}+{3*m}' 'b:{n}' '{n}' --object llc.o"
        })
public final class SweepCommand implements Callable<Integer> {
    private enum Format {
        TABLE,
        CSV,
        SVG
    }

    private record Outcome(long cycles, List<ByteBuffer> buffers) {}

    @Parameters(paramLabel = "FILE VALUE", hidden = true)
    private List<String> words = new ArrayList<>();

    @Option(names = "--pattern", paramLabel = "NAME", description = "A built-in loop: ${COMPLETION-CANDIDATES}.")
    private @Nullable AccessPattern pattern;

    @Option(
            names = {"-f", "--function"},
            paramLabel = "NAME",
            description = "The function to call. Default: the only one.")
    private @Nullable String function;

    @Option(
            names = "--sizes",
            paramLabel = "LIST",
            description = "Such as 100,200 or 128..1024:128. A range without a step doubles. Default: 128..16384.")
    private String sizes = "128..16384";

    @Option(names = "--misalignments", paramLabel = "LIST", description = "Such as 0..127. Default: 0,1,20.")
    private String misalignments = "0,1,20";

    @Option(
            names = "--strategies",
            paramLabel = "NAME",
            split = ",",
            description = "For IR, some of ${COMPLETION-CANDIDATES}. The first is the baseline. Default: all.")
    private List<Strategy> strategies = List.of(Strategy.values());

    @Option(names = "--object", paramLabel = "FILE", description = "Another build of the function, as .o or .s.")
    private List<String> objects = new ArrayList<>();

    @Option(names = "--format", paramLabel = "NAME", description = "table (default), csv, or svg for a plot.")
    private Format format = Format.TABLE;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Default: standard output.")
    private UserFile output = UserFile.STANDARD;

    @Option(names = "--max-packets", paramLabel = "COUNT", description = "Ends a runaway call. Default: a billion.")
    private long maxPackets = 1_000_000_000;

    @Mixin
    private final ModelOptions timing = new ModelOptions();

    @Mixin
    private final GuestOptions guest = new GuestOptions();

    @Override
    public Integer call() {
        if (pattern == null ? words.isEmpty() : !words.isEmpty()) {
            throw new InputException(
                    Location.of("hvx sweep"), "give either --pattern, or a file and its values; see hvx sweep --help");
        }
        List<Point> points = points();
        TimingModel model = timing.model();
        GuestCode code = pattern == null ? guest.code(words) : code(pattern);
        Map<String, GuestCode> builds = builds(code);
        guest.shareVectorLength(List.copyOf(builds.values()));
        List<String> values = pattern == null ? guest.operands(words) : AccessPattern.VALUES;
        List<Sweep.Row> rows = new ArrayList<>();
        for (Point point : points) {
            try {
                rows.add(row(
                        point,
                        builds,
                        values.stream()
                                .map(value -> RunSyntax.about(value, () -> point.fill(value)))
                                .toList(),
                        model));
            } catch (GuestFault fault) {
                System.err.println(fault.getMessage() + "\n  at size " + point.size() + " and misalignment "
                        + point.misalignment());
                return Math.max(1, fault.exitStatus());
            }
        }
        Sweep sweep = new Sweep(
                pattern == null ? code.name() : pattern.toString(), model.name(), List.copyOf(builds.keySet()), rows);
        output.write(
                switch (format) {
                    case TABLE -> sweep.table();
                    case CSV -> sweep.csv();
                    case SVG -> Plot.of(sweep);
                });
        return 0;
    }

    private List<Point> points() {
        List<Integer> lengths = RunSyntax.about(sizes, () -> Point.numbers(sizes, true));
        List<Integer> offsets = RunSyntax.about(misalignments, () -> Point.numbers(misalignments, false));
        if (lengths.size() * offsets.size() > Point.MAX_POINTS) {
            throw RunSyntax.error(sizes, "a sweep has " + Point.MAX_POINTS + " cases at most");
        }
        return lengths.stream()
                .flatMap(size -> offsets.stream().map(offset -> new Point(size, offset)))
                .toList();
    }

    private GuestCode code(AccessPattern builtIn) {
        return GuestCode.of(builtIn.ir(guest.target().applyTo(Target.DEFAULT).vectorBytes()));
    }

    private Map<String, GuestCode> builds(GuestCode code) {
        Map<String, GuestCode> builds = new LinkedHashMap<>();
        if (code.isIr()) {
            strategies.forEach(strategy -> builds.put(strategy.toString(), code.compiled(strategy, guest.target())));
        } else {
            builds.put(code.name(), code);
        }
        objects.forEach(file -> builds.put(file, guest.read(file).compiled(Strategy.COMPILE, guest.target())));
        return builds;
    }

    private Sweep.Row row(Point point, Map<String, GuestCode> builds, List<String> values, TimingModel model) {
        List<Outcome> outcomes = new ArrayList<>();
        List<String> differing = new ArrayList<>();
        builds.forEach((name, code) -> {
            Outcome outcome = measure(code, values, model);
            outcomes.add(outcome);
            if (!outcome.buffers().equals(outcomes.get(0).buffers())) {
                differing.add(name);
            }
        });
        return new Sweep.Row(point, outcomes.stream().map(Outcome::cycles).toList(), differing);
    }

    private Outcome measure(GuestCode code, List<String> values, TimingModel model) {
        Simulator simulator = guest.load(
                        code,
                        Optional.ofNullable(function),
                        InputStream.nullInputStream(),
                        OutputStream.nullOutputStream(),
                        OutputStream.nullOutputStream())
                .limitPackets(Math.max(1, maxPackets))
                .runConstructors()
                .startProfile(model);
        RunValues named = new RunValues(simulator);
        simulator.call(
                code.function(simulator, function),
                values.stream().map(named::argument).toArray());
        return new Outcome(
                simulator.profile().total().cycles(),
                named.buffers().stream()
                        .map(each -> ByteBuffer.wrap(each.buffer().bytes()))
                        .toList());
    }
}
