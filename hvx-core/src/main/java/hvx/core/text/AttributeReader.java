package hvx.core.text;

import hvx.core.ir.Attributes;
import hvx.core.ir.Attributes.Attribute;
import hvx.core.ir.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Reads attributes, attribute groups, alignments and calling conventions. */
final class AttributeReader {
    private final IrLexer in;
    private final TypeReader types;
    private final Map<String, MutableList<Attribute>> groups = new HashMap<>();
    private final Map<String, Attributes> known = new HashMap<>();

    AttributeReader(IrLexer in, TypeReader types) {
        this.in = in;
        this.types = types;
    }

    /** Reads {@code attributes #0 = { .. }}. Any word will do there, since the braces show where the list ends. */
    void defineGroup() {
        in.expect("attributes");
        MutableList<Attribute> group =
                groups.computeIfAbsent(in.take(IrToken.HASH, "a group such as #0"), absent -> Lists.mutable.empty());
        in.expect('=');
        in.expect('{');
        while (!in.accept('}')) {
            group.add(attribute());
        }
    }

    /** The attributes that stand here, if any. */
    Attributes attributes() {
        if (!atAttribute()) {
            return Attributes.NONE;
        }
        int start = in.start();
        MutableList<Attribute> all = Lists.mutable.empty();
        do {
            if (in.at(IrToken.HASH)) {
                all.addAll(group());
            } else {
                all.add(attribute());
            }
        } while (atAttribute());
        return known.computeIfAbsent(in.textSince(start), text -> new Attributes(text, all.toImmutable()));
    }

    /** The number after {@code align}. LLVM's two largest alignments, which no int holds, read as 2^30. */
    int alignment() {
        int start = in.start();
        long alignment = in.takeCount("an alignment", 1, 1L << 32);
        if (Long.bitCount(alignment) != 1) {
            throw in.errorAt(start, "an alignment must be a power of two");
        }
        return (int) Math.min(alignment, 1 << 30);
    }

    /** As written, or empty. */
    String callingConvention() {
        int start = in.start();
        if (in.accept("cc")) {
            in.takeCount("a calling convention", 0, 1023);
        } else if (in.at(IrToken.WORD) && (in.text().endsWith("cc") || in.text().startsWith("cc"))) {
            in.advance();
        }
        return in.textSince(start);
    }

    private boolean atAttribute() {
        return in.at(IrToken.WORD)
                ? Keywords.ATTRIBUTES.contains(in.text())
                : in.at(IrToken.STRING) || in.atNumbered(IrToken.HASH);
    }

    private MutableList<Attribute> group() {
        int start = in.start();
        String number = in.take(IrToken.HASH, "a group");
        MutableList<Attribute> group = groups.get(number);
        if (group == null) {
            throw in.errorAt(start, "the attribute group #" + number + " is not defined; is the file truncated?");
        }
        return group;
    }

    private Attribute attribute() {
        if (in.at(IrToken.STRING)) {
            String name = in.takeString();
            // In quotes, a keyword is mere text and promises nothing.
            String key = Keywords.ATTRIBUTES.contains(name) ? '"' + name + '"' : name;
            return new Attribute(key, in.accept('=') ? in.takeString() : "");
        }
        String name = in.take(IrToken.WORD, "an attribute");
        if (name.equals("align")) {
            in.accept('=');
            boolean bracketed = in.accept('(');
            int alignment = alignment();
            if (bracketed) {
                in.expect(')');
            }
            return new Attribute(name, Integer.toString(alignment));
        } else if (in.accept('=')) {
            return new Attribute(name, Long.toString(in.takeCount("a number", 0, 1L << 32)));
        } else if (name.equals("byval") || name.equals("elementtype")) {
            in.expect('(');
            Type type = name.equals("byval") ? types.sizedType() : types.type();
            in.expect(')');
            return new Attribute(name, type.toString(), Optional.of(type));
        } else if (!in.at('(')) {
            return new Attribute(name, "");
        }
        int start = in.start();
        Brackets.skip(in);
        return new Attribute(name, in.text(start + 1, in.previousEnd() - 1).strip());
    }
}
