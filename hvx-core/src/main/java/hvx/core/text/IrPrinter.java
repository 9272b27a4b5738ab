package hvx.core.text;

import hvx.core.ir.Function;
import hvx.core.ir.IrModule;
import hvx.core.ir.Span;
import java.util.Map;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Prints a module as it was read, with changed functions written anew, and added functions and metadata at the end. */
public final class IrPrinter {
    /** A span of the text, and what writes its replacement. */
    private record Edit(Span span, Runnable writer) {}

    private final IrModule module;
    private final String text;
    private final StringBuilder out;

    private IrPrinter(IrModule module) {
        this.module = module;
        this.text = module.source().text();
        this.out = new StringBuilder(text.length() + text.length() / 4);
    }

    public static String print(IrModule module) {
        IrPrinter printer = new IrPrinter(module);
        MutableList<Function> functions = module.globals().selectInstancesOf(Function.class);
        printer.copyText(printer.edits(functions));
        printer.appendAdditions(functions.select(function -> function.origin().isEmpty()));
        return printer.out.toString();
    }

    private MutableList<Edit> edits(MutableList<Function> functions) {
        MutableList<Edit> edits = Lists.mutable.empty();
        for (Function function : functions.select(Function::isChanged).reject(Function::isDeclaration)) {
            function.origin()
                    .ifPresent(origin -> edits.add(
                            new Edit(new Span(origin.header().start(), origin.end()), () -> write(function))));
        }
        if (edits.notEmpty()) {
            module.useListOrders().forEach(directive -> edits.add(new Edit(directive, () -> {})));
        }
        return edits.sortThisByInt(edit -> edit.span().start());
    }

    private void copyText(MutableList<Edit> edits) {
        int copied = 0;
        for (Edit edit : edits) {
            if (edit.span().start() >= copied) {
                out.append(text, copied, edit.span().start());
                edit.writer().run();
                copied = edit.span().end();
            }
        }
        out.append(text, copied, text.length());
    }

    private void appendAdditions(MutableList<Function> functions) {
        for (Function function : functions) {
            out.append('\n');
            write(function);
            out.append('\n');
        }
        Map<String, String> nodes = module.metadata().added();
        out.append(nodes.isEmpty() ? "" : "\n");
        nodes.forEach(
                (name, node) -> out.append(name).append(" = ").append(node).append('\n'));
    }

    private void write(Function function) {
        new FunctionPrinter(out, function).print();
    }
}
