package hvx.cli.pass;

import hvx.align.report.AlignPass;
import hvx.codegen.arithmetic.LowerArithmetic;
import hvx.codegen.matrix.LowerMatrices;
import hvx.codegen.shuffle.LowerShuffles;
import hvx.codegen.types.LegalizeTypes;
import hvx.core.ir.Function;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The one pass list: every pass over LLVM IR, in the order in which {@code lower} and {@code compile} run them. */
public enum Pass {
    MATRICES,
    SHUFFLES,
    ARITHMETIC,
    MASKS,
    TYPES,
    ALIGN;

    public static List<Pass> all() {
        return List.of(values());
    }

    /** The pass that users call by this name. */
    public static Pass named(String name) {
        return Arrays.stream(values())
                .filter(pass -> pass.toString().equals(name))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("no pass is named '" + name + "'; the passes are " + all()));
    }

    hvx.core.pass.Pass<Function> step(Pipeline settings) {
        return switch (this) {
            case MATRICES -> new LowerMatrices(settings.layout());
            case SHUFFLES -> new LowerShuffles();
            case ARITHMETIC -> new LowerArithmetic();
            case TYPES -> new LegalizeTypes(settings.layout());
            case MASKS, ALIGN -> new AlignPass(settings.target(), settings.backEnd(), settings.always(), this == MASKS);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
