package hvx.align.report;

import hvx.align.api.AlignReport.Place;
import hvx.core.api.Location;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.MetadataTable;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds where instructions stand in the IR and, through debug information, in the source. */
final class Places {
    private static final Pattern LINE = Pattern.compile("\\bline: (\\d{1,9})");
    private static final Pattern COLUMN = Pattern.compile("\\bcolumn: (\\d{1,9})");
    private static final Pattern SCOPE = Pattern.compile("\\bscope: (!\\d+)");
    private static final Pattern FILE = Pattern.compile("\\bfile: (!\\d+)");
    private static final Pattern FILE_NAME = Pattern.compile("\\bfilename: \"([^\"]*)\"");

    private final Function function;
    private final MetadataTable metadata;

    Places(Function function) {
        this.function = function;
        this.metadata = function.module().metadata();
    }

    Place of(Instruction instruction) {
        return new Place(
                function.locate(instruction),
                instruction.attachment("dbg").flatMap(this::source).orElse(null));
    }

    private Optional<Location> source(String node) {
        return field(node, SCOPE)
                .flatMap(scope -> field(scope, FILE))
                .flatMap(file -> field(file, FILE_NAME))
                .map(name -> new Location(name, number(node, LINE), number(node, COLUMN)));
    }

    private int number(String node, Pattern pattern) {
        return field(node, pattern).map(Integer::parseInt).orElse(0);
    }

    private Optional<String> field(String node, Pattern pattern) {
        return metadata.text(node)
                .flatMap(text -> pattern.matcher(text).results().findFirst())
                .map((MatchResult found) -> found.group(1));
    }
}
