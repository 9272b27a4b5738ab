package hvx.core.text;

/** The kinds of token in IR text. */
enum IrToken {
    WORD,
    NUMBER,
    STRING,
    /** {@code name:} */
    LABEL,
    /** {@code %name} */
    LOCAL,
    /** {@code @name} */
    GLOBAL,
    /** {@code $name} */
    COMDAT,
    /** {@code !name} or {@code !5} */
    METADATA,
    /** {@code #0} or {@code #dbg_value} */
    HASH,
    /** {@code ^0} */
    SUMMARY,
    /** Any other single character. */
    PUNCTUATION,
    END
}
