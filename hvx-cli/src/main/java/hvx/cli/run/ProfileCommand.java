package hvx.cli.run;

import hvx.cli.io.UserFile;
import hvx.cli.report.ProfileJson;
import hvx.cli.report.ProfilePage;
import hvx.cli.report.ProfileText;
import hvx.cli.report.Report;
import hvx.cli.run.RunOptions.Style;
import hvx.codegen.driver.Strategy;
import hvx.core.api.TimingModel;
import hvx.sim.api.Simulator;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code hvx profile}. */
@Command(
        name = "profile",
        description = "Runs code as 'hvx run' does, and reports its modelled cycles, stalls and access patterns.",
        customSynopsis = {
            "hvx profile [OPTIONS] PROGRAM [-f FUNCTION] [ARGUMENT...]",
            "       hvx profile [OPTIONS] FILE [-f FUNCTION] [VALUE...]",
            "       hvx profile [OPTIONS] -e PACKETS"
        },
        sortOptions = false,
        modelTransformer = RunOptions.KeepsUnknownOptions.class,
        footer = {
            "",
            "A program runs whole, and -f counts only that function and what it calls.",
            "IR is compiled with its accesses as written, and compared with 'hvx compile'.",
            "See 'hvx run --help' for VALUE and the exit status.",
            "",
            "Examples:",
            "  hvx profile add.ll out:8192+20 a:8192+45 b:8192+98 8192 --html add.html",
            "  hvx profile test.elf -f kernel --json kernel.json"
        })
public final class ProfileCommand implements Callable<Integer> {
    private record Run(Simulator simulator, int status) {}

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Where the text goes. Default: standard output or, for a program, standard error.")
    private @Nullable UserFile output;

    @Option(names = "--json", paramLabel = "FILE", description = "Also writes every figure as JSON.")
    private @Nullable UserFile json;

    @Option(names = "--html", paramLabel = "FILE", description = "Also writes one page that works offline.")
    private @Nullable UserFile html;

    @Option(names = "--top", paramLabel = "COUNT", description = "The most rows of each table of text. Default: 12.")
    private int top = 12;

    @Option(
            names = "--compare",
            paramLabel = "FILE",
            description = "Runs another build in the same way, and shows both.")
    private @Nullable String other;

    @Option(
            names = "--clock",
            paramLabel = "FREQUENCY",
            description = "Also gives the time at this clock, such as 1.478GHz or 800MHz.")
    private @Nullable String clock;

    @Option(names = "--call", description = "Calls the function of -f, although the file is a program.")
    private boolean calls;

    @Mixin
    private final ModelOptions timing = new ModelOptions();

    @Mixin
    private final RunOptions options = new RunOptions();

    @Override
    public Integer call() {
        if (top < 1) {
            throw RunSyntax.error("--top " + top, "the count must be at least 1");
        }
        TimingModel model = timing.model();
        OptionalDouble hertz = clock == null ? OptionalDouble.empty() : OptionalDouble.of(RunSyntax.hertz(clock));
        GuestCode code = options.code();
        Optional<GuestCode> second = other != null
                ? Optional.of(options.guest().read(other))
                : Optional.of(code).filter(GuestCode::isIr);
        Optional<GuestCode> after = second.map(
                build -> build.compiled(Strategy.COMPILE, options.guest().target()));
        GuestCode before = code.compiled(Strategy.VMEMU, options.guest().target());
        after.ifPresent(build -> options.guest().shareVectorLength(List.of(before, build)));
        RecordedInput input = new RecordedInput(System.in);
        Run first = run(before, after.isPresent() ? input : System.in, false, model);
        List<Report.Build> builds = new ArrayList<>();
        builds.add(new Report.Build(
                code.name() + (code.isIr() ? " as written" : ""),
                first.simulator().profile(),
                first.status()));
        if (after.isPresent()) {
            Run again = run(after.get(), input.again(), true, model);
            String name = other == null ? "hvx compile" : second.get().isIr() ? "hvx compile " + other : other;
            builds.add(new Report.Build(name, again.simulator().profile(), again.status()));
        }
        deliver(new Report(builds, hertz), first.simulator().shape() == Simulator.Shape.PROGRAM && !calls);
        return first.status();
    }

    private Run run(GuestCode code, InputStream in, boolean isSilent, TimingModel model) {
        List<Simulator> loaded = new ArrayList<>();
        int status = options.run(
                code,
                in,
                new Style(calls, false, isSilent, Optional.empty(), new DebugOptions()),
                simulator -> loaded.add(options.function()
                        .map(function -> simulator.startProfile(model, function))
                        .orElseGet(() -> simulator.startProfile(model))));
        return new Run(loaded.get(0), status);
    }

    /** The text stays out of the way of a program's output, and of a file that goes to standard output. */
    private void deliver(Report report, boolean isProgram) {
        String text = new ProfileText(report, top).text();
        if (output != null) {
            output.write(text);
        } else if (isProgram || Stream.of(json, html).anyMatch(UserFile.STANDARD::equals)) {
            System.err.print(text);
        } else {
            UserFile.STANDARD.write(text);
        }
        if (json != null) {
            json.write(ProfileJson.of(report));
        }
        if (html != null) {
            html.write(ProfilePage.of(report));
        }
    }
}
