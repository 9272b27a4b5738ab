package hvx.codegen.print;

import hvx.core.ir.DebugNode;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTable;
import hvx.core.ir.IrModule;
import hvx.core.ir.MetadataTable;
import java.util.List;

/** Says where an instruction comes from: its line of C if the module has debug information, or else its line of IR. */
final class SourceLines {
    private static final int LONGEST_QUOTE = 60;

    private final MetadataTable metadata;
    private final List<String> lines;

    SourceLines(IrModule module) {
        this.metadata = module.metadata();
        this.lines = module.source().text().lines().toList();
    }

    /** One line of plain text, fit for a comment. */
    String describe(Instruction instruction) {
        DebugNode location = instruction.sourceLocation(metadata);
        String file = location.node("scope").node("file").text("filename");
        return file.isEmpty() || location.number("line") == 0
                ? instruction.line() + ": " + quote(lines.get(instruction.line() - 1))
                : quote(file.substring(file.lastIndexOf('/') + 1)) + ":" + location.number("line");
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
