package hvx.core.print;

import hvx.core.ir.Function;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IrModule;
import hvx.core.ir.TextRange;
import java.util.Map;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Prints a module as it was read, with changed functions written anew, and added functions and metadata at the end. */
public final class IrPrinter {
    /** A span of the text, and what writes its replacement. */
    private record Edit(TextRange span, Runnable writer) {}

    private static final Pattern STATED_LAYOUT = Pattern.compile("^\\s*target\\s+datalayout\\b", Pattern.MULTILINE);
    private static final String LAYOUT =
            "target datalayout = \"e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16"
                    + "-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048\"\n";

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
        // Without a layout, clang reads pointers as 64 bits wide, and refuses a mask of 32.
        if (functions.anySatisfy(each ->
                        each.intrinsic() == Intrinsic.PTRMASK && each.origin().isEmpty())
                && !STATED_LAYOUT.matcher(printer.text).find()) {
            printer.out.append(LAYOUT);
        }
        printer.copyText(printer.edits(functions));
        printer.appendAdditions(functions.select(function -> function.origin().isEmpty()));
        return printer.out.toString();
    }

    /** One function, without what it refers to. */
    public static String print(Function function) {
        StringBuilder out = new StringBuilder();
        new FunctionPrinter(out, function).print();
        return out.append('\n').toString();
    }

    private MutableList<Edit> edits(MutableList<Function> functions) {
        MutableList<Edit> edits = Lists.mutable.empty();
        for (Function function : functions.select(Function::isChanged).reject(Function::isDeclaration)) {
            function.origin()
                    .ifPresent(origin -> edits.add(
                            new Edit(new TextRange(origin.header().start(), origin.end()), () -> write(function))));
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
