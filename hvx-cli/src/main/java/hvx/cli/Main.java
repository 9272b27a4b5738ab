package hvx.cli;

import static java.util.Objects.requireNonNullElse;

import hvx.cli.compile.AlignCommand;
import hvx.cli.compile.AnalyzeCommand;
import hvx.cli.compile.AsmCommand;
import hvx.cli.compile.CcCommand;
import hvx.cli.compile.CompileCommand;
import hvx.cli.compile.DisasmCommand;
import hvx.cli.compile.LowerCommand;
import hvx.cli.io.UserFile;
import hvx.cli.run.ProfileCommand;
import hvx.cli.run.RunCommand;
import hvx.cli.run.SweepCommand;
import hvx.cli.verify.ProveCommand;
import hvx.cli.verify.VerifyCommand;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.elf.Producer;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.ScopeType;

/** The {@code hvx} command: its subcommands, and how a failure becomes a message and an exit status. */
@Command(
        name = "hvx",
        description = "Aligns, checks and simulates Hexagon HVX code.",
        version = Producer.NAME,
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT)
public final class Main {
    static final int BAD_INPUT = 2;
    static final int INTERNAL_ERROR = 70;

    private static final List<Class<?>> SUBCOMMANDS = List.of(
            RunCommand.class,
            AnalyzeCommand.class,
            AlignCommand.class,
            LowerCommand.class,
            CompileCommand.class,
            ProfileCommand.class,
            SweepCommand.class,
            AsmCommand.class,
            DisasmCommand.class,
            VerifyCommand.class,
            ProveCommand.class,
            CcCommand.class,
            CompletionCommand.class,
            CommandLine.HelpCommand.class);

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run(arguments));
    }

    static int run(String... arguments) {
        String name = arguments.length == 0 ? "" : arguments[0];
        List<String> words = Stream.of(arguments).skip(1).toList();
        Optional<Integer> status =
                switch (name) {
                    case "cc" -> CcCommand.ifPlain(words).map(plain -> guarded("hvx cc", plain::call));
                    case "run" -> RunCommand.ifPlain(words).map(plain -> guarded(words.get(0), plain::call));
                    default -> Optional.empty();
                };
        return status.orElseGet(() -> parseAndRun(arguments));
    }

    private static int parseAndRun(String... arguments) {
        CommandLine command = new CommandLine(new Main());
        for (Class<?> subcommand : subcommandsFor(arguments)) {
            // Every word from the compiler's name on is the compiler's.
            command.addSubcommand(new CommandLine(subcommand).setStopAtPositional(subcommand == CcCommand.class));
        }
        return command.registerConverter(UserFile.class, UserFile::new)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionStrategy(Main::execute)
                .execute(arguments);
    }

    /** Reading the options of every subcommand takes longer than a small run does. */
    private static List<Class<?>> subcommandsFor(String... arguments) {
        for (Class<?> subcommand : SUBCOMMANDS) {
            if (arguments.length > 0
                    && subcommand != CommandLine.HelpCommand.class
                    && subcommand != CompletionCommand.class
                    && subcommand.getAnnotation(Command.class).name().equals(arguments[0])) {
                return List.of(subcommand);
            }
        }
        return SUBCOMMANDS;
    }

    private static int execute(ParseResult parsed) {
        ParseResult command = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
        String input = command.hasMatchedPositional(0)
                ? command.matchedPositional(0).originalStringValues().get(0)
                : "hvx";
        return guarded(input, () -> {
            NamedFiles.of(command).refuseLosses();
            return new RunLast().execute(parsed);
        });
    }

    private static int guarded(String input, IntSupplier work) {
        try {
            return work.getAsInt();
        } catch (ParameterException misuse) {
            throw misuse;
        } catch (ExecutionException wrapper) {
            return report(requireNonNullElse(wrapper.getCause(), wrapper));
        } catch (RuntimeException failure) {
            return report(failure);
        } catch (OutOfMemoryError full) {
            // No reader can test this limit ahead. What filled the heap is garbage by now.
            String what = "the work needs more than the heap limit of "
                    + (Runtime.getRuntime().maxMemory() >> 20) + " MiB; raise it, as with HVX_JAVA_OPTS=-Xmx8g";
            return report(new InputException(Location.of(input), what));
        }
    }

    private static int report(Throwable failure) {
        if (failure instanceof InputException) {
            System.err.println(failure.getMessage());
            return BAD_INPUT;
        } else if (failure instanceof InvalidPathException path) {
            System.err.println(path.getInput()
                    + ": error: this name is not valid here; set a UTF-8 locale, as with LC_ALL=C.UTF-8");
            return BAD_INPUT;
        }
        System.err.println("hvx: internal error: " + failure);
        if (System.getenv("HVX_DEBUG") != null) {
            failure.printStackTrace(System.err);
        }
        return INTERNAL_ERROR;
    }
}
