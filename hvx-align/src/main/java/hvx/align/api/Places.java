package hvx.align.api;

import hvx.align.api.AlignReport.Place;
import hvx.core.api.Location;
import hvx.core.ir.DebugNode;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;

/** Finds where instructions stand in the IR and, through debug information, in the source. */
record Places(Function function) {
    Place of(Instruction instruction) {
        DebugNode location = instruction.sourceLocation(function.module().metadata());
        DebugNode file = location.node("scope").node("file");
        return new Place(
                function.locate(instruction),
                file.exists()
                        ? new Location(
                                file.text("filename"), (int) location.number("line"), (int) location.number("column"))
                        : null);
    }
}
