package hvx.cli.cc;

/**
 * The flags of {@code hvx cc} that bear on what is made of a file's IR.
 *
 * @param always whether to realign even where the cost model declines
 */
public record Choices(BackEnd backEnd, boolean always, boolean remarks, boolean checks) {
    /** Who may make the machine code. */
    public enum BackEnd {
        OURS_OR_CLANGS,
        OURS_ONLY,
        CLANGS
    }

    /** The same, except that a file which our back end refuses comes back with the reason. */
    Choices withoutHandOver() {
        return backEnd == BackEnd.CLANGS ? this : new Choices(BackEnd.OURS_ONLY, always, remarks, checks);
    }

    boolean isStrict() {
        return backEnd == BackEnd.OURS_ONLY;
    }
}
