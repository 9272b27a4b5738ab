package hvx.core.elf;

/** A place in a section that depends on a symbol, given by its index in {@link ObjectFile#symbols()}. */
public record Relocation(int offset, RelocationType type, int symbol, int addend) {}
