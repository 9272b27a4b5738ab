package hvx.core.asm.dwarf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import hvx.core.asm.program.Expression;
import hvx.core.asm.program.Expression.Reference;
import hvx.core.asm.program.Fragment;
import hvx.core.asm.program.Label;
import hvx.core.asm.program.SectionDraft;
import hvx.core.asm.syntax.AsmToken;
import hvx.core.asm.syntax.InfixOperator;
import java.io.ByteArrayOutputStream;

/** Appends DWARF's kinds of value to a section that has been laid out, and keeps its size up to date. */
final class TableWriter {
    private final SectionDraft section;
    private final AsmToken place;
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();

    /** Errors in the table are reported at {@code place}. */
    TableWriter(SectionDraft section, AsmToken place) {
        this.section = section;
        this.place = place;
    }

    int offset() {
        return section.size + pending.size();
    }

    /** Puts a label at the next byte. */
    Label define(Label label) {
        label.section = section;
        label.offset = offset();
        return label;
    }

    Label here() {
        return define(Label.unnamed(place));
    }

    TableWriter bytes(int... values) {
        for (int value : values) {
            pending.write(value);
        }
        return this;
    }

    TableWriter number(long value, int size) {
        for (int i = 0; i < size; i++) {
            pending.write((int) (value >> (Byte.SIZE * i)));
        }
        return this;
    }

    TableWriter unsigned(long value) {
        return value >>> 7 == 0 ? bytes((int) value) : bytes((int) value | 0x80).unsigned(value >>> 7);
    }

    TableWriter signed(long value) {
        return value >> 6 == value >> 63
                ? bytes((int) value & 0x7f)
                : bytes((int) value | 0x80).signed(value >> 7);
    }

    /** Each character stands for a byte. */
    TableWriter string(String text) {
        pending.writeBytes(text.getBytes(ISO_8859_1));
        return bytes(0);
    }

    TableWriter address(Label label) {
        return datum(reference(label), Integer.BYTES);
    }

    /** The distance from the next byte to a target. */
    TableWriter distanceTo(Expression target, int size) {
        return datum(difference(target, here()), size);
    }

    TableWriter datum(Expression value, int size) {
        flush();
        section.add(new Fragment.Datum(size, value));
        section.size += size;
        return this;
    }

    /** What {@code contents} writes, after a word that holds its length. */
    void withLength(Runnable contents) {
        Label start = Label.unnamed(place);
        Label end = Label.unnamed(place);
        datum(difference(reference(end), start), Integer.BYTES).define(start);
        contents.run();
        define(end);
        flush();
    }

    /** Hands the last bytes to the section. */
    void flush() {
        section.add(new Fragment.Bytes(pending.toByteArray(), 1, place));
        section.size += pending.size();
        pending.reset();
    }

    Expression reference(Label label) {
        return new Reference(label, "", place);
    }

    private Expression difference(Expression to, Label from) {
        return new Expression.Binary(InfixOperator.SUBTRACT, to, reference(from), to.place());
    }
}
