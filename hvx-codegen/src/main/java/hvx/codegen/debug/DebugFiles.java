package hvx.codegen.debug;

import hvx.core.ir.DebugNode;
import hvx.core.ir.MetadataTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.api.factory.Lists;

/** Numbers the source files of a module, as {@code .file} and {@code .loc} name them. */
final class DebugFiles {
    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<String> directives = new ArrayList<>();

    /** That of the unit's own file. */
    private final int first;

    DebugFiles(MetadataTable metadata, DebugNode unit, int version) {
        this.first = version < 5 ? 1 : 0;
        for (DebugNode file : Lists.mutable.of(unit.node("file")).withAll(metadata.nodesOf("DIFile"))) {
            int next = first + numbers.size();
            if (numbers.putIfAbsent(path(file), next) == null) {
                directives.add(".file " + next + describe(file, version));
            }
        }
    }

    /** The number of a scope's or a declaration's file. */
    int of(DebugNode node) {
        return numbers.getOrDefault(path(node.node("file")), first);
    }

    List<String> directives() {
        return directives;
    }

    private static String describe(DebugNode file, int version) {
        boolean hasSum = version >= 5
                && file.text("checksumkind").equals("CSK_MD5")
                && file.text("checksum").matches("\\p{XDigit}{32}");
        return " " + DebugBytes.quoted(file.text("directory"))
                + " " + DebugBytes.quoted(file.text("filename"))
                + (hasSum ? " md5 0x" + file.text("checksum") : "")
                + (version >= 5 && file.has("source") ? " source " + DebugBytes.quoted(file.text("source")) : "");
    }

    private static String path(DebugNode file) {
        return (file.text("filename").startsWith("/") ? "" : file.text("directory") + "/") + file.text("filename");
    }
}
