package hvx.cli;

import hvx.cli.io.UserFile;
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

    @Option(names = "--link", paramLabel = "FILE", description = "Another object or assembly file to link with.")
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
                    "Where an object passes printf's arguments: registers (Linux, the default) or stack (bare metal).")
    private Varargs varargs = Varargs.REGISTERS;

    @Mixin
    private final TargetOptions target = new TargetOptions();

    TargetOverride target() {
        return target.override();
    }

    /** The file that the words start with, or else the packets of {@code -e}. */
    Code code(List<String> words) {
        if (!lines.isEmpty()) {
            return Code.of(new Source(INLINE, String.join("\n", lines)));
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

    Simulator load(Code code, InputStream in, OutputStream out, OutputStream err) {
        Setup setup = new Setup()
                .target(target.override())
                .streams(in, out, err)
                .varargsOnStack(varargs == Varargs.STACK)
                .preprocessorOptions(sources.preprocessorArguments());
        readable.forEach(setup::allowReading);
        writable.forEach(setup::allowWriting);
        code.addTo(setup);
        linked.forEach(file -> read(file).addTo(setup));
        return setup.load();
    }

    /** Reads a file. C and bitcode become IR. */
    Code read(String argument) {
        if (Preprocessor.isNeededFor(argument)) {
            return new Code.Unprocessed(argument);
        }
        UserFile file = new UserFile(argument);
        byte[] contents = file.bytes();
        return SourceOptions.needsClang(file, contents)
                ? Code.of(sources.ir(file, contents, target.override()))
                : new Code.Contents(file.name(), contents);
    }
}
