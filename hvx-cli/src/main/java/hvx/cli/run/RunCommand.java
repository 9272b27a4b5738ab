package hvx.cli.run;

import hvx.cli.io.UserFile;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code hvx run}: a program, one function, or a bare sequence of packets. */
@Command(
        name = "run",
        description =
                "Simulates a static Linux program, one function of an object, a library, C, IR or assembly, or a bare sequence of packets.",
        customSynopsis = {
            "hvx run [OPTIONS] PROGRAM [ARGUMENT...]",
            "       hvx run [OPTIONS] FILE [-f FUNCTION] [VALUE...]",
            "       hvx run [OPTIONS] -e PACKETS [--set REGISTER=FILL]..."
        },
        sortOptions = false,
        modelTransformer = RunOptions.KeepsUnknownOptions.class,
        footer = {
            "",
            "A VALUE is one argument of the function:",
            "  42  -1  0x80  42L  1.5f  1.5d    int, long long, float, double",
            "  NAME[.TYPE][:COUNT][+SKEW][=FILL] a new buffer of COUNT lanes, SKEW bytes",
            "                                   after an aligned address",
            "  NAME  NAME+16                    an address in a buffer or a variable",
            "  vector[.TYPE]=FILL  pair...      a vector or a pair, in registers",
            "  vector.TYPE:COUNT=FILL  1.5h     any other vector of C, and _Float16",
            "  copy:NAME                        a buffer as a structure, by value",
            "TYPE is b ub h uh w uw d ud hf bf sf df qf16 or qf32 (default ub).",
            "FILL is 1,2,3 (repeated), ramp[:START[:STEP]], random[:SEED[:MIN:MAX]] or @FILE.",
            "A .npy file gives its own type and count, and --save writes one.",
            "",
            "Examples:",
            "  hvx run hello.elf --its-own-option",
            "  hvx run add.o out.h:200+2 a.h:200+6=ramp b.h:200=random 200 --check",
            "  hvx run -e 'v2 = valign(v1,v0,r0)' -s v1:0=ramp -s r0=3",
            "",
            "Exit status: the program's own; 139 for a memory fault or a failed check; 132",
            "for an illegal packet; 134 for an abort; 2 for bad input or at a limit."
        })
public final class RunCommand implements Callable<Integer> {
    @Mixin
    private final RunOptions options = new RunOptions();

    @Option(
            names = "--json",
            arity = "0..1",
            fallbackValue = "-",
            paramLabel = "FILE",
            description =
                    "Also writes the results, or the fault, as JSON. Default: standard output, in place of the text.")
    private @Nullable UserFile json;

    @Mixin
    private final DebugOptions debug = new DebugOptions();

    /** The command with no option, as a program is mostly run. Starting the parser of options would take a third of a short run. */
    public static Optional<RunCommand> ifPlain(List<String> words) {
        RunCommand plain = new RunCommand();
        plain.options.setWords(words);
        return words.isEmpty() || words.stream().anyMatch(word -> word.startsWith("-"))
                ? Optional.empty()
                : Optional.of(plain);
    }

    @Override
    public Integer call() {
        RunOptions.Style style = new RunOptions.Style(true, true, false, Optional.ofNullable(json), debug);
        return options.run(
                debug.isWanted() ? options.codeToDebug() : options.code(), System.in, style, simulator -> {});
    }
}
