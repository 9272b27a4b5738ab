package hvx.cli.option;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import hvx.cli.cc.CodeFlags;
import hvx.cli.cc.DmaBuiltins;
import hvx.cli.io.UserFile;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.host.Programs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Stack;
import java.util.regex.Pattern;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** Gets IR as text from a file of IR, bitcode, C or C++, the last three through the user's clang. */
public final class SourceOptions {
    private static final String VARIABLE = "HVX_CLANG";
    private static final List<String> CLANGS =
            List.of("clang-22", "clang-21", "clang-20", "clang-19", "hexagon-clang", "clang");
    private static final String LINUX = "--target=hexagon-unknown-linux-musl";
    private static final List<String> C_FLAGS = List.of(
            LINUX, "-O2", "-fenable-matrix", "-ffreestanding", "-fno-pic", "-G0", "-fno-stack-protector", "-mhvx");
    private static final byte[] BITCODE = {'B', 'C', (byte) 0xc0, (byte) 0xde};
    private static final Pattern FOREIGN_CPU = Pattern.compile("\"target-cpu\"=\"(?!hexagon)");

    @Option(
            names = "--cflag",
            paramLabel = "FLAG",
            parameterConsumer = TakesAnyWord.class,
            description = "Another flag for clang, for a C or C++ file, as in --cflag=-ffast-math.")
    private List<String> flags = new ArrayList<>();

    @Mixin
    private PreprocessorOptions preprocessor = new PreprocessorOptions();

    private boolean keepsNames;
    private boolean hasExceptions = true;
    private List<String> debugFlags = List.of();

    /** Whether the file is C, C++ or bitcode. */
    public static boolean needsClang(UserFile file, byte[] contents) {
        return isC(file) || isBitcode(contents);
    }

    public List<String> preprocessorArguments() {
        return preprocessor.arguments();
    }

    public Source ir(UserFile file, byte[] contents, TargetOverride target) {
        if (isBitcode(contents)) {
            return fromBitcode(file, contents);
        }
        return isC(file)
                ? clang(file, argumentsFor(file, target.applyTo(Target.DEFAULT)), new byte[0])
                : Source.of(file.name(), contents);
    }

    /** Whether loops are to be vectorized without a pragma, as they are unless a flag says otherwise. */
    public boolean vectorizes() {
        return flags.lastIndexOf("-fno-vectorize") <= flags.lastIndexOf("-fvectorize");
    }

    /** Gives arguments their names in C, and so comes before {@link #ir}. */
    public void keepNames() {
        keepsNames = true;
    }

    /** Makes the IR fit for our back end by default, and so comes before {@link #ir}. */
    public void leaveOutExceptions() {
        hasExceptions = false;
    }

    /** Asks for source lines, and maybe variables, unless a flag says otherwise. It comes before {@link #ir}. */
    public void describeSource(boolean withVariables) {
        debugFlags = List.of(withVariables ? "-g" : "-gline-tables-only");
    }

    /** What {@code --cflag} asks of the back end. */
    CodeFlags codeFlags(UserFile file, TargetOverride target) {
        if (flags.isEmpty()) {
            return CodeFlags.NONE;
        } else if (!isC(file)) {
            throw error(file, "--cflag=" + flags.get(0) + " would have no effect, as this is not a C or C++ file");
        }
        List<String> command = new ArrayList<>(List.of(findClang(file), "-c"));
        command.addAll(argumentsFor(file, target.applyTo(Target.DEFAULT)));
        try {
            return CodeFlags.of(command);
        } catch (IOException failure) {
            throw error(file, "cannot run clang: " + failure.getMessage());
        }
    }

    private List<String> argumentsFor(UserFile file, Target target) {
        List<String> arguments = new ArrayList<>(C_FLAGS);
        arguments.addAll(List.of("-mv" + target.cpu().number(), "-mhvx-length=" + target.vectorBytes() + "b"));
        if (keepsNames) {
            arguments.add("-fno-discard-value-names");
        }
        if (!hasExceptions) {
            arguments.add("-fno-exceptions");
        }
        arguments.addAll(preprocessor.arguments());
        arguments.addAll(debugFlags);
        arguments.addAll(flags);
        arguments.addAll(CodeFlags.leavingLoops(vectorizes()));
        arguments.addAll(DmaBuiltins.flags());
        arguments.add(Programs.operand(file.argument()));
        return arguments;
    }

    /** clang replaces the module's triple with its own, so that is taken from the bitcode's table of strings. */
    private static Source fromBitcode(UserFile file, byte[] contents) {
        String triple = new String(contents, ISO_8859_1).contains("-linux-musl") ? LINUX : "--target=hexagon";
        Source source = clang(
                file,
                List.of(triple, "-Wno-override-module", "-Xclang", "-disable-llvm-passes", "-x", "ir", "-"),
                contents);
        if (FOREIGN_CPU.matcher(source.text()).find()) {
            throw error(file, "this bitcode is not for Hexagon; compile with clang --target=hexagon");
        }
        return source;
    }

    private static String findClang(UserFile file) {
        return Programs.find(VARIABLE, CLANGS)
                .orElseThrow(() -> error(
                        file,
                        "C and bitcode are read through clang, 19 or later, and none is on the path; install it"
                                + " (on Debian: apt-get install clang-22), or name it in " + VARIABLE));
    }

    private static Source clang(UserFile file, List<String> arguments, byte[] input) {
        String clang = findClang(file);
        List<String> command = new ArrayList<>(List.of(clang, "-S", "-emit-llvm", "-o", "-"));
        command.addAll(arguments);
        try {
            Programs.Output output = Programs.capture(command, input);
            if (output.status() != 0) {
                throw error(file, clang + " failed:\n" + output.errors().strip());
            }
            System.err.print(output.errors());
            // Lines in later messages are those of the IR.
            return Source.of(file.name() + "(IR)", output.out());
        } catch (IOException failure) {
            throw error(file, "cannot run clang: " + failure.getMessage());
        }
    }

    static boolean isC(UserFile file) {
        return file.argument().matches("(?s).*\\.(c|cc|cpp|cxx|c\\+\\+|C|CC|CPP|CXX)");
    }

    private static boolean isBitcode(byte[] contents) {
        return Arrays.equals(Arrays.copyOf(contents, BITCODE.length), BITCODE);
    }

    private static InputException error(UserFile file, String what) {
        return new InputException(Location.of(file.name()), what);
    }

    /** A flag of clang's may look like one of ours, as {@code -ffast-math} looks like {@code -f}. */
    static final class TakesAnyWord implements IParameterConsumer {
        @Override
        public void consumeParameters(Stack<String> words, ArgSpec option, CommandSpec command) {
            if (words.isEmpty()) {
                throw new ParameterException(
                        command.commandLine(), "Missing required parameter for option '--cflag' (FLAG)");
            }
            option.<List<String>>getValue().add(words.pop());
        }
    }
}
