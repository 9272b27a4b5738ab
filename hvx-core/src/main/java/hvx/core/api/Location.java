package hvx.core.api;

/** A place in an input. Lines and columns count from 1; line 0 stands for the file as a whole. */
public record Location(String file, int line, int column) {
    public static Location of(String file) {
        return new Location(file, 0, 0);
    }

    @Override
    public String toString() {
        return line == 0 ? file : file + ":" + line + ":" + column;
    }
}
