package hvx.bench.page;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/**
 * Measures the tables of {@code docs/performance.md} again, and writes each between its two marks. Arguments name the
 * tables; with none, all are measured. Run it from the project's root.
 */
public final class PerformancePage {
    private static final Path PAGE = Path.of("docs", "performance.md");

    private PerformancePage() {}

    public static void main(String[] arguments) throws Exception {
        Tools tools = new Tools(Files.createDirectories(Path.of("target", "performance")));
        Map<String, Callable<Table>> tables = new LinkedHashMap<>();
        tables.put("align", () -> new Cycles(tools).ofAlignKernels());
        tables.put("lower", () -> new Cycles(tools).ofLowerKernels());
        tables.put("ragged", () -> new PlainC(tools).ofRaggedSizes());
        tables.put("plain", () -> new PlainC(tools).ofPlainKernels());
        tables.put("simulator", () -> new Race(tools).againstQemu());
        tables.put("profiling", () -> new Race(tools).againstProfiling());
        tables.put("proofs", () -> new Proofs(tools).run());
        tables.put("modules", () -> new LargeModules(tools).run());
        tables.put("scaling", Growth::run);
        List<String> wanted = arguments.length == 0 ? List.copyOf(tables.keySet()) : Arrays.asList(arguments);
        for (String name : wanted) {
            Callable<Table> table = tables.get(name);
            if (table == null) {
                throw new IllegalArgumentException("no table is named " + name + "; there are " + tables.keySet());
            }
            System.err.println("measuring " + name);
            replace(name, table.call());
        }
    }

    private static void replace(String name, Table table) throws IOException {
        Files.writeString(PAGE, table.placedIn(Files.readString(PAGE), name));
    }
}
