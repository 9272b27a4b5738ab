package hvx.cli.pass;

import hvx.codegen.arithmetic.LowerArithmetic;
import hvx.codegen.matrix.LowerMatrices;
import hvx.codegen.pass.FunctionPass;
import hvx.codegen.shuffle.LowerShuffles;
import hvx.codegen.types.LegalizeTypes;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** The one pass list: every pass over LLVM IR, in the order in which {@code lower} and {@code compile} run them. */
@SuppressWarnings("ImmutableEnumChecker") // The steps hold no state.
public enum Pass {
    MATRICES(Step.with(settings -> new LowerMatrices(settings.layout()))),
    SHUFFLES(LowerShuffles::new),
    ARITHMETIC(LowerArithmetic::new),
    MASKS(new AlignStep(true)),
    TYPES(Step.with(settings -> new LegalizeTypes(settings.layout()))),
    ALIGN(new AlignStep(false));

    private final Step step;

    Pass(Supplier<FunctionPass> lowering) {
        this(Step.with(settings -> lowering.get()));
    }

    Pass(Step step) {
        this.step = step;
    }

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

    Step step() {
        return step;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
