package hvx.cli.run;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hvx.sim.api.GuestFault;
import hvx.sim.api.Lanes;
import hvx.sim.api.Simulator;
import java.math.BigInteger;

/** What {@code hvx run --json} writes. */
final class RunJson {
    private static final int VERSION = 1;

    private final ObjectNode root = new ObjectMapper().createObjectNode().put("version", VERSION);

    private RunJson(Simulator simulator, String outcome, int status) {
        root.put("outcome", outcome).put("status", status).put("packets", simulator.packets());
        simulator.missingSymbols().forEach(root.putArray("missing")::add);
    }

    static String of(Simulator simulator, RunReport report, int status) {
        ObjectNode root = new RunJson(
                        simulator,
                        simulator.shape() == Simulator.Shape.PROGRAM
                                        && report.returned().isEmpty()
                                ? "exited"
                                : "returned",
                        status)
                .root;
        report.returned().ifPresent(result -> root.put("result", result.asInt()));
        ObjectNode values = root.putObject("values");
        report.arrays().forEach((name, array) -> {
            ObjectNode value = values.putObject(name).put("type", array.lanes().toString());
            array.shape().forEach(value.putArray("shape")::add);
            addLanes(array, value.putArray("lanes"));
        });
        return root.toPrettyString() + "\n";
    }

    static String of(Simulator simulator, GuestFault fault) {
        ObjectNode root = new RunJson(simulator, fault.isExit() ? "exited" : "fault", fault.exitStatus()).root;
        if (!fault.isExit()) {
            ObjectNode node = root.putObject("fault").put("message", fault.getMessage());
            fault.address().ifPresent(address -> node.put("address", Integer.toUnsignedLong(address)));
        }
        return root.toPrettyString() + "\n";
    }

    /** A NaN or an infinity becomes a string, as JSON has no such numbers. */
    private static void addLanes(NumpyArray array, ArrayNode to) {
        Lanes lanes = array.lanes();
        for (int lane = 0; lane < array.count(); lane++) {
            if (lanes.isFloat()) {
                to.add(lanes.value(array.bytes(), lane));
            } else if (lanes == Lanes.UD) {
                to.add(new BigInteger(Long.toUnsignedString(lanes.bits(array.bytes(), lane))));
            } else {
                to.add(lanes.bits(array.bytes(), lane));
            }
        }
    }
}
