package hvx.cli;

import hvx.cli.io.UserFile;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code hvx completion}. */
@Command(
        name = "completion",
        description = "Prints a script that completes commands and flags in bash and zsh.",
        footer = "%nUse it with: source <(hvx completion)")
final class CompletionCommand implements Runnable {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public void run() {
        UserFile.STANDARD.write(AutoComplete.bash("hvx", spec.root().commandLine()));
    }
}
