package hvx.core.text;

import hvx.core.ir.Block;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Reads the operands of one function's instructions: values, labels, and metadata that may wrap values. */
final class OperandReader {
    private static final Set<String> DEBUG_RECORDS =
            Keywords.words("#dbg_value #dbg_declare #dbg_declare_value #dbg_assign #dbg_label");

    private final Readers readers;
    private final IrLexer in;
    private final LocalScope scope;

    OperandReader(Readers readers, LocalScope scope) {
        this.readers = readers;
        this.in = readers.in();
        this.scope = scope;
    }

    Value typedValue() {
        return value(readers.types().valueType());
    }

    /** A comma, then a type and a value. */
    Value nextTypedValue() {
        in.expect(',');
        return typedValue();
    }

    Value value(Type type) {
        return in.at(IrToken.LOCAL)
                ? scope.readValue(type)
                : readers.constants().constant(type);
    }

    /** Only the arguments of calls may be metadata. */
    Value argument(Type type) {
        if (type != Type.Special.METADATA) {
            return value(type);
        }
        Wrapping wrapping = new Wrapping();
        wrapping.element();
        return wrapping.finish();
    }

    Block block() {
        return scope.readBlock();
    }

    /** Reads {@code label %name}. */
    Block label() {
        in.expect("label");
        return block();
    }

    /** Reads {@code [label %a, label %b]}. */
    MutableList<Block> labels() {
        in.expect('[');
        MutableList<Block> labels = Lists.mutable.empty();
        while (in.hasElement(']', labels.isEmpty())) {
            labels.add(label());
        }
        return labels;
    }

    Value.Metadata debugRecord() {
        if (!DEBUG_RECORDS.contains(in.text())) {
            throw in.expected("an instruction or a debug record");
        }
        Wrapping wrapping = new Wrapping();
        wrapping.list();
        return wrapping.finish();
    }

    /** Cuts metadata into the values that it wraps and the text around them. */
    private final class Wrapping {
        private final MutableList<String> pieces = Lists.mutable.empty();
        private final MutableList<Value> wrapped = Lists.mutable.empty();
        private int pieceStart = in.start();

        void element() {
            if (in.at("!DIArgList")) {
                list();
            } else if (readers.metadata().atNode()) {
                readers.metadata().node();
            } else {
                pieces.add(in.text(pieceStart, in.start()));
                wrapped.add(typedValue());
                pieceStart = in.previousEnd();
            }
        }

        /** Reads a name and its elements in parentheses. */
        void list() {
            in.advance();
            in.expect('(');
            for (boolean first = true; in.hasElement(')', first); first = false) {
                element();
            }
        }

        Value.Metadata finish() {
            return new Value.Metadata(pieces.with(in.textSince(pieceStart)).toImmutable(), wrapped.toImmutable());
        }
    }
}
