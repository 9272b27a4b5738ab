package hvx.core.ir;

/** The characters of a module's text from {@code start} up to, but not including, {@code end}. */
public record TextRange(int start, int end) {}
