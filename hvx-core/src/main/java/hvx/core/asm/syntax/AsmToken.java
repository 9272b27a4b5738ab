package hvx.core.asm.syntax;

import java.util.Locale;

/** A piece of assembly text, and its offset there. The text of a string includes its quotes. */
public record AsmToken(Kind kind, String text, int offset) {
    public enum Kind {
        /** A name, dots included. */
        WORD,
        NUMBER,
        STRING,
        PUNCTUATION,
        /** A line break or a semicolon. */
        SEPARATOR,
        END
    }

    public boolean is(String punctuation) {
        return kind == Kind.PUNCTUATION && text.equals(punctuation);
    }

    public boolean isAlphanumeric() {
        return kind == Kind.WORD || kind == Kind.NUMBER;
    }

    public int end() {
        return offset + text.length();
    }

    public boolean endsStatement() {
        return kind == Kind.SEPARATOR || kind == Kind.END || is("}");
    }

    public String lowerCase() {
        return text.toLowerCase(Locale.ROOT);
    }

    /** How a message refers to it. */
    public String describe() {
        return kind == Kind.END ? "the end of the file" : text.isBlank() ? "the end of the line" : "'" + text + "'";
    }
}
