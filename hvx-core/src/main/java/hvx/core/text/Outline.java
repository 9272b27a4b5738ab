package hvx.core.text;

import hvx.core.ir.TextRange;
import java.util.EnumMap;
import java.util.Map;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** A module's text cut into its top-level entities, so that each can be read after those that it may refer to. */
final class Outline {
    enum Entity {
        TARGET,
        TYPE,
        ATTRIBUTE_GROUP,
        METADATA,
        /** A function, variable or alias. */
        SYMBOL,
        COMDAT,
        /** {@code source_filename} or {@code module asm}. */
        STRING,
        USE_LIST_ORDER,
        SUMMARY
    }

    private final Map<Entity, MutableList<TextRange>> spans = new EnumMap<>(Entity.class);

    Outline(IrLexer in, int length) {
        in.enter(new TextRange(0, length));
        Entity entity = entityAt(in);
        if (entity == null) {
            String found = in.at(IrToken.END) ? "the file is empty" : "LLVM IR does not start with " + in.quote();
            throw in.errorAt(
                    in.at(IrToken.END) ? 0 : in.start(),
                    found + "; to make IR from C or C++, run clang --target=hexagon -S -emit-llvm");
        }
        while (entity != null) {
            int start = in.start();
            Entity next;
            do {
                Brackets.skip(in);
                next = entityAt(in);
            } while (next == null && !in.at(IrToken.END));
            spans.computeIfAbsent(entity, absent -> Lists.mutable.empty()).add(new TextRange(start, in.start()));
            entity = next;
        }
    }

    /** In the order of the text. Each reaches to the start of the next entity. */
    ListIterable<TextRange> spansOf(Entity entity) {
        return spans.getOrDefault(entity, Lists.mutable.empty());
    }

    private static @Nullable Entity entityAt(IrLexer in) {
        if (in.at(IrToken.WORD)) {
            return switch (in.text()) {
                case "define", "declare" -> Entity.SYMBOL;
                case "attributes" -> Entity.ATTRIBUTE_GROUP;
                case "target" -> Entity.TARGET;
                case "source_filename", "module" -> Entity.STRING;
                case "uselistorder", "uselistorder_bb" -> Entity.USE_LIST_ORDER;
                default -> null;
            };
        } else if (in.peek() != '=') {
            return null;
        }
        return switch (in.token()) {
            case GLOBAL -> Entity.SYMBOL;
            case LOCAL -> Entity.TYPE;
            case METADATA -> Entity.METADATA;
            case COMDAT -> Entity.COMDAT;
            case SUMMARY -> Entity.SUMMARY;
            default -> null;
        };
    }
}
