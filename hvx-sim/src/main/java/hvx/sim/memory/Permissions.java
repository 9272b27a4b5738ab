package hvx.sim.memory;

/** What a page allows, as bits with the values of {@code mmap}'s. */
public final class Permissions {
    public static final int NONE = 0;
    public static final int READ = 1;
    public static final int WRITE = 2;
    public static final int EXECUTE = 4;
    public static final int READ_WRITE = READ | WRITE;
    public static final int READ_EXECUTE = READ | EXECUTE;
    public static final int ALL = READ | WRITE | EXECUTE;

    private Permissions() {}
}
