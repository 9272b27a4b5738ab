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
import hvx.core.isa.Hmx;
import hvx.core.text.IrReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Takes one file's IR as far as the toolkit can: to machine code, or to lowered IR, or nowhere. */
final class Translation {
    /** A function's features, its name, or the text of inline assembly. */
    private static final Pattern REQUEST =
            Pattern.compile("\"target-features\"=\"([^\"]*)|@(llvm\\.[\\w.]+)| asm [a-z ]*\"([^\"]*)");

    private final CompileRequest request;
    private final ClangJob job;
    private final CodeFlags flags;
    private final StringBuilder messages = new StringBuilder();
    /** Those of the attempt in progress, shown only if it succeeds. */
    private final List<Remark> remarks = new ArrayList<>();

    /** Why our back end cannot do it, once that is known. */
    private String cause = "";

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
            return new CompileResult(CompileResult.Kind.REFUSAL, cause.getBytes(UTF_8), "");
        } else if (!cause.isEmpty()) {
            say(job.input() + ": warning: clang's back end is used: " + cause);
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
        if (usesHmx()) {
            cause = Launcher.NO_HMX;
            return Optional.empty();
        }
        try {
            IrModule module = IrReader.read(request.ir());
            Optional<String> lacking = flags.refusal();
            if (lacking.isPresent()) {
                cause = lacking.get();
                return Optional.empty();
            }
            CodeGenerator generator = new CodeGenerator(flags.applyTo(settings(flags.targetFor(module))));
            byte[] code = job.wantsAssembly() ? generator.assembly(module).getBytes(UTF_8) : generator.object(module);
            explain("compiled by the toolkit's back end");
            return Optional.of(code);
        } catch (RuntimeException | StackOverflowError failure) {
            remarks.clear();
            cause = failure instanceof InputException refusal
                    ? refusal.location() + ": " + refusal.what()
                    : "internal error: " + failure;
            return Optional.empty();
        }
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

    private boolean usesHmx() {
        return REQUEST.matcher(request.ir().text())
                .results()
                .anyMatch(found -> found.group(1) != null
                        ? found.group(1).contains("+hmx")
                        : found.group(2) != null ? Hmx.hasIntrinsic(found.group(2)) : Hmx.hasText(found.group(3)));
    }

    private String loweredForClang() {
        if (cause.equals(Launcher.NO_HMX)) {
            return request.ir().text();
        }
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
        } else if (cause.isEmpty()) {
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
