package hvx.core.elf;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.source.InputBytes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** A static library in GNU's or BSD's format. A thin one only names its members' files. */
public record Archive(String path, List<Member> members) {
    public static final String MAGIC = "!<arch>\n";
    public static final String LONG_NAME = "#1/";
    public static final int HEADER_BYTES = 60;

    private static final String THIN_MAGIC = "!<thin>\n";
    private static final int NAME_BYTES = 16;
    private static final int SIZE_AT = 48;
    private static final int SIZE_BYTES = 10;

    /** A file in an archive. */
    @SuppressWarnings("ArrayRecordComponent") // Members are never compared.
    public record Member(String name, byte[] bytes) {}

    public static boolean isArchive(byte[] bytes) {
        return startsWith(bytes, MAGIC) || startsWith(bytes, THIN_MAGIC);
    }

    /** Throws {@link InputException} if it is damaged, or if it is thin and a member is not where it says. */
    public static Archive read(String path, byte[] bytes) {
        try {
            return new Archive(path, membersOf(path, bytes));
        } catch (IndexOutOfBoundsException | IllegalArgumentException damaged) {
            throw new InputException(Location.of(path), "the archive is damaged or cut short");
        }
    }

    /** The members that are objects, named as a linker names them. */
    public List<ObjectFile> objects() {
        List<ObjectFile> objects = members.stream()
                .filter(member -> ElfReader.isElf(member.bytes()))
                .map(member -> ElfReader.read(path + "(" + member.name() + ")", member.bytes()))
                .filter(file -> file.kind() == ObjectFile.Kind.RELOCATABLE)
                .toList();
        if (objects.isEmpty() && !members.isEmpty()) {
            throw new InputException(Location.of(path), "the archive holds no machine code; build it without -flto");
        }
        return objects;
    }

    /** GNU's format lists long names in a member of their own, and BSD's puts each before its member's bytes. */
    private static List<Member> membersOf(String path, byte[] bytes) {
        boolean isThin = startsWith(bytes, THIN_MAGIC);
        List<Member> members = new ArrayList<>();
        int longNamesAt = 0;
        int at = MAGIC.length();
        while (at < bytes.length) {
            String name = text(bytes, at, NAME_BYTES).strip();
            int size = Integer.parseUnsignedInt(
                    text(bytes, at + SIZE_AT, SIZE_BYTES).strip());
            int start = at + HEADER_BYTES;
            boolean isTable = name.matches("/(/|SYM64/)?");
            int end = start + (isThin && !isTable ? 0 : size);
            Objects.checkFromToIndex(start, end, bytes.length);
            if (name.equals("//")) {
                longNamesAt = start;
            } else if (name.startsWith(LONG_NAME)) {
                int length = Integer.parseInt(name.substring(LONG_NAME.length()));
                members.add(new Member(
                        text(bytes, start, length).replace("\0", ""), Arrays.copyOfRange(bytes, start + length, end)));
            } else if (!isTable) {
                String whole =
                        name.startsWith("/") ? line(bytes, longNamesAt + Integer.parseInt(name.substring(1))) : name;
                String bare = whole.replaceFirst("/$", "");
                members.add(new Member(bare, isThin ? beside(path, bare) : Arrays.copyOfRange(bytes, start, end)));
            }
            at = end + end % 2;
        }
        return members;
    }

    private static byte[] beside(String path, String member) {
        Path file = Path.of(path).resolveSibling(member);
        try {
            return InputBytes.of(file);
        } catch (IOException failure) {
            throw new InputException(Location.of(path), "cannot read " + file + ", which this thin archive names");
        }
    }

    private static boolean startsWith(byte[] bytes, String magic) {
        return text(bytes, 0, Math.min(bytes.length, magic.length())).equals(magic);
    }

    private static String line(byte[] bytes, int start) {
        int end = start;
        while (bytes[end] != '\n') {
            end++;
        }
        return text(bytes, start, end - start);
    }

    private static String text(byte[] bytes, int start, int length) {
        return new String(bytes, start, length, UTF_8);
    }
}
