package hvx.align.api;

/** A realigned module as IR text, and what was done to it. */
public record Alignment(String ir, AlignReport report) {}
