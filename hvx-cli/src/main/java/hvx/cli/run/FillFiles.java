package hvx.cli.run;

import hvx.cli.io.UserFile;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The files that fills name. Each is read once, as it may be a pipe. */
final class FillFiles {
    /** The array is empty for raw bytes. */
    @SuppressWarnings("ArrayRecordComponent") // Contents are never compared.
    record Filling(String name, byte[] bytes, Optional<NumpyArray> array) {}

    private final Map<String, Filling> read = new HashMap<>();

    /** Empty unless the fill is {@code @FILE}. */
    Optional<Filling> of(@Nullable String fill) {
        if (fill == null || !fill.startsWith("@")) {
            return Optional.empty();
        }
        return Optional.of(read.computeIfAbsent(fill, absent -> {
            UserFile file = new UserFile(absent.substring(1));
            byte[] bytes = file.bytes();
            return new Filling(file.name(), bytes, NumpyArray.in(file, bytes));
        }));
    }

    Optional<NumpyArray> array(@Nullable String fill) {
        return of(fill).flatMap(Filling::array);
    }
}
