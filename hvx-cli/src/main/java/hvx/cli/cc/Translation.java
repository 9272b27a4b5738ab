package hvx.cli.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.cli.api.Lowering;
import hvx.cli.pass.Pass;
import hvx.cli.pass.Pipeline;
import hvx.codegen.driver.CodeGenerator;
import hvx.codegen.select.Sections;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.TargetOverride;
import hvx.core.ir.IrModule;
import hvx.core.text.IrPrinter;
import hvx.core.text.IrReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Takes one file's IR as far as the toolkit can: to machine code, or to lowered IR, or nowhere. */
final class Translation implements Pipeline.Listener {
    private final Order order;
    private final Job job;
    private final Pipeline pipeline;
    private final StringBuilder messages = new StringBuilder();
    /** Those of the attempt in progress, shown only if it succeeds. */
    private final List<Lowering.Remark> remarks = new ArrayList<>();

    private Translation(Order order) {
        this.order = order;
        this.job = order.job();
        this.pipeline = new Pipeline(
                        Pass.all(), TargetOverride.NONE, order.choices().always())
                .withChecks(order.choices().checks());
    }

    static Product of(Order order) {
        return new Translation(order).run();
    }

    @Override
    public void remark(Pass pass, Location place, String text) {
        remarks.add(new Lowering.Remark(pass.toString(), place, text));
    }

    private Product run() {
        Optional<byte[]> code = order.choices().backEnd() == Choices.BackEnd.CLANGS ? Optional.empty() : ownCode();
        if (code.isEmpty() && order.choices().isStrict()) {
            return new Product(Product.Kind.NOTHING, new byte[0], messages.toString());
        }
        byte[] bytes = code.orElseGet(() -> loweredForClang().getBytes(UTF_8));
        remarks.forEach(remark -> sayIfAsked(remark.toString()));
        return new Product(
                code.isPresent() ? Product.Kind.OUTPUT : Product.Kind.IR_FOR_CLANG, bytes, messages.toString());
    }

    private Optional<byte[]> ownCode() {
        try {
            IrModule module = IrReader.read(order.ir());
            Optional<String> lacking = ClangOnly.askedBy(job, module);
            if (lacking.isPresent()) {
                handOver(lacking.get());
                return Optional.empty();
            }
            pipeline.forOwnBackEnd().run(module, this);
            CodeGenerator generator = new CodeGenerator(
                            TargetOverride.NONE,
                            false,
                            (place, text) -> remarks.add(new Lowering.Remark("compile", place, text)))
                    .withChecks(order.choices().checks())
                    .withSections(new Sections(job.has("-ffunction-sections"), job.has("-fdata-sections")));
            byte[] code = job.wantsAssembly() ? generator.assembly(module).getBytes(UTF_8) : generator.object(module);
            explain("compiled by the toolkit's back end");
            return Optional.of(code);
        } catch (RuntimeException | StackOverflowError failure) {
            remarks.clear();
            if (failure instanceof InputException refusal) {
                handOver(refusal.location() + ": " + refusal.what());
            } else if (order.choices().isStrict()) {
                handOver("an internal error: " + failure);
            } else {
                giveWay("clang's back end is used", failure);
            }
            return Optional.empty();
        }
    }

    private void handOver(String cause) {
        if (order.choices().isStrict()) {
            say(job.input() + ": error: --strict forbids clang's back end, which is needed for " + cause);
        } else {
            explain("clang's back end is used, for " + cause);
        }
    }

    private String loweredForClang() {
        try {
            IrModule module = IrReader.read(order.ir());
            pipeline.run(module, this);
            return IrPrinter.print(module);
        } catch (RuntimeException | StackOverflowError failure) {
            giveWay("the toolkit's passes are left out", failure);
            return order.ir().text();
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
        if (order.choices().remarks()) {
            say(line);
        }
    }

    private void say(String line) {
        messages.append(line).append(System.lineSeparator());
    }
}
