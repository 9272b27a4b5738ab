package hvx.codegen.driver;

/** A module or a function on its way through the pass list, with what one pass leaves there for the next. */
abstract sealed class Job permits ModuleJob, FunctionJob {
    private final CompileSettings settings;
    private int applications;

    Job(CompileSettings settings) {
        this.settings = settings;
    }

    final CompileSettings settings() {
        return settings;
    }

    /** The code, in whatever form it now has. */
    abstract String text();

    /** Throws {@link IllegalStateException} if the pass has left the code ill-formed. */
    abstract void check(String pass);

    abstract void print(String text);

    /** The code is printed first, since it is most wanted when it is wrong. */
    final void finished(String pass) {
        if (settings.diagnostics().printAfter().contains(pass)) {
            print("; after " + pass + "\n" + text());
        }
        if (settings.diagnostics().checks()) {
            check(pass);
        }
    }

    /** Takes a pass's word on whether it found anything to work on. */
    final void report(boolean applied) {
        applications += applied ? 1 : 0;
    }

    /** Runs passes, and says whether any reported that it applied. */
    final boolean appliesIn(Runnable passes) {
        int before = applications;
        passes.run();
        return applications > before;
    }
}
