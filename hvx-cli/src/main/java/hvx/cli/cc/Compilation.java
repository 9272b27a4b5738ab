package hvx.cli.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.cli.api.Lowering;
import hvx.cli.io.UserFile;
import hvx.cli.pass.Pass;
import hvx.cli.pass.Pipeline;
import hvx.codegen.driver.CodeGenerator;
import hvx.codegen.select.Sections;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.host.Programs;
import hvx.core.ir.IrModule;
import hvx.core.text.IrPrinter;
import hvx.core.text.IrReader;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verdict;
import hvx.sim.api.Verification;
import hvx.sim.api.Verification.Outcome;
import hvx.sim.api.Verifier;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One source file's way from clang's IR to the file that the build asked for. */
final class Compilation implements Pipeline.Listener {
    private static final int DIFFERENT = 1;

    private final Launcher launcher;
    private final Job job;
    /** Those of the attempt in progress, shown only if it succeeds. */
    private final List<Lowering.Remark> remarks = new ArrayList<>();

    Compilation(Launcher launcher, Job job) {
        this.launcher = launcher;
        this.job = job;
    }

    /** Returns the exit status. */
    int run(Source ir) throws IOException {
        byte[] code = launcher.usesOwnBackEnd() ? ownCode(ir).orElse(null) : null;
        if (code == null) {
            Programs.Output back =
                    Programs.capture(job.backEndCommand(), loweredForClang(ir).getBytes(UTF_8));
            System.err.print(back.errors());
            if (back.status() != 0) {
                return back.status();
            }
            code = back.out();
        }
        if (launcher.remarks()) {
            remarks.forEach(System.err::println);
        }
        if (launcher.verifier().isPresent() && differs(launcher.verifier().get(), ir, code)) {
            return DIFFERENT;
        }
        new UserFile(job.output()).write(code);
        return 0;
    }

    @Override
    public void remark(Pass pass, Location place, String text) {
        remarks.add(new Lowering.Remark(pass.toString(), place, text));
    }

    private Optional<byte[]> ownCode(Source ir) {
        try {
            IrModule module = IrReader.read(ir);
            Optional<String> lacking = ClangOnly.askedBy(job, module);
            if (lacking.isPresent()) {
                launcher.remark(job.input(), "clang's back end is used, for " + lacking.get());
                return Optional.empty();
            }
            launcher.pipeline().forOwnBackEnd().run(module, this);
            CodeGenerator generator = new CodeGenerator(
                            TargetOverride.NONE,
                            false,
                            (place, text) -> remarks.add(new Lowering.Remark("compile", place, text)))
                    .withSections(new Sections(job.has("-ffunction-sections"), job.has("-fdata-sections")));
            byte[] code = job.wantsAssembly() ? generator.assembly(module).getBytes(UTF_8) : generator.object(module);
            launcher.remark(job.input(), "compiled by the toolkit's back end");
            return Optional.of(code);
        } catch (RuntimeException | StackOverflowError failure) {
            giveWay("clang's back end is used", failure);
            return Optional.empty();
        }
    }

    private String loweredForClang(Source ir) {
        try {
            IrModule module = IrReader.read(ir);
            launcher.pipeline().run(module, this);
            return IrPrinter.print(module);
        } catch (RuntimeException | StackOverflowError failure) {
            giveWay("the toolkit's passes are left out", failure);
            return ir.text();
        }
    }

    /** A refusal is expected and a fault of ours is not, but neither should break a build that clang can finish. */
    private void giveWay(String consequence, Throwable failure) {
        remarks.clear();
        if (failure instanceof InputException refusal) {
            launcher.remark(job.input(), consequence + ": " + refusal.location() + ": " + refusal.what());
        } else {
            warn(consequence + ", after an internal error: " + failure);
        }
    }

    private boolean differs(Verifier verifier, Source ir, byte[] code) {
        Verification found;
        try {
            found = verifier.verify(
                    ir,
                    job.wantsAssembly()
                            ? Candidate.assembly(Source.of(job.output(), code))
                            : Candidate.object(job.output(), code));
        } catch (InputException refusal) {
            warn("not verified: " + refusal.location() + ": " + refusal.what());
            return false;
        }
        for (Verdict verdict : found.verdicts()) {
            switch (verdict.outcome()) {
                case SAME -> launcher.remark(job.input(), verdict.report().strip());
                case UNDECIDED -> warn(verdict.report().strip());
                case DIFFERENT -> System.err.print(job.input() + ": error: " + verdict.report());
            }
        }
        return found.outcome() == Outcome.DIFFERENT;
    }

    private void warn(String text) {
        System.err.println(job.input() + ": warning: " + text);
    }
}
