package hvx.cli.cc;

import hvx.core.ir.Function;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.IrModule;
import hvx.core.ir.Layout;
import java.util.List;
import java.util.Optional;

/** What a build may ask of an object that only clang's back end provides. */
final class ClangOnly {
    private static final List<String> OPTIONS = List.of(
            "-funwind-tables",
            "-stack-protector",
            "-fstack-size-section",
            "-stack-usage-file",
            "-finstrument-function",
            "-fpatchable-function-entry",
            "-fxray-instrument",
            "-femulated-tls",
            "-pg",
            "-record-command-line",
            "-fwarn-stack-size",
            "+long-calls",
            "+reserved-r");

    private static final String SMALL_DATA = "-hexagon-small-data-threshold=";
    private static final long DEFAULT_SMALL_BYTES = 8;

    private ClangOnly() {}

    static Optional<String> askedBy(Job job, IrModule module) {
        if (job.startingWith("-debug-info-kind=").isPresent()) {
            return Optional.of("debug information");
        } else if (job.has("-fexceptions")
                && module.definitions().anySatisfy(each -> !each.attributes().has("nounwind"))) {
            return Optional.of("tables for exceptions to pass through");
        } else if (job.has("-fno-use-init-array")
                && module.globals().anySatisfy(each -> each.name().matches("llvm\\.global_[cd]tors"))) {
            return Optional.of("constructors in .ctors");
        } else if (module.globals().selectInstancesOf(Function.class).anySatisfy(ClangOnly::mustNotBeCalled)) {
            return Optional.of("the diagnostics of __attribute__((error)) and ((warning))");
        } else if (exportsSmallData(job, module)) {
            return Optional.of("small data, which -G0 turns off");
        }
        return OPTIONS.stream()
                .flatMap(prefix -> job.startingWith(prefix).stream())
                .findFirst();
    }

    private static boolean mustNotBeCalled(Function function) {
        return function.attributes().has("dontcall-error")
                || function.attributes().has("dontcall-warn");
    }

    /** Other objects reach a small variable from GP, and so need it in {@code .sdata}. */
    private static boolean exportsSmallData(Job job, IrModule module) {
        long threshold = job.startingWith(SMALL_DATA)
                .filter(word -> word.matches(".*=\\d{1,9}"))
                .map(word -> Long.parseLong(word.substring(SMALL_DATA.length())))
                .orElse(DEFAULT_SMALL_BYTES);
        return job.valueOf("-mrelocation-model").equals(Optional.of("static"))
                && module.globals()
                        .selectInstancesOf(GlobalVariable.class)
                        .anySatisfy(each -> each.kind() == GlobalVariable.Kind.VARIABLE
                                && each.initializer().isPresent()
                                && !each.linkage().hasAny("internal", "private", "appending")
                                && Layout.allocationSize(each.valueType()) <= threshold);
    }
}
