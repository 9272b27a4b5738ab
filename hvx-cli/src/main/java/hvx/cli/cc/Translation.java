package hvx.cli.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.codegen.driver.CodeGenerator;
import hvx.codegen.driver.CompileSettings;
import hvx.codegen.driver.Diagnostics;
import hvx.codegen.print.ModuleNeeds;
import hvx.core.api.InputException;
import hvx.core.api.Remark;
import hvx.core.api.TargetOverride;
import hvx.core.ir.IrModule;
import hvx.core.ir.MetadataTable;
import hvx.core.text.IrReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Takes one file's IR as far as the toolkit can: to machine code, or to lowered IR, or nowhere. */
final class Translation {
    private final CompileRequest request;
    private final ClangJob job;
    private final CodeFlags flags;
    private final StringBuilder messages = new StringBuilder();
    /** Those of the attempt in progress, shown only if it succeeds. */
    private final List<Remark> remarks = new ArrayList<>();

    private Translation(CompileRequest request) {
        this.request = request;
        this.job = request.job();
        this.flags = new CodeFlags(job);
    }

    static CompileResult of(CompileRequest request) {
        return new Translation(request).run();
    }

    private CompileResult run() {
        Optional<byte[]> code = request.choices().backEnd() == Choices.BackEnd.CLANGS ? Optional.empty() : ownCode();
        if (code.isEmpty() && request.choices().isStrict()) {
            return new CompileResult(CompileResult.Kind.NOTHING, new byte[0], messages.toString());
        }
        byte[] bytes = code.orElseGet(() -> loweredForClang().getBytes(UTF_8));
        remarks.stream()
                .filter(remark -> remark.isWarning() || request.choices().remarks())
                .forEach(remark -> say(remark.toString()));
        return new CompileResult(
                code.isPresent() ? CompileResult.Kind.OUTPUT : CompileResult.Kind.IR_FOR_CLANG,
                bytes,
                messages.toString());
    }

    private Optional<byte[]> ownCode() {
        try {
            IrModule module = IrReader.read(request.ir());
            Optional<String> lacking = hasDebugInformation(module)
                    ? Optional.of("debug information is not supported")
                    : flags.refusal(module);
            if (lacking.isPresent()) {
                handOver(lacking.get());
                return Optional.empty();
            }
            CodeGenerator generator = new CodeGenerator(flags.applyTo(settings(flags.targetFor(module))));
            byte[] code = job.wantsAssembly() ? generator.assembly(module).getBytes(UTF_8) : generator.object(module);
            explain("compiled by the toolkit's back end");
            return Optional.of(code);
        } catch (RuntimeException | StackOverflowError failure) {
            remarks.clear();
            if (failure instanceof InputException refusal) {
                handOver(refusal.location() + ": " + refusal.what());
            } else if (request.choices().isStrict()) {
                handOver("internal error: " + failure);
            } else {
                giveWay("clang's back end is used", failure);
            }
            return Optional.empty();
        }
    }

    /** Remarks such as {@code -Rpass} bring source lines too, but no tables. */
    private static boolean hasDebugInformation(IrModule module) {
        MetadataTable metadata = module.metadata();
        return metadata.named("llvm.dbg.cu")
                .anySatisfy(unit -> !metadata.text(unit).orElse("").contains("emissionKind: NoDebug"));
    }

    private CompileSettings settings(TargetOverride target) {
        return CompileSettings.STANDARD
                .withTarget(target)
                .withVectorizing(job.vectorizes())
                .withAlways(request.choices().always())
                .withDiagnostics(Diagnostics.NONE
                        .withRemarks(remarks::add)
                        .withChecks(request.choices().checks()));
    }

    private void handOver(String cause) {
        if (request.choices().isStrict()) {
            say(job.input() + ": error: --strict forbids clang's back end, and ours cannot do it: " + cause);
        } else {
            explain("clang's back end is used: " + cause);
        }
    }

    private String loweredForClang() {
        try {
            IrModule module = IrReader.read(request.ir());
            TargetOverride target = flags.targetFor(module);
            return new CodeGenerator(settings(target)).lowered(module)
                    + new ModuleNeeds(module, target)
                            .notes().stream()
                                    .map(line -> "module asm \"" + line + "\"\n")
                                    .collect(Collectors.joining());
        } catch (RuntimeException | StackOverflowError failure) {
            giveWay("the toolkit's passes are left out", failure);
            return request.ir().text();
        }
    }

    /** A refusal is expected and a fault of ours is not, but neither should break a build that clang can finish. */
    private void giveWay(String consequence, Throwable failure) {
        remarks.clear();
        if (failure instanceof InputException refusal) {
            explain(consequence + ": " + refusal.location() + ": " + refusal.what());
        } else {
            say(job.input() + ": warning: " + consequence + ", after an internal error: " + failure);
        }
    }

    private void explain(String text) {
        sayIfAsked(job.input() + ": remark: " + text);
    }

    private void sayIfAsked(String line) {
        if (request.choices().remarks()) {
            say(line);
        }
    }

    private void say(String line) {
        messages.append(line).append(System.lineSeparator());
    }
}
