package hvx.core.asm;

import java.util.Locale;

/** A piece of assembly text, and its offset there. The text of a string includes its quotes. */
record Token(Kind kind, String text, int offset) {
    enum Kind {
        /** A name, dots included. */
        WORD,
        NUMBER,
        STRING,
        PUNCTUATION,
        /** A line break or a semicolon. */
        SEPARATOR,
        END
    }

    boolean is(String punctuation) {
        return kind == Kind.PUNCTUATION && text.equals(punctuation);
    }

    boolean isAlphanumeric() {
        return kind == Kind.WORD || kind == Kind.NUMBER;
    }

    int end() {
        return offset + text.length();
    }

    boolean endsStatement() {
        return kind == Kind.SEPARATOR || kind == Kind.END || is("}");
    }

    String lowerCase() {
        return text.toLowerCase(Locale.ROOT);
    }

    /** How a message refers to it. */
    String describe() {
        return kind == Kind.END ? "the end of the file" : text.isBlank() ? "the end of the line" : "'" + text + "'";
    }
}
