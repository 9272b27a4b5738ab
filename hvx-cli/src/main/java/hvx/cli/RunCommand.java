package hvx.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.sim.api.Check;
import hvx.sim.api.GuestFault;
import hvx.sim.api.Simulator;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code hvx run}: a program, one function, or a bare sequence of packets. */
@Command(
        name = "run",
        description =
                "Simulates a static Linux program, one function of a .o, .s, .S or .ll file, or a bare sequence of packets.",
        customSynopsis = {
            "hvx run [OPTIONS] PROGRAM [ARGUMENT...]",
            "       hvx run [OPTIONS] FILE [-f FUNCTION] [VALUE...]",
            "       hvx run [OPTIONS] -e PACKETS [--set REGISTER=FILL]..."
        },
        sortOptions = false,
        modelTransformer = RunCommand.KeepsUnknownOptions.class,
        footer = {
            "",
            "A VALUE is one argument of the function:",
            "  42  -1  0x80  42L  1.5f  1.5d    int, long long, float, double",
            "  NAME[.TYPE][:COUNT][+SKEW][=FILL] a new buffer of COUNT lanes, SKEW bytes",
            "                                   after an aligned address",
            "  NAME  NAME+16                    an address in a buffer or a variable",
            "  vector[.TYPE]=FILL  pair...      a vector or a pair, in registers",
            "  copy:NAME                        a buffer as a structure, by value",
            "TYPE is b ub h uh w uw d ud hf bf sf df qf16 or qf32 (default ub).",
            "FILL is 1,2,3 (repeated), ramp[:START[:STEP]], random[:SEED[:MIN:MAX]] or @FILE.",
            "",
            "Examples:",
            "  hvx run hello.elf --its-own-option",
            "  hvx run add.o out.h:200+2 a.h:200+6=ramp b.h:200=random 200 --check",
            "  hvx run -e 'v2 = valign(v1,v0,r0)' -s v1:0=ramp -s r0=3",
            "",
            "Exit status: the program's own; 139 for a memory fault or a failed check; 132",
            "for an illegal packet; 134 for an abort; 124 at --max-packets; 2 for bad input."
        })
final class RunCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE [ARGUMENT | VALUE]", hidden = true)
    private List<String> words = new ArrayList<>();

    @Option(
            names = {"-f", "--function"},
            paramLabel = "NAME",
            description = "The function to call. Default: main, or the only one.")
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

    @Option(names = "--save", paramLabel = "NAME=FILE", description = "Writes the bytes of one of those to a file.")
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
                "Strict also fails on a byte read outside them, and on a vmem whose address loses low bits."
            })
    private Check check = Check.NONE;

    @Option(names = "--max-packets", paramLabel = "COUNT", description = "Ends a runaway after this many packets.")
    private long maxPackets = Long.MAX_VALUE;

    @Option(
            names = "--env",
            paramLabel = "NAME[=TEXT]",
            description = "Gives a program an environment variable, by default with its value here.")
    private List<String> environment = new ArrayList<>();

    @Mixin
    private final GuestOptions guest = new GuestOptions();

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public Integer call() {
        if (maxPackets < 1) {
            throw RunSyntax.error("--max-packets " + maxPackets, "the limit must be at least 1");
        }
        PrintWriter errors = requireNonNull(spec).commandLine().getErr();
        try (ProgressLine progress = new ProgressLine(errors, System::nanoTime)) {
            Simulator simulator = guest.load(words, progress.guard(System.out), progress.guard(System.err))
                    .check(check)
                    .limitPackets(maxPackets);
            if (traces) {
                simulator.trace(new PrintWriter(System.err, true, UTF_8));
            } else if (ProgressLine.hasTerminal()) {
                simulator.onProgress(progress::show);
            }
            return run(simulator, progress);
        } catch (GuestFault fault) {
            if (fault.exitStatus() != 0) {
                errors.println(fault.getMessage());
            }
            return fault.exitStatus();
        }
    }

    private int run(Simulator simulator, ProgressLine progress) {
        Simulator.Shape shape = function == null ? simulator.shape() : Simulator.Shape.FUNCTIONS;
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
        RunReport report = new RunReport(simulator, values, prints, saves, hex);
        int status = 0;
        switch (shape) {
            case PROGRAM -> status = simulator.runProgram(words, variables());
            case FUNCTIONS -> report.returned(simulator.call(chosenFunction(simulator), arguments));
            case SEQUENCE -> report.changed(simulator.runSequence());
        }
        progress.erase();
        report.deliver();
        return status;
    }

    private String chosenFunction(Simulator simulator) {
        List<String> functions = simulator.functions();
        if (function == null && functions.size() > 1) {
            throw new InputException(
                    Location.of(guest.name(words)), "choose a function with -f: " + String.join(", ", functions));
        }
        return function != null ? function : functions.get(0);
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
