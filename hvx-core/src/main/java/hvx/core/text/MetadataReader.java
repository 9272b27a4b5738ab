package hvx.core.text;

import hvx.core.ir.Instruction.Attachment;
import hvx.core.ir.MetadataTable;
import hvx.core.ir.TextRange;
import java.util.ArrayList;
import java.util.List;

/** Reads metadata as text, and makes sure that all it names is defined. */
final class MetadataReader {
    private final IrLexer in;
    private final MetadataTable table;
    private final GlobalScope symbols;
    private final List<TextRange> bodies = new ArrayList<>();

    MetadataReader(IrLexer in, MetadataTable table, GlobalScope symbols) {
        this.in = in;
        this.table = table;
        this.symbols = symbols;
    }

    /** Reads {@code !5 = ..} or {@code !name = ..}, leaving its references to {@link #checkDefinitions}. */
    void define() {
        int start = in.start();
        boolean numbered = in.atNumbered(IrToken.METADATA);
        String name = in.take(IrToken.METADATA, "a name");
        in.expect('=');
        int body = in.start();
        in.accept("distinct");
        bodies.add(in.rest());
        if (!in.accept('!')) {
            in.take(IrToken.METADATA, "a metadata node");
        }
        if (!in.at('{') && !in.at('(')) {
            throw in.expected("the contents of a metadata node");
        }
        Brackets.skip(in);
        if (!numbered) {
            table.define(name, in.textSince(body));
            return;
        } else if (!IrNames.isNumber(name) || name.length() > 9) {
            throw in.errorAt(start, "a metadata node's number must be below 1000000000");
        } else if (table.text("!" + name).isPresent()) {
            throw in.errorAt(start, "!" + name + " is defined twice");
        }
        table.define(Integer.parseInt(name), in.textSince(body));
    }

    void checkDefinitions() {
        for (TextRange body : bodies) {
            in.enter(body);
            node();
        }
    }

    /** Reads {@code !kind !node}. */
    Attachment attachment() {
        String kind = in.take(IrToken.METADATA, "metadata such as '!tbaa !1'");
        int start = in.start();
        node();
        return new Attachment(kind, in.textSince(start));
    }

    boolean atNode() {
        return in.at(IrToken.METADATA) || in.at('!');
    }

    /** Takes {@code !5}, {@code !"text"}, a tuple or a node such as {@code !DIExpression()}. */
    void node() {
        if (in.atNumbered(IrToken.METADATA)) {
            if (table.text(in.text()).isEmpty()) {
                throw in.error(in.quote() + " is not defined; is the file truncated?");
            }
            in.advance();
        } else if (in.at(IrToken.METADATA)) {
            in.advance();
            contents('(', ')');
        } else if (!in.accept('!')) {
            throw in.expected("a metadata node");
        } else if (in.at(IrToken.STRING)) {
            in.advance();
        } else {
            contents('{', '}');
        }
    }

    private void contents(char opener, char closer) {
        in.expect(opener);
        while (!in.accept(closer)) {
            if (atNode()) {
                node();
            } else if (in.at(IrToken.GLOBAL)) {
                symbols.readReference();
            } else {
                Brackets.skip(in);
            }
        }
    }
}
