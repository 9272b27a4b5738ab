package hvx.cli.compile;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import hvx.align.api.AlignReport;
import hvx.cli.io.UserFile;
import hvx.cli.option.AlignOptions;
import hvx.cli.option.IrInput;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code hvx analyze}. */
@Command(
        name = "analyze",
        description = "Prints the addresses, groups and streams of LLVM IR, and what 'align' decides.")
public final class AnalyzeCommand implements Callable<Integer> {
    private static final int JSON_VERSION = 1;

    record Json(int version, List<AlignReport.Function> functions) {}

    @Mixin
    private IrInput input = new IrInput();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Default: standard output.")
    private UserFile output = UserFile.STANDARD;

    @Option(names = "--json", description = "Print JSON, with the scalar accesses too.")
    private boolean json;

    @Mixin
    private AlignOptions options = new AlignOptions();

    @Override
    public Integer call() throws JsonProcessingException {
        AlignReport report = options.aligner(input).analyze(input.read());
        output.write(json ? json(report) : report.text());
        return 0;
    }

    private static String json(AlignReport report) throws JsonProcessingException {
        return new ObjectMapper()
                        .enable(SerializationFeature.INDENT_OUTPUT, SerializationFeature.WRITE_ENUMS_USING_TO_STRING)
                        .writeValueAsString(new Json(JSON_VERSION, report.functions()))
                + "\n";
    }
}
