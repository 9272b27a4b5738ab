package hvx.cli.cc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.core.elf.Archive;
import hvx.core.elf.BitcodeSection;
import hvx.core.elf.BuildNote;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A file that a linker reads: an archive of members, or one object, which is its own only member. */
record LinkInput(String path, boolean isArchive, List<Member> members) {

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
        if (!Archive.isArchive(bytes)) {
            return new LinkInput(path, false, List.of(new Member(path, bytes)));
        }
        return new LinkInput(
                path,
                true,
                Archive.read(path, bytes).members().stream()
                        .map(member -> new Member(member.name(), member.bytes()))
                        .toList());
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
        out.writeBytes(Archive.MAGIC.getBytes(UTF_8));
        for (Member member : others) {
            // LLVM does not look into a member that is misaligned.
            byte[] bare = member.name().getBytes(UTF_8);
            byte[] name = Arrays.copyOf(
                    bare, bare.length + Math.floorMod(-(out.size() + Archive.HEADER_BYTES + bare.length), Long.BYTES));
            int size = name.length + member.bytes().length;
            out.writeBytes(String.format(
                            Locale.ROOT,
                            "%-16s%-12d%-6d%-6d%-8d%-10d`\n",
                            Archive.LONG_NAME + name.length,
                            0,
                            0,
                            0,
                            644,
                            size)
                    .getBytes(UTF_8));
            out.writeBytes(name);
            out.writeBytes(member.bytes());
            out.writeBytes("\n".repeat(size % 2).getBytes(UTF_8));
        }
        return out.toByteArray();
    }
}
