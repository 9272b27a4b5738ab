package hvx.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.cli.io.UserFile;
import hvx.codegen.driver.Strategy;
import hvx.sim.api.Check;
import hvx.sim.api.GuestFault;
import hvx.sim.api.Simulator;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Stack;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What to simulate and how, for {@code hvx run} and {@code hvx profile}. */
final class RunOptions {
    /** How a run treats {@code -f}, and what it shows. */
    record Style(
            boolean callsInProgram,
            boolean showsChanges,
            boolean isSilent,
            Optional<UserFile> json,
            DebugOptions debug) {
        boolean keepsStandardOutputForJson() {
            return json.equals(Optional.of(UserFile.STANDARD));
        }
    }

    @Parameters(paramLabel = "FILE [ARGUMENT | VALUE]", hidden = true)
    private List<String> words = new ArrayList<>();

    @Option(
            names = {"-f", "--function"},
            paramLabel = "NAME",
            description = "The function to call, or to count. Default: main, or the only one.")
    private @Nullable String function;

    @Option(
            names = {"-b", "--buffer"},
            paramLabel = "BUFFER",
            description = "Makes a buffer, written as in a VALUE, without passing it.")
    private List<String> extraBuffers = new ArrayList<>();

    @Option(
            names = {"-s", "--set"},
            paramLabel = "NAME[.TYPE]=FILL",
            description = "Sets a register or a variable first: r0=5, r1=out+4, v0.h=ramp, q0.w=1,0.")
    private List<String> settings = new ArrayList<>();

    @Option(
            names = {"-p", "--print"},
            paramLabel = "NAME[.TYPE]",
            split = ",",
            description = "Prints a buffer, a variable, a register or 'result'. Default: what changed.")
    private List<String> prints = new ArrayList<>();

    @Option(
            names = "--save",
            paramLabel = "NAME=FILE",
            description = "Writes one of those to a file: as bytes, or as a .npy array.")
    private Map<String, UserFile> saves = new LinkedHashMap<>();

    @Option(
            names = {"-x", "--hex"},
            description = "Prints lanes in hexadecimal.")
    private boolean hex;

    @Option(names = "--trace", description = "Prints each packet and what it changed, on standard error.")
    private boolean traces;

    @Option(
            names = "--check",
            arity = "0..1",
            paramLabel = "strict",
            preprocessor = TakesOnlyAnAttachedValue.class,
            description = {
                "Fails on a byte written outside the buffers, and on a touched block that holds no byte of one.",
                "Fails too on an access that does not wait for DMA.",
                "Strict also fails on a byte read outside them, and on a vmem whose address loses low bits."
            })
    private Check check = Check.NONE;

    @Option(
            names = "--vtcm",
            paramLabel = "NAME|ADDRESS:BYTES",
            description = "A buffer, a variable or a range in VTCM. Gathers and scatters fault elsewhere.")
    private List<String> vtcm = new ArrayList<>();

    @Option(names = "--max-packets", paramLabel = "COUNT", description = "Ends a runaway after this many packets.")
    private long maxPackets = Long.MAX_VALUE;

    @Option(names = "--thread-seed", paramLabel = "NUMBER", description = "Chooses how threads take turns. Default: 1.")
    private long threadSeed = 1;

    @Option(names = "--interpret", description = "Does not compile hot code, which changes only the speed.")
    private boolean interprets;

    @Option(
            names = "--env",
            paramLabel = "NAME[=TEXT]",
            description = "Gives a program an environment variable, by default with its value here.")
    private List<String> environment = new ArrayList<>();

    @Mixin
    private final GuestOptions guest = new GuestOptions();

    void setWords(List<String> given) {
        words = given;
    }

    GuestOptions guest() {
        return guest;
    }

    Optional<String> function() {
        return Optional.ofNullable(function);
    }

    /** The file that is named first, or the packets of {@code -e}. */
    GuestCode code() {
        return guest.code(words);
    }

    /** The same as machine code, and C with its variables described. */
    GuestCode codeToDebug() {
        guest.describeVariables();
        return code().compiled(Strategy.VMEMU, guest.target());
    }

