package hvx.cli.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.cli.io.FileMode;
import hvx.cli.io.UserFile;
import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.elf.BitcodeSection;
import hvx.core.host.Programs;
import hvx.core.text.IrReader;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verdict;
import hvx.sim.api.Verification;
import hvx.sim.api.Verification.Outcome;
import hvx.sim.api.Verifier;
import java.io.IOException;

/** One source file's way from clang's IR to the file that the build asked for, which gets the mode that it had. */
record Compilation(Launcher launcher, ClangJob job, FileMode mode) {
    private static final int DIFFERENT = 1;
    private static final int REFUSED = 2;
    private static final int UNCHECKED = 3;

    /** Returns the exit status. */
    int run(Source ir) throws IOException {
        return finish(ir, translate(ir, launcher.choices()));
    }

    /** Writes the file, and returns the exit status. */
    int finish(Source ir, CompileResult result) throws IOException {
        System.err.print(result.messages());
        byte[] code = result.bytes();
        if (result.kind() == CompileResult.Kind.REFUSAL) {
            System.err.println(job.input() + ": error: --strict forbids clang's back end, and ours cannot do it: "
                    + new String(code, UTF_8));
            return REFUSED;
        } else if (result.kind() == CompileResult.Kind.IR_FOR_CLANG) {
            Programs.Output back = Programs.capture(job.backEndCommand(), result.bytes());
            System.err.print(back.errors());
            if (back.status() != 0) {
                return back.status();
            }
            code = back.out();
        }
        int status = 0;
        if (launcher.verifier().isPresent()) {
            boolean isOurs = result.kind() == CompileResult.Kind.OUTPUT;
            status = verify(launcher.verifier().get().withQfloatOnlyWhereAllowed(isOurs), ir, code);
        }
        if (status == 0) {
            new UserFile(job.output()).write(withBitcode(code, ir, result), mode);
        }
        return status;
    }

    /**
     * The link may not go through us, so an object for {@code -flto} has both code and bitcode. A file that our back end has
     * refused gets no bitcode, or it would be refused again with the whole program.
     */
    private byte[] withBitcode(byte[] code, Source ir, CompileResult result) throws IOException {
        boolean isMergeable =
                result.kind() == CompileResult.Kind.OUTPUT || launcher.choices().backEnd() == Choices.BackEnd.CLANGS;
        return job.defersCode() && isMergeable
                ? BitcodeSection.addTo(code, new Bitcode(job).of(LinkTimeCode.withFlags(ir.text(), job)))
                : code;
    }

    /** The server only saves time, so whatever becomes of it, the work gets done. */
    CompileResult translate(Source ir, Choices choices) {
        CompileRequest request = new CompileRequest(job, ir, choices);
        if (launcher.server().isPresent()) {
            try {
                return launcher.server().get().translate(request);
            } catch (IOException failure) {
                launcher.remark(job.input(), "the server is not used: " + failure);
            }
        }
        return Translation.of(request);
    }

    /** Returns the exit status. A file of data alone has nothing that needs a check. */
    private int verify(Verifier verifier, Source ir, byte[] code) {
        Candidate output = job.wantsAssembly()
                ? Candidate.assembly(Source.of(job.output(), code))
                : Candidate.object(job.output(), code);
        if (launcher.proof().isPresent()) {
            return IrReader.read(ir).definitions().isEmpty()
                    ? 0
                    : launcher.proof().get().check(verifier, ir, output);
        }
        Verification found;
        try {
            found = verifier.verify(ir, output);
        } catch (InputException refusal) {
            return unchecked(refusal.location() + ": " + refusal.what());
        }
        for (Verdict verdict : found.verdicts()) {
            switch (verdict.outcome()) {
                case SAME -> launcher.remark(job.input(), verdict.report().strip());
                case UNDECIDED -> System.err.print(job.input() + ": warning: " + verdict.report());
                case DIFFERENT -> System.err.print(job.input() + ": error: " + verdict.report());
            }
        }
        if (found.outcome() == Outcome.DIFFERENT) {
            return DIFFERENT;
        }
        boolean checkedAny = found.verdicts().stream().anyMatch(verdict -> verdict.outcome() == Outcome.SAME);
        return checkedAny || found.verdicts().isEmpty() ? 0 : unchecked("every function is undecided");
    }

    private int unchecked(String why) {
        System.err.println(job.input() + ": error: --verify could check nothing: " + why);
        return UNCHECKED;
    }
}
