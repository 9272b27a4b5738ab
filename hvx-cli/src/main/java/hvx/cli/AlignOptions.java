package hvx.cli;

import hvx.align.api.Aligner;
import hvx.core.api.TargetOverride;
import picocli.CommandLine.Option;

/** The flags of the align-vectors transform. */
final class AlignOptions {
    @Option(names = "--always", description = "Realign even where the cost model declines.")
    private boolean always;

    boolean always() {
        return always;
    }

    Aligner aligner(TargetOverride target) {
        return Aligner.standard().withTarget(target).withAlways(always);
    }
}
