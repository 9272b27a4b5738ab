package hvx.codegen.debug;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.core.text.IrNames;

/** Bytes of a debug section, as the directives that make them. */
final class DebugBytes {
    private final StringBuilder text = new StringBuilder();
    private boolean isInList;
    private int size;

    DebugBytes bytes(int... values) {
        for (int value : values) {
            text.append(isInList ? "," : "\n\t.byte ").append(value & 0xff);
            isInList = true;
            size++;
        }
        return this;
    }

    /** A code that takes one byte. */
    DebugBytes code(String name) {
        return bytes(Dwarf.code(name));
    }

    DebugBytes unsigned(long value) {
        return value >>> 7 == 0 ? bytes((int) value) : bytes((int) value | 0x80).unsigned(value >>> 7);
    }

    DebugBytes signed(long value) {
        return value >> 6 == value >> 63
                ? bytes((int) value & 0x7f)
                : bytes((int) value | 0x80).signed(value >> 7);
    }

    DebugBytes half(int value) {
        return bytes(value, value >> Byte.SIZE);
    }

    DebugBytes word(String expression) {
        size += Integer.BYTES;
        return line("\t.word " + expression);
    }

    /** Takes a string of the IR, with its escapes. */
    DebugBytes string(String escaped) {
        return line("\t.asciz " + quoted(escaped));
    }

    static String quoted(String escaped) {
        StringBuilder quoted = new StringBuilder("\"");
        for (byte each : IrNames.unescape(escaped).replace('\0', '?').getBytes(UTF_8)) {
            if (each < ' ' || each > '~' || each == '"' || each == '\\') {
                quoted.append('\\').append(each >> 6 & 3).append(each >> 3 & 7).append(each & 7);
            } else {
                quoted.append((char) each);
            }
        }
        return quoted.append('"').toString();
    }

    DebugBytes label(String name) {
        return line(name + ":");
    }

    DebugBytes section(String name) {
        return line("\n\t.section " + name + ",\"\",@progbits");
    }

    DebugBytes line(String line) {
        text.append('\n').append(line);
        isInList = false;
        return this;
    }

    DebugBytes add(DebugBytes more) {
        String list = "\n\t.byte ";
        boolean continues = isInList && more.text.indexOf(list) == 0;
        text.append(continues ? "," : "").append(more.text, continues ? list.length() : 0, more.text.length());
        isInList = more.text.isEmpty() ? isInList : more.isInList;
        size += more.size;
        return this;
    }

    /** That of its numbers and words, which is all that an expression holds. */
    int size() {
        return size;
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
