package hvx.core.asm.dwarf;

import hvx.core.asm.program.Label;
import hvx.core.asm.program.Program;
import hvx.core.asm.program.SectionDraft;
import hvx.core.asm.syntax.AsmToken;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The files that {@code .file} has numbered, and the lists of them that end a line table's header (DWARF 5, 6.2.4). */
final class SourceFiles {
    static final int MD5_BYTES = 16;

    // What a field of an entry holds, and its form.
    private static final int PATH = 1;
    private static final int DIRECTORY_INDEX = 2;
    private static final int MD5 = 5;
    private static final int LLVM_SOURCE = 0x2001;
    private static final int FORM_UDATA = 0x0f;
    private static final int FORM_DATA16 = 0x1e;
    private static final int FORM_LINE_STRP = 0x1f;

    /** The characters of its strings stand for bytes. */
    record Entry(String directory, String name, Optional<BigInteger> md5, Optional<String> text, AsmToken place) {
        Entry at(String otherDirectory, String otherName) {
            return new Entry(otherDirectory, otherName, md5, text, place);
        }
    }

    final NavigableMap<Integer, Entry> byNumber = new TreeMap<>();

    /** Numbered from 1. Number 0 is that of file 0, where the compiler ran. */
    private final Map<String, Integer> directories = new LinkedHashMap<>();

    /** Only DWARF 5 has a file 0. */
    int version() {
        return byNumber.containsKey(0) ? 5 : 4;
    }

    void add(int number, Entry stated) {
        if (number == 0) {
            byNumber.put(0, stated);
            return;
        }
        Entry root = byNumber.get(0);
        Entry file = root != null && root.directory.equals(stated.directory) ? stated.at("", stated.name) : stated;
        int slash = file.name.lastIndexOf('/');
        if (file.directory.isEmpty() && slash >= 0 && slash + 1 < file.name.length()) {
            file = file.at(file.name.substring(0, Math.max(slash, 1)), file.name.substring(slash + 1));
        }
        if (!file.directory.isEmpty()) {
            directories.putIfAbsent(file.directory, directories.size() + 1);
        }
        byNumber.put(number, file);
    }

    void write(TableWriter out, Program program) {
        Entry root = byNumber.get(0);
        if (root == null) {
            directories.keySet().forEach(out::string);
            out.bytes(0);
            // The time of the last change, and the length, are unknown.
            byNumber.values()
                    .forEach(file ->
                            out.string(file.name).unsigned(directoryOf(file)).bytes(0, 0));
            out.bytes(0);
            return;
        }
        SectionDraft pool = program.section(SectionDraft.Key.of(".debug_line_str"), SectionDraft.STRINGS, root.place);
        TableWriter strings = new TableWriter(pool, root.place);
        Map<String, Label> pooled = new HashMap<>();
        writeVersion5(
                out,
                root,
                text -> out.address(pooled.computeIfAbsent(text, absent -> {
                    Label start = strings.here();
                    strings.string(text);
                    return start;
                })));
        strings.flush();
    }

    private void writeVersion5(TableWriter out, Entry root, Consumer<String> string) {
        out.bytes(1, PATH, FORM_LINE_STRP).unsigned(directories.size() + 1L);
        string.accept(root.directory);
        directories.keySet().forEach(string);
        boolean hasSums = byNumber.values().stream().allMatch(file -> file.md5.isPresent());
        boolean hasTexts = byNumber.values().stream().anyMatch(file -> file.text.isPresent());
        out.bytes(2 + (hasSums ? 1 : 0) + (hasTexts ? 1 : 0), PATH, FORM_LINE_STRP, DIRECTORY_INDEX, FORM_UDATA);
        if (hasSums) {
            out.bytes(MD5, FORM_DATA16);
        }
        if (hasTexts) {
            out.unsigned(LLVM_SOURCE).bytes(FORM_LINE_STRP);
        }
        out.unsigned(byNumber.size());
        byNumber.forEach((number, file) -> {
            string.accept(file.name);
            out.unsigned(number == 0 ? 0 : directoryOf(file));
            for (int i = MD5_BYTES - 1; hasSums && i >= 0; i--) {
                out.bytes(file.md5.orElseThrow().shiftRight(Byte.SIZE * i).intValue());
            }
            if (hasTexts) {
                string.accept(file.text.orElse(""));
            }
        });
    }

    private int directoryOf(Entry file) {
        return directories.getOrDefault(file.directory, 0);
    }
}
