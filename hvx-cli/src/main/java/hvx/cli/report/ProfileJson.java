package hvx.cli.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.OptionalDouble;

/** A report as JSON: the first build at the top level, and a second under {@code after}. */
public final class ProfileJson {
    private static final int VERSION = 1;

    private ProfileJson() {}

    public static String of(Report report) {
        ObjectMapper mapper = new ObjectMapper().enable(SerializationFeature.WRITE_ENUMS_USING_TO_STRING);
        ObjectNode root = mapper.createObjectNode()
                .put("version", VERSION)
                .put("note", Report.caveat(report.before().profile().model()));
        report.hertz().ifPresent(hertz -> root.put("hertz", hertz));
        fill(root, report.before(), report.hertz(), mapper);
        root.set("advice", mapper.valueToTree(report.advice()));
        report.after().ifPresent(after -> fill(root.putObject("after"), after, report.hertz(), mapper));
        return root.toPrettyString() + "\n";
    }

    private static void fill(ObjectNode node, Report.Build build, OptionalDouble hertz, ObjectMapper mapper) {
        hertz.ifPresent(clock -> node.put("seconds", build.profile().total().secondsAt(clock)));
        node.put("name", build.name())
                .put("status", build.status())
                .put("cycles", build.cycles())
                .put("packets", build.profile().total().packets())
                .setAll(mapper.<ObjectNode>valueToTree(build.profile()));
        node.set("lines", mapper.valueToTree(build.profile().lines()));
    }
}