    /** Loads and runs the code, and returns its exit status. A fault is printed. */
    int run(GuestCode code, InputStream in, Style style, Consumer<Simulator> prepare) {
        if (maxPackets < 1) {
            throw RunSyntax.error("--max-packets " + maxPackets, "the limit must be at least 1");
        }
        PrintWriter errors = new PrintWriter(System.err, true, UTF_8);
        try (ProgressLine progress = new ProgressLine(errors, System::nanoTime)) {
            OutputStream out = style.isSilent()
                    ? OutputStream.nullOutputStream()
                    : progress.guard(style.keepsStandardOutputForJson() ? System.err : System.out);
            OutputStream err = style.isSilent() ? OutputStream.nullOutputStream() : progress.guard(System.err);
            Simulator simulator = guest.load(code, function(), in, out, err)
                    .check(check)
                    .limitPackets(maxPackets)
                    .seedThreads(threadSeed);
            if (!style.isSilent() && !simulator.missingSymbols().isEmpty()) {
                errors.println(code.name() + ": warning: nothing defines "
                        + String.join(", ", simulator.missingSymbols()) + "; the run fails if it gets there");
            }
            if (interprets) {
                simulator.interpretOnly();
            }
            if (traces && !style.isSilent()) {
                simulator.trace(errors);
            } else if (ProgressLine.hasTerminal()) {
                simulator.onProgress(progress::show);
            }
            try {
                construct(simulator, style, prepare);
                return run(simulator, code, style, progress);
            } catch (GuestFault fault) {
                progress.erase();
                if (fault.exitStatus() != 0) {
                    errors.println(fault.getMessage());
                }
                style.json().ifPresent(file -> file.write(RunJson.of(simulator, fault)));
                return fault.exitStatus();
            }
        }
    }

    /** Before a call, constructors run first of all: they must not undo {@code --set}, nor count in a profile. */
    private void construct(Simulator simulator, Style style, Consumer<Simulator> prepare) {
        try {
            if (shapeOf(simulator, style) == Simulator.Shape.FUNCTIONS) {
                simulator.runConstructors();
            }
        } finally {
            prepare.accept(simulator);
        }
    }

    private Simulator.Shape shapeOf(Simulator simulator, Style style) {
        boolean isCall = function != null && (style.callsInProgram() || simulator.shape() != Simulator.Shape.PROGRAM);
        return isCall ? Simulator.Shape.FUNCTIONS : simulator.shape();
    }

    private int run(Simulator simulator, GuestCode code, Style style, ProgressLine progress) {
        Simulator.Shape shape = shapeOf(simulator, style);
        List<String> operands = guest.operands(words);
        RunValues values = new RunValues(simulator);
        extraBuffers.forEach(values::declare);
        Object[] arguments = shape == Simulator.Shape.PROGRAM
                ? new Object[0]
                : operands.stream().map(values::argument).toArray();
        if (shape == Simulator.Shape.SEQUENCE && arguments.length > 0) {
            throw RunSyntax.error(
                    operands.get(0),
                    "a bare sequence takes no arguments; use --set and --buffer, or name a label with -f");
        }
        settings.forEach(values::set);
        vtcm.forEach(values::placeInVtcm);
        RunReport report = new RunReport(simulator, values, prints, saves, hex);
        String callee = shape == Simulator.Shape.FUNCTIONS ? code.function(simulator, function) : "";
        Consumer<String> printer = heading -> {
            progress.erase();
            report.printStop(heading, style.keepsStandardOutputForJson());
        };
        int status = style.debug()
                .around(simulator, values, printer, () -> start(simulator, shape, callee, arguments, report));
        progress.erase();
        if (!style.isSilent() && (style.showsChanges() || !prints.isEmpty() || !saves.isEmpty())) {
            if (!style.keepsStandardOutputForJson()) {
                report.print();
            }
            report.save();
        }
        if (style.json().isPresent()) {
            style.json().get().write(RunJson.of(simulator, report, status));
        }
        return status;
    }

    private int start(Simulator simulator, Simulator.Shape shape, String callee, Object[] arguments, RunReport report) {
        int status = 0;
        switch (shape) {
            case PROGRAM -> status = simulator.runProgram(words, variables());
            case FUNCTIONS -> report.returned(simulator.call(callee, arguments));
            case SEQUENCE -> report.changed(simulator.runSequence());
        }
        return status;
    }

    private List<String> variables() {
        return environment.stream()
                .map(entry -> entry.contains("=")
                        ? entry
                        : entry + "=" + System.getenv().getOrDefault(entry, ""))
                .toList();
    }

    /** Keeps a plain {@code --check} from swallowing the next word. */
    static final class TakesOnlyAnAttachedValue implements IParameterPreprocessor {
        @Override
        public boolean preprocess(Stack<String> words, CommandSpec command, ArgSpec option, Map<String, Object> info) {
            boolean isPlain = " ".equals(info.get("separator"));
            if (isPlain) {
                option.setValue(Check.BOUNDS);
            }
            return isPlain;
        }
    }

    /** Lets a program's own options, and negative numbers, through as operands. */
    static final class KeepsUnknownOptions implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            command.parser().unmatchedOptionsArePositionalParams(true);
            return command;
        }
    }
}
