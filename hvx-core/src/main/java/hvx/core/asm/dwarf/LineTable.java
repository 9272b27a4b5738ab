package hvx.core.asm.dwarf;

import hvx.core.asm.program.Label;
import hvx.core.asm.program.Program;
import hvx.core.asm.program.SectionDraft;
import hvx.core.asm.syntax.AsmToken;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The source positions of packets, and the program in {@code .debug_line} that lists them (DWARF 5, 6.2). */
final class LineTable implements Program.Table {
    static final String SECTION = ".debug_line";

    // The standard opcodes.
    static final int SET_BASIC_BLOCK = 7;
    static final int SET_PROLOGUE_END = 10;
    static final int SET_EPILOGUE_BEGIN = 11;
    private static final int COPY = 1;
    private static final int ADVANCE_PC = 2;
    private static final int ADVANCE_LINE = 3;
    private static final int SET_FILE = 4;
    private static final int SET_COLUMN = 5;
    private static final int NEGATE_STMT = 6;
    private static final int CONST_ADD_PC = 8;
    private static final int SET_ISA = 12;
    private static final int[] OPERAND_COUNTS = {0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1};

    // The extended ones, which follow a zero and their length.
    private static final int END_SEQUENCE = 1;
    private static final int SET_ADDRESS = 2;
    private static final int SET_DISCRIMINATOR = 4;

    // A special opcode steps through lines and words at once, and adds a row.
    private static final int LINE_BASE = -5;
    private static final int LINE_RANGE = 14;
    private static final int OPCODE_BASE = OPERAND_COUNTS.length + 1;
    private static final int LAST_OPCODE = 255;
    private static final int CONST_ADD_WORDS = (LAST_OPCODE - OPCODE_BASE) / LINE_RANGE;

    /** What {@code .loc} says. Bit n of {@code flags} asks for opcode n. */
    record Position(int file, long line, long column, boolean isStatement, int flags, long isa, long discriminator) {
        static final Position INITIAL = new Position(1, 1, 0, true, 0, 0, 0);
    }

    private sealed interface Entry {}

    private record Row(Label address, Position position) implements Entry {}

    /** Ends a sequence, and names the next one's place in the table. */
    private record Break(Label address, Label name) implements Entry {}

    final SourceFiles files = new SourceFiles();
    private final Map<SectionDraft, List<Entry>> entries = new LinkedHashMap<>();

    /** The position that waits for a packet or for data. */
    private @Nullable Position pending;

    /** Of two positions with nothing between them, both get a row. */
    void locate(Position position, SectionDraft section, AsmToken place) {
        attach(section, place);
        pending = position;
    }

    /** Gives the waiting position to what comes next in this section. */
    @Override
    public void attach(SectionDraft section, AsmToken place) {
        if (pending != null) {
            entriesOf(section).add(new Row(section.mark(place), pending));
            pending = null;
        }
    }

    void startSequence(Label name, SectionDraft section, AsmToken place) {
        entriesOf(section).add(new Break(section.mark(place), name));
    }

    private List<Entry> entriesOf(SectionDraft section) {
        return entries.computeIfAbsent(section, absent -> new ArrayList<>());
    }

    /** Adds the table to a program that has been laid out. */
    @Override
    public void write(Program program) {
        if (files.byNumber.isEmpty()) {
            return;
        }
        AsmToken place = files.byNumber.firstEntry().getValue().place();
        TableWriter out = new TableWriter(program.section(SECTION, place), place);
        new LineUnit(program, place)
                .writeIfMissing(files.byNumber.firstEntry().getValue(), out.here(), List.copyOf(entries.keySet()));
        out.withLength(() -> {
            out.number(files.version(), Short.BYTES);
            if (files.version() == 5) {
                // The sizes of an address and of a segment selector.
                out.bytes(Integer.BYTES, 0);
            }
            out.withLength(() -> {
                // Addresses count in words, each is one operation, and rows start as statements.
                out.bytes(Integer.BYTES, 1, 1, LINE_BASE, LINE_RANGE, OPCODE_BASE);
                files.write(out.bytes(OPERAND_COUNTS), program);
            });
            entries.forEach((section, list) -> sequences(out, list, section.end(place)));
        });
    }

    private static void sequences(TableWriter out, List<Entry> entries, Label end) {
        Optional<Row> last = Optional.empty();
        for (Entry entry : entries) {
            if (entry instanceof Row row) {
                Position before = last.map(Row::position).orElse(Position.INITIAL);
                change(out, before, row.position);
                addRow(out, row.position.line - before.line, wordsTo(out, last, row.address));
                last = Optional.of(row);
            } else if (entry instanceof Break next) {
                endSequence(out, last, next.address);
                out.define(next.name);
                last = Optional.empty();
            }
        }
        endSequence(out, last, end);
    }

    private static void change(TableWriter out, Position before, Position after) {
        if (after.file != before.file) {
            out.bytes(SET_FILE).unsigned(after.file);
        }
        if (after.column != before.column) {
            out.bytes(SET_COLUMN).unsigned(after.column);
        }
        if (after.discriminator != 0) {
            int size = (Long.SIZE - Long.numberOfLeadingZeros(after.discriminator) + 6) / 7;
            out.bytes(0, 1 + size, SET_DISCRIMINATOR).unsigned(after.discriminator);
        }
        if (after.isa != before.isa) {
            out.bytes(SET_ISA).unsigned(after.isa);
        }
        if (after.isStatement != before.isStatement) {
            out.bytes(NEGATE_STMT);
        }
        for (int flags = after.flags; flags != 0; flags &= flags - 1) {
            out.bytes(Integer.numberOfTrailingZeros(flags));
        }
    }

    /** The words from the last row to an address. One that cannot be reached so is set outright. */
    private static int wordsTo(TableWriter out, Optional<Row> last, Label address) {
        if (last.isPresent() && (address.offset - last.get().address.offset) % Integer.BYTES == 0) {
            return (address.offset - last.get().address.offset) / Integer.BYTES;
        }
        out.bytes(0, 1 + Integer.BYTES, SET_ADDRESS).address(address);
        return 0;
    }

    private static void addRow(TableWriter out, long lines, int words) {
        boolean isNear = lines >= LINE_BASE && lines < LINE_BASE + LINE_RANGE;
        if (!isNear) {
            out.bytes(ADVANCE_LINE).signed(lines);
        }
        int step = isNear ? (int) lines : 0;
        int inPlace = OPCODE_BASE + step - LINE_BASE;
        int reach = (LAST_OPCODE - inPlace) / LINE_RANGE;
        if (words <= reach) {
            out.bytes(step == 0 && words == 0 ? COPY : inPlace + LINE_RANGE * words);
        } else if (words <= reach + CONST_ADD_WORDS) {
            out.bytes(CONST_ADD_PC, inPlace + LINE_RANGE * (words - CONST_ADD_WORDS));
        } else {
            out.bytes(ADVANCE_PC).unsigned(words).bytes(isNear ? inPlace : COPY);
        }
    }

    private static void endSequence(TableWriter out, Optional<Row> last, Label end) {
        if (last.isPresent()) {
            int words = wordsTo(out, last, end);
            if (words == CONST_ADD_WORDS) {
                out.bytes(CONST_ADD_PC);
            } else if (words != 0) {
                out.bytes(ADVANCE_PC).unsigned(words);
            }
            out.bytes(0, 1, END_SEQUENCE);
        }
    }
}
