package hvx.core.elf;

/**
 * A symbol of an object file.
 *
 * @param section an index in {@link ObjectFile#sections()}, or one of the constants here
 * @param value an offset in the section of a relocatable file, otherwise an address; the alignment if {@link #COMMON}
 */
public record Symbol(String name, int section, int value, int size, Binding binding, Type type, int visibility) {
    public static final int UNDEFINED = -1;
    public static final int ABSOLUTE = -2;
    public static final int COMMON = -3;

    /** Who can refer to the symbol. */
    public enum Binding {
        LOCAL,
        GLOBAL,
        WEAK
    }

    /** What it names. */
    public enum Type {
        NONE,
        OBJECT,
        FUNCTION,
        SECTION,
        FILE,
        THREAD_LOCAL
    }
}
