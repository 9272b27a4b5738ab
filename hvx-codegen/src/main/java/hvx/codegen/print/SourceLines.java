package hvx.codegen.print;

import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTable;
import hvx.core.ir.IrModule;
import hvx.core.ir.MetadataTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Says where an instruction comes from: its line of C if the module has debug information, or else its line of IR. */
final class SourceLines {
    private static final int LONGEST_QUOTE = 60;
    private static final int DEEPEST_SCOPE = 100;

    private final MetadataTable metadata;
    private final List<String> lines;
    private final Map<String, Optional<String>> places = new ConcurrentHashMap<>();

    SourceLines(IrModule module) {
        this.metadata = module.metadata();
        this.lines = module.source().text().lines().toList();
    }

    /** One line of plain text, fit for a comment. */
    String describe(Instruction instruction) {
        return instruction
                .attachment("dbg")
                .flatMap(node -> places.computeIfAbsent(node, this::place))
                .orElseGet(() -> instruction.line() + ": " + quote(lines.get(instruction.line() - 1)));
    }

    private Optional<String> place(String location) {
        Optional<String> scope = metadata.field(location, "scope");
        for (int depth = 0;
                depth < DEEPEST_SCOPE
                        && scope.isPresent()
                        && metadata.field(scope.get(), "file").isEmpty();
                depth++) {
            scope = metadata.field(scope.get(), "scope");
        }
        Optional<String> file =
                scope.flatMap(node -> metadata.field(node, "file")).flatMap(node -> metadata.field(node, "filename"));
        return metadata.field(location, "line")
                .filter(line -> !line.equals("0"))
                .flatMap(line -> file.map(name -> quote(name.substring(name.lastIndexOf('/') + 1)) + ":" + line));
    }

    /** Leaves out what is the same on most lines. */
    private static String quote(String line) {
        int attachments = line.indexOf(", !");
        String text = (attachments < 0 ? line : line.substring(0, attachments)).strip();
        int call = text.indexOf("call ");
        int callee = text.indexOf('@');
        if (call >= 0 && callee > call) {
            text = text.substring(0, text.startsWith("%") ? text.indexOf('=') + 1 : 0) + " call "
                    + IntrinsicTable.abridged(text.substring(callee));
        }
        StringBuilder quote = new StringBuilder();
        text.strip()
                .chars()
                .limit(LONGEST_QUOTE)
                .forEach(each -> quote.append(each < ' ' ? ' ' : each > '~' || each == '\\' ? '?' : (char) each));
        return text.length() > LONGEST_QUOTE ? quote + "..." : quote.toString();
    }
}
