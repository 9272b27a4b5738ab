package hvx.core.elf;

/** How the toolkit names itself, in the {@code .comment} of its objects and to its users. */
public final class Producer {
    public static final String NAME = "hvx 0.1.0";

    private Producer() {}
}
