package hvx.sim.session;

import hvx.core.api.Cpu;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Target;
import hvx.core.elf.BuildNote;
import hvx.core.elf.ObjectFile;
import hvx.core.elf.Section;
import hvx.sim.backtrace.Packets;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the vector length that linked files were built for. The same instructions mean different things at each, and
 * only our own objects record it.
 */
final class VectorLength {
    private final List<ObjectFile> files;
    private final boolean hasSource;

    /** @param hasSource whether one of the files was assembled for this run */
    VectorLength(List<ObjectFile> files, boolean hasSource) {
        this.files = files;
        this.hasSource = hasSource;
    }

    /** Empty if nothing shows it, or the files disagree. */
    OptionalInt find() {
        Set<Integer> lengths = recordedIn(files);
        if (lengths.size() > 1) {
            lengths = recordedIn(
                    files.stream().filter(file -> hasVectorForm(file, Cpu.V60)).toList());
        } else if (lengths.isEmpty() && files.stream().anyMatch(this::impliesDefault)) {
            lengths = Set.of(Target.DEFAULT.vectorBytes());
        }
        return lengths.size() == 1 ? OptionalInt.of(lengths.iterator().next()) : OptionalInt.empty();
    }

    /** For when {@link #find} has no answer, and a vector instruction is due. */
    InputException question() {
        String cause = recordedIn(files).isEmpty()
                ? "the code does not record its vector length"
                : "parts of the code were built for 64-byte vectors, and others for 128";
        return new InputException(
                Location.of(files.get(0).name()), cause + "; give --vector-length 128 or --vector-length 64");
    }

    /**
     * Assembly has the assembler's default. Linux runs programs with 128-byte vectors alone, and so does every chip
     * that has the vector instructions of v68.
     */
    private boolean impliesDefault(ObjectFile file) {
        return hasSource
                || BuildNote.VECTOR_BYTES.valuesIn(file.sections()).contains(BuildNote.ANY_LENGTH)
                || file.kind() != ObjectFile.Kind.RELOCATABLE
                || hasVectorForm(file, Cpu.V68);
    }

    private static Set<Integer> recordedIn(List<ObjectFile> files) {
        return files.stream()
                .flatMap(file -> BuildNote.VECTOR_BYTES.valuesIn(file.sections()).stream())
                .filter(bytes -> bytes == 64 || bytes == 128)
                .collect(Collectors.toSet());
    }

    private static boolean hasVectorForm(ObjectFile file, Cpu oldest) {
        return file.sections().stream()
                .filter(Section::isExecutable)
                .flatMap(section -> {
                    ByteBuffer code = ByteBuffer.wrap(section.contents()).order(ByteOrder.LITTLE_ENDIAN);
                    int end = code.limit() & -Integer.BYTES;
                    return Packets.between(at -> at < end ? code.getInt(at) : 0, 0, end).values().stream();
                })
                .flatMap(packet -> packet.instructions().stream())
                .anyMatch(each ->
                        each.form().unit().isVector() && each.form().since().isAtLeast(oldest));
    }
}
