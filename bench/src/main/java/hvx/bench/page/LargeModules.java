package hvx.bench.page;

import static hvx.bench.page.Table.figure;

import hvx.bench.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The seconds that whole commands take on a module of about 3 MB. */
final class LargeModules {
    private static final int BYTES = 3_000_000;
    private static final Shape SHAPE = Shape.MANY_FUNCTIONS;

    private final Tools tools;

    LargeModules(Tools tools) {
        this.tools = tools;
    }

    Table run() throws IOException {
        Table table = new Table("Module", "`llc -O2`", "`hvx align`", "`hvx compile`");
        Path output = tools.folder().resolve("large.out");
        // The launcher may first have to build.
        tools.time(Tools.HVX, "--version");
        String text = SHAPE.source(BYTES / SHAPE.source(1).text().length() + 1).text();
        Path module = Files.writeString(tools.folder().resolve("large.ll"), text);
        table.row(
                "many functions",
                figure(llcSeconds(text), 1),
                figure(tools.time(Tools.HVX, "align", module, "-o", output), 1),
                figure(tools.time(Tools.HVX, "compile", module, "-o", output), 1));
        return table;
    }

    private double llcSeconds(String text) throws IOException {
        if (!tools.has(Tools.LLC)) {
            return Double.NaN;
        }
        long start = System.nanoTime();
        tools.llc(text);
        return (System.nanoTime() - start) / 1e9;
    }
}
