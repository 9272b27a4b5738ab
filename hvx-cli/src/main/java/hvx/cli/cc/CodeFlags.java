package hvx.cli.cc;

import hvx.codegen.driver.CompileSettings;
import hvx.codegen.driver.Supported;
import hvx.codegen.print.Sections;
import hvx.codegen.select.value.SmallData;
import hvx.core.api.Cpu;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.ir.Function;
import hvx.core.ir.IrModule;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.collections.api.list.MutableList;

/** What a command of clang's asks of the code and the object, beyond what its IR says. */
public final class CodeFlags {
    /** Those of a file that came without a command. */
    public static final CodeFlags NONE = new CodeFlags(new ClangJob(List.of("clang", "-")));

    static final String SMALL_DATA = "-hexagon-small-data-threshold=";
    private static final long DEFAULT_SMALL_BYTES = 8;

    private final ClangJob job;

    CodeFlags(ClangJob job) {
        this.job = job;
    }

    /** Asks the compiler what a command that compiles one file means. */
    public static CodeFlags of(List<String> command) throws IOException {
        List<ClangJob> jobs = ClangJob.plannedFor(command);
        if (jobs.isEmpty()) {
            throw new IOException("it plans no compilation with these flags");
        }
        return new CodeFlags(jobs.get(0));
    }

    /**
     * The flags that make clang leave loops to our vectorizer. It then cannot obey a pragma that asks for vectors, and must
     * not warn of that.
     */
    public static List<String> leavingLoops(boolean vectorizes) {
        return vectorizes
                ? List.of(
                        "-Wno-pass-failed",
                        "-fno-vectorize",
                        "-mllvm",
                        "-unroll-runtime=false",
                        "-mllvm",
                        "-unroll-allow-partial=false",
                        "-mllvm",
                        "-unroll-allow-peeling=false")
                : List.of("-Wno-pass-failed");
    }

    /** The settings, changed to obey the flags. */
    public CompileSettings applyTo(CompileSettings settings) {
        Sections sections = new Sections(
                job.has("-ffunction-sections"),
                job.has("-fdata-sections"),
                !job.has("-fno-zero-initialized-in-bss"),
                !job.has("-fno-use-init-array"),
                smallData());
        return settings.withSections(sections)
                .withPositionIndependence(settings.positionIndependent() || relocationModelIs("pic"));
    }

    /**
     * The target that the flags choose, for a module that does not say it all itself: one of data alone, or one with a
     * function that has no attributes. Functions that do state a target must then agree.
     */
    TargetOverride targetFor(IrModule module) {
        Optional<Cpu> cpu = job.valueOf("-target-cpu")
                .filter(name -> name.matches("hexagonv\\d\\d"))
                .flatMap(name -> Cpu.numbered(Integer.parseInt(name.substring("hexagonv".length()))));
        MutableList<Function> stated = module.definitions()
                .select(each ->
                        each.attributes().has("target-cpu") && each.attributes().has("target-features"));
        if (cpu.isEmpty()
                || (stated.notEmpty() && stated.size() == module.definitions().size())) {
            return TargetOverride.NONE;
        }
        TargetOverride target = TargetOverride.of(new Target(cpu.get(), job.has("+hvx-length64b") ? 64 : 128));
        boolean isHvxOlder = !job.has("+hvx" + cpu.get())
                && stated.size() < module.definitions().size();
        if (isHvxOlder
                || stated.anySatisfy(each -> !each.mayUseHvx(TargetOverride.NONE)
                        || !target.applyTo(each.statedTarget()).equals(each.statedTarget()))) {
            throw new InputException(
                    Location.of(module.source().name()),
                    "a function that states no target is supported only if the flags, their version of HVX and all other functions agree on one");
        }
        return target;
    }

    /** Why our back end cannot do as the flags ask, if so. */
    public Optional<String> refusal() {
        // The first word is the program, and the last its input.
        Iterator<String> words = job.words().subList(1, job.words().size() - 1).iterator();
        Optional<String> refusal = Optional.empty();
        while (refusal.isEmpty() && words.hasNext()) {
            String flag = words.next();
            Supplier<String> value = () -> words.hasNext() ? words.next() : "";
            refusal = switch (flag) {
                case "-target-feature" -> Supported.FEATURE.refusal(value.get());
                case "-target-cpu" -> Supported.ATTRIBUTE.refusal("target-cpu=" + value.get());
                case "-mllvm" -> Supported.LLVM_OPTION.refusal(value.get().replaceFirst("^--", "-"));
                default ->
                    Supported.FLAG_WITH_VALUE.mentions(flag)
                            ? Supported.FLAG_WITH_VALUE.refusal(flag + "=" + value.get())
                            : Supported.FLAG.refusal(flag);
            };
        }
        return refusal;
    }

    /** GP is used only on request, and never for lld, which cannot link such code. */
    SmallData smallData() {
        Optional<Long> stated = job.startingWith(SMALL_DATA)
                .filter(word -> word.matches(".*=\\d{1,9}"))
                .map(word -> Long.parseLong(word.substring(SMALL_DATA.length())));
        boolean isForLld =
                job.isForLinkTime() || job.valueOf("-triple").orElse("").contains("linux");
        return relocationModelIs("static")
                ? new SmallData(stated.orElse(DEFAULT_SMALL_BYTES), stated.isPresent() && !isForLld)
                : SmallData.NONE;
    }

    private boolean relocationModelIs(String model) {
        return job.valueOf("-mrelocation-model").equals(Optional.of(model));
    }
}
