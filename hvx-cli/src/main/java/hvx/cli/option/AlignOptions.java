package hvx.cli.option;

import hvx.align.api.Aligner;
import hvx.align.api.Alignment;
import hvx.core.api.Source;
import picocli.CommandLine.Option;

/** The flags of the align-vectors transform. */
public final class AlignOptions {
    @Option(names = "--always", description = "Realign even where the cost model declines.")
    private boolean always;

    public boolean always() {
        return always;
    }

    public Aligner aligner(IrInput input) {
        Aligner aligner = Aligner.standard().withTarget(input.target()).withAlways(always);
        return input.isC() ? aligner.withVectorizer(input.sources().vectorizes()) : aligner;
    }

    /** The realigned IR, under the name that messages give it. */
    public static Source result(Alignment alignment) {
        return new Source("<aligned>", alignment.ir());
    }
}
