package hvx.core.elf;

/**
 * A symbol of an object file.
 *
 * @param section an index in {@link ObjectFile#sections()}, or one of the constants here
 * @param value an offset in the section of a relocatable file, otherwise an address; the alignment if {@link #COMMON}
 * @param smallAccess for a common block that belongs in small data, the bytes of its smallest access; otherwise zero
 */
public record Symbol(
        String name, int section, int value, int size, Binding binding, Type type, int visibility, int smallAccess) {
    public static final int UNDEFINED = -1;
    public static final int ABSOLUTE = -2;
    public static final int COMMON = -3;

    public Symbol(String name, int section, int value, int size, Binding binding, Type type, int visibility) {
        this(name, section, value, size, binding, type, visibility, 0);
    }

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
