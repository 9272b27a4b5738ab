package hvx.cli.run;

import hvx.cli.io.UserFile;
import hvx.cli.option.SourceOptions;
import hvx.cli.option.TargetOptions;
import hvx.codegen.driver.Strategy;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.asm.Preprocessor;
import hvx.sim.api.Setup;
import hvx.sim.api.Simulator;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that choose the code to simulate and what it may reach. */
final class GuestOptions {
    private static final String INLINE = "<-e>";

    private enum Varargs {
        REGISTERS,
        STACK
    }

    @Option(
            names = {"-e", "--eval"},
            paramLabel = "PACKETS",
            description = "Assembly to run in place of a file. Each -e is a line.")
    private List<String> lines = new ArrayList<>();

    @Option(
            names = "--link",
            paramLabel = "FILE",
            description = "Another object, library, or file of C, IR or assembly.")
    private List<String> linked = new ArrayList<>();

    @Mixin
    private final SourceOptions sources = new SourceOptions();

    @Option(
            names = "--allow-read",
            paramLabel = "FOLDER",
            description = "Lets the guest read the files under a folder.")
    private List<Path> readable = new ArrayList<>();

    @Option(names = "--allow-write", paramLabel = "FOLDER", description = "Lets it write, create and remove them too.")
    private List<Path> writable = new ArrayList<>();

    @Option(
            names = "--varargs",
            paramLabel = "WHERE",
            description =
                    "Where an object passes printf's arguments: registers (Linux) or stack (bare metal). Default: as its code shows.")
    private @Nullable Varargs varargs;

    @Mixin
    private final TargetOptions target = new TargetOptions();

    private OptionalInt sharedLength = OptionalInt.empty();

    GuestOptions() {
        sources.describeSource(false);
    }

    void describeVariables() {
        sources.describeSource(true);
    }

    TargetOverride target() {
        TargetOverride stated = target.override();
        return stated.vectorBytes().isPresent() ? stated : new TargetOverride(stated.cpu(), sharedLength);
    }

    /** Builds that are compared have one vector length, so the record in one serves for another that has none. */
    void shareVectorLength(List<GuestCode> builds) {
        int[] lengths = builds.stream()
                .flatMapToInt(build -> build.recordedVectorBytes().stream())
                .distinct()
                .toArray();
        if (lengths.length == 1) {
            sharedLength = OptionalInt.of(lengths[0]);
        }
    }

    /** The file that the words start with, or else the packets of {@code -e}. */
    GuestCode code(List<String> words) {
        if (!lines.isEmpty()) {
            return GuestCode.of(new Source(INLINE, String.join("\n", lines)));
        } else if (words.isEmpty()) {
            throw new InputException(Location.of("hvx"), "name a file, or give packets with -e; see --help");
        } else if (words.get(0).matches("-.+")) {
            throw RunSyntax.error(words.get(0), "no such option; see --help");
        }
        return read(words.get(0));
    }

    /** The command's words without the file. */
    List<String> operands(List<String> words) {
        return lines.isEmpty() ? words.subList(1, words.size()) : words;
    }

    /** IR is interpreted, unless it is to be linked or calls what only machine code is supplied with, such as threads. */
    Simulator load(GuestCode code, Optional<String> function, InputStream in, OutputStream out, OutputStream err) {
        Supplier<Setup> setup = () -> {
            Setup started = new Setup().streams(in, out, err);
            function.ifPresent(started::require);
            return started;
        };
        if (!linked.isEmpty() || !code.isIr()) {
            return load(code.compiled(Strategy.VMEMU, target()), setup.get());
        }
        Simulator interpreted = load(code, setup.get());
        if (interpreted.missingSymbols().isEmpty()) {
            return interpreted;
        }
        try {
            GuestCode object = code.compiled(Strategy.VMEMU, target());
            Simulator compiled = load(object, setup.get());
            boolean gains = interpreted.missingSymbols().stream()
                    .anyMatch(name ->
                            object.names(name) && !compiled.missingSymbols().contains(name));
            return gains ? compiled : interpreted;
        } catch (InputException cannotCompile) {
            return interpreted;
        }
    }

    private Simulator load(GuestCode code, Setup setup) {
        setup.target(target()).preprocessorOptions(sources.preprocessorArguments());
        if (varargs != null) {
            setup.varargsOnStack(varargs == Varargs.STACK);
        }
        readable.forEach(setup::allowReading);
        writable.forEach(setup::allowWriting);
        code.addTo(setup);
        linked.forEach(file -> read(file).compiled(code.strategy(), target()).addTo(setup));
        return setup.load();
    }

    /** Reads a file. C and bitcode become IR. */
    GuestCode read(String argument) {
        if (Preprocessor.isNeededFor(argument)) {
            return new GuestCode.Unprocessed(argument);
        }
        UserFile file = new UserFile(argument);
        byte[] contents = file.bytes();
        return SourceOptions.needsClang(file, contents)
                ? GuestCode.of(sources.ir(file, contents, target.override()))
                : new GuestCode.Contents(file.name(), contents);
    }
}
