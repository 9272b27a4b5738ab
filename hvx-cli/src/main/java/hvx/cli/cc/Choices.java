package hvx.cli.cc;

/**
 * The flags of {@code hvx cc} that bear on what is made of a file's IR.
 *
 * @param always whether to realign even where the cost model declines
 */
public record Choices(boolean usesOwnBackEnd, boolean always, boolean remarks) {}
