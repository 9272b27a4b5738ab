package hvx.align.api;

import hvx.align.api.AlignReport.Place;
import hvx.core.api.Location;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.MetadataTable;
import java.util.Optional;

/** Finds where instructions stand in the IR and, through debug information, in the source. */
final class Places {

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
        return metadata.field(node, "scope")
                .flatMap(scope -> metadata.field(scope, "file"))
                .flatMap(file -> metadata.field(file, "filename"))
                .map(name -> new Location(name, number(node, "line"), number(node, "column")));
    }

    private int number(String node, String field) {
        return metadata.field(node, field)
                .filter(digits -> digits.matches("\\d{1,9}"))
                .map(Integer::parseInt)
                .orElse(0);
    }
}
