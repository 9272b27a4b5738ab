package hvx.cli.cc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.core.elf.BitcodeSection;
import hvx.core.elf.BuildNote;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** A file that a linker reads: an archive of members, or one object, which is its own only member. */
record LinkInput(String path, boolean isArchive, List<Member> members) {
    private static final String ARCHIVE = "!<arch>\n";
    /** One that only names its members' files. */
    private static final String THIN_ARCHIVE = "!<thin>\n";

    private static final String LONG_NAME = "#1/";
    private static final int HEADER_BYTES = 60;
    private static final int NAME_BYTES = 16;
    private static final int SIZE_AT = 48;
    private static final int SIZE_BYTES = 10;

    @SuppressWarnings("ArrayRecordComponent") // Members are never compared.
    record Member(String name, byte[] bytes) {
        /** Whether it has no machine code, so that a linker must compile it. */
        boolean isBitcodeAlone() {
            return new String(bytes, 0, Math.min(bytes.length, Integer.BYTES), ISO_8859_1).equals("BC\300\336");
        }

        Optional<byte[]> bitcode() {
            return isBitcodeAlone() ? Optional.of(bytes) : BitcodeSection.of(bytes);
        }

        /** Whether it has bitcode that {@code hvx cc} did not write. */
        boolean isForeign() {
            return isBitcodeAlone()
                    || (bitcode().isPresent() && !new String(bytes, ISO_8859_1).contains(BuildNote.SECTION));
        }
    }

    static LinkInput read(String path) throws IOException {
        byte[] bytes = Files.readAllBytes(Path.of(path));
        String magic = text(bytes, 0, Math.min(bytes.length, ARCHIVE.length()));
        if (!magic.equals(ARCHIVE) && !magic.equals(THIN_ARCHIVE)) {
            return new LinkInput(path, false, List.of(new Member(path, bytes)));
        }
        try {
            return new LinkInput(path, true, membersOf(Path.of(path), bytes, magic.equals(THIN_ARCHIVE)));
        } catch (IndexOutOfBoundsException | IllegalArgumentException damaged) {
            throw new IOException(path + " is a damaged archive", damaged);
        }
    }

    /** As the linker names it in its reports. */
    String nameOf(Member member) {
        return isArchive ? path + "(" + member.name() + ")" : path;
    }

    /** A file of the same kind with other members. lld needs no index, and takes an empty file for a script. */
    byte[] with(List<Member> others) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        if (!isArchive) {
            return others.isEmpty() ? new byte[0] : others.get(0).bytes();
        }
        out.writeBytes(ARCHIVE.getBytes(UTF_8));
        for (Member member : others) {
            // LLVM does not look into a member that is misaligned.
            byte[] bare = member.name().getBytes(UTF_8);
            byte[] name = Arrays.copyOf(
                    bare, bare.length + Math.floorMod(-(out.size() + HEADER_BYTES + bare.length), Long.BYTES));
            int size = name.length + member.bytes().length;
            out.writeBytes(String.format(
                            Locale.ROOT, "%-16s%-12d%-6d%-6d%-8d%-10d`\n", LONG_NAME + name.length, 0, 0, 0, 644, size)
                    .getBytes(UTF_8));
            out.writeBytes(name);
            out.writeBytes(member.bytes());
            out.writeBytes("\n".repeat(size % 2).getBytes(UTF_8));
        }
        return out.toByteArray();
    }

    /** GNU's format lists long names in a member of their own, and BSD's puts each before its member's bytes. */
    private static List<Member> membersOf(Path path, byte[] bytes, boolean isThin) throws IOException {
        List<Member> members = new ArrayList<>();
        int longNamesAt = 0;
        int at = ARCHIVE.length();
        while (at + HEADER_BYTES <= bytes.length) {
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
                members.add(new Member(
                        bare,
                        isThin
                                ? Files.readAllBytes(path.resolveSibling(bare))
                                : Arrays.copyOfRange(bytes, start, end)));
            }
            at = end + end % 2;
        }
        return members;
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
