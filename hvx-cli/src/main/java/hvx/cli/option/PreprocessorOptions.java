package hvx.cli.option;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The flags for the C preprocessor. */
public final class PreprocessorOptions {
    @Option(names = "-D", paramLabel = "NAME[=TEXT]", description = "A macro for the C preprocessor.")
    private List<String> macros = new ArrayList<>();

    @Option(names = "-I", paramLabel = "FOLDER", description = "A folder of headers for it.")
    private List<String> includes = new ArrayList<>();

    public List<String> arguments() {
        return Stream.concat(
                        macros.stream().map("-D"::concat), includes.stream().map("-I"::concat))
                .toList();
    }
}
