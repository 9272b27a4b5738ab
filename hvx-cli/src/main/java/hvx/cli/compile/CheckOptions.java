package hvx.cli.compile;

import picocli.CommandLine.Option;

/** The flag that has the toolkit check its own work. */
final class CheckOptions {
    @Option(names = "--check-passes", description = "Check what each pass leaves, and name the first that goes wrong.")
    private boolean asked;

    boolean areAsked() {
        return asked;
    }
}
