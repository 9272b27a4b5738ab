package hvx.core.text;

import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.check.IrChecker;
import hvx.core.ir.IrModule;
import hvx.core.ir.TextRange;
import hvx.core.text.Outline.Entity;
import hvx.core.text.SymbolReader.Remainder;
import java.util.Locale;
import java.util.regex.Pattern;
import org.eclipse.collections.api.list.ListIterable;

/** Reads the IR text of LLVM 19 to 22, in time linear in its length. */
public final class IrReader {
    private static final Pattern DEFINITION = Pattern.compile("^\\h*+define\\h[^@\\v]*+@", Pattern.MULTILINE);

    private final Readers readers;
    private final IrLexer in;
    private final Outline outline;

    private IrReader(IrModule module) {
        readers = Readers.of(module);
        in = readers.in();
        outline = new Outline(in, module.source().text().length());
    }

    /** Whether a file's name or its text says that it is IR, and not assembly. */
    public static boolean isMeantFor(Source source) {
        String name = source.name().toLowerCase(Locale.ROOT);
        return name.endsWith(".ll")
                || name.endsWith(".bc")
                || DEFINITION.matcher(source.text()).find();
    }

    /**
     * Returns a module that {@link IrChecker} accepts, with no function marked as changed.
     *
     * @throws InputException at the first fault found
     */
    public static IrModule read(Source source) {
        IrModule module = new IrModule(IrDetection.asText(source));
        new IrReader(module).readEntities();
        IrChecker.check(module);
        return module;
    }

    private void readEntities() {
        // The triple follows the data layout, but makes for the clearer message.
        outline.spansOf(Entity.TARGET)
                .reverseForEach(span -> read(span, () -> IrDetection.readTarget(in, readers.module())));
        readAll(Entity.STRING, this::string);
        readAll(Entity.COMDAT, this::comdat);
        readers.types().define(outline.spansOf(Entity.TYPE));
        readAll(Entity.ATTRIBUTE_GROUP, readers.attributes()::defineGroup);
        readAll(Entity.METADATA, readers.metadata()::define);
        readSymbols();
        readers.metadata().checkDefinitions();
        outline.spansOf(Entity.USE_LIST_ORDER).forEach(readers.module()::addUseListOrder);
    }

    private void readSymbols() {
        SymbolReader symbols = new SymbolReader(readers);
        ListIterable<Remainder> remainders = outline.spansOf(Entity.SYMBOL).collect(span -> {
            in.enter(span);
            return symbols.declare();
        });
        remainders.forEach(remainder -> read(remainder.text(), remainder.reader()));
        readers.symbols().markTakenAddresses();
    }

    private void string() {
        if (in.accept("module")) {
            in.expect("asm");
            readers.module().assembly().add(in.takeString());
        } else {
            in.expect("source_filename");
            in.expect('=');
            in.takeString();
        }
    }

    private void comdat() {
        String name = in.take(IrToken.COMDAT, "a comdat such as $name");
        in.expect('=');
        in.expect("comdat");
        readers.module().comdatKinds().put(name, in.take(IrToken.WORD, "a kind of comdat, such as 'any'"));
    }

    private void readAll(Entity entity, Runnable reader) {
        outline.spansOf(entity).forEach(span -> read(span, reader));
    }

    private void read(TextRange span, Runnable reader) {
        in.enter(span);
        reader.run();
        in.require(IrToken.END, "the next definition");
    }
}
