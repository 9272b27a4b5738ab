package hvx.cli.cc;

import hvx.cli.io.FileMode;
import hvx.cli.io.UserFile;
import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.host.Programs;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verdict;
import hvx.sim.api.Verification;
import hvx.sim.api.Verification.Outcome;
import hvx.sim.api.Verifier;
import java.io.IOException;

/** One source file's way from clang's IR to the file that the build asked for, which gets the mode that it had. */
record Compilation(Launcher launcher, Job job, FileMode mode) {
    private static final int DIFFERENT = 1;
    private static final int REFUSED = 2;

    /** Returns the exit status. */
    int run(Source ir) throws IOException {
        Product product = translate(new Order(job, ir, launcher.choices()));
        System.err.print(product.messages());
        byte[] code = product.bytes();
        if (product.kind() == Product.Kind.NOTHING) {
            return REFUSED;
        } else if (product.kind() == Product.Kind.IR_FOR_CLANG) {
            Programs.Output back = Programs.capture(job.backEndCommand(), product.bytes());
            System.err.print(back.errors());
            if (back.status() != 0) {
                return back.status();
            }
            code = back.out();
        }
        if (launcher.verifier().isPresent() && differs(launcher.verifier().get(), ir, code)) {
            return DIFFERENT;
        }
        new UserFile(job.output()).write(code, mode);
        return 0;
    }

    /** The server only saves time, so whatever becomes of it, the work gets done. */
    private Product translate(Order order) {
        if (launcher.server().isPresent()) {
            try {
                return launcher.server().get().translate(order);
            } catch (IOException failure) {
                launcher.remark(job.input(), "the server is not used: " + failure);
            }
        }
        return Translation.of(order);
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
