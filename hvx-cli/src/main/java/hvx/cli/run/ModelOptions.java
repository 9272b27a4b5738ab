package hvx.cli.run;

import hvx.cli.io.UserFile;
import hvx.core.api.TimingModel;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose a timing model. */
final class ModelOptions {
    private enum Name {
        DEFAULT,
        DOCUMENTED
    }

    @Option(
            names = "--model",
            paramLabel = "NAME",
            description = "The timing model: default, or documented for only what the HVX manual states.")
    private Name name = Name.DEFAULT;

    @Option(
            names = "--parameters",
            paramLabel = "FILE",
            description = "Changes the model by lines such as 'split_access = 2'.")
    private @Nullable UserFile parameters;

    TimingModel model() {
        TimingModel model = name == Name.DOCUMENTED ? TimingModel.documented() : TimingModel.standard();
        return parameters == null ? model : model.with(parameters.source());
    }
}
