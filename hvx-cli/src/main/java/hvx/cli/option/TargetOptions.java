package hvx.cli.option;

import hvx.core.api.Cpu;
import hvx.core.api.TargetOverride;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags that override what an input says of its target. */
public final class TargetOptions {
    @Option(
            names = "--cpu",
            paramLabel = "VERSION",
            description = "One of ${COMPLETION-CANDIDATES}. Default: what the input says, or v68.")
    private @Nullable Cpu cpu;

    @Option(
            names = "--vector-length",
            paramLabel = "BYTES",
            converter = VectorLength.class,
            description = "64 or 128. Default: what the input says, or 128.")
    private @Nullable Integer vectorBytes;

    public TargetOverride override() {
        return new TargetOverride(
                Optional.ofNullable(cpu), vectorBytes == null ? OptionalInt.empty() : OptionalInt.of(vectorBytes));
    }

    static final class VectorLength implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.equals("64") && !text.equals("128")) {
                throw new TypeConversionException("a vector has 64 or 128 bytes, not '" + text + "'");
            }
            return Integer.valueOf(text);
        }
    }
}
