package hvx.cli.verify;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hvx.sim.api.Verdict;
import hvx.sim.api.Verification;
import java.util.Locale;

/** What {@code hvx verify --json} writes. */
final class VerifyJson {
    private static final int VERSION = 1;

    private VerifyJson() {}

    static String of(Verification found) {
        ObjectNode root = new ObjectMapper()
                .createObjectNode()
                .put("version", VERSION)
                .put("outcome", word(found.outcome()))
                .put("status", VerifyCommand.exitStatus(found.outcome()));
        ArrayNode functions = root.putArray("functions");
        for (Verdict verdict : found.verdicts()) {
            ObjectNode function = functions
                    .addObject()
                    .put("name", verdict.function())
                    .put("outcome", word(verdict.outcome()))
                    .put("agreed", verdict.agreed())
                    .put("undefined", verdict.undefined())
                    .put("tooLong", verdict.tooLong());
            verdict.notes().forEach(function.putArray("notes")::add);
        }
        return root.toPrettyString() + "\n";
    }

    private static String word(Verification.Outcome outcome) {
        return outcome.name().toLowerCase(Locale.ROOT);
    }
}
