package hvx.core.ir;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;

/**
 * The attributes of a function, result or parameter. {@code text} is as written, with references such as {@code #0};
 * {@code all} has those resolved.
 */
public record Attributes(String text, ImmutableList<Attribute> all) {
    public static final Attributes NONE = new Attributes("", Lists.immutable.empty());

    /** {@code align 4}, {@code memory(none)} and {@code "k"="v"} have the values {@code 4}, {@code none}, {@code v}. */
    public record Attribute(String name, String value, Optional<Type> type) {
        public Attribute(String name, String value) {
            this(name, value, Optional.empty());
        }
    }

    public boolean has(String name) {
        return value(name).isPresent();
    }

    public Optional<String> value(String name) {
        return all.detectOptional(attribute -> attribute.name().equals(name)).map(Attribute::value);
    }

    /** The type that {@code byval} names. */
    public Optional<Type> byValue() {
        return type("byval");
    }

    /** The type of what an operand of inline assembly points to. */
    public Optional<Type> elementType() {
        return type("elementtype");
    }

    private Optional<Type> type(String name) {
        return all.detectOptional(attribute -> attribute.name().equals(name)).flatMap(Attribute::type);
    }

    /** The stated {@code align}, or 1. */
    public int alignment() {
        return value("align")
                .map(text -> (int) Math.min(Long.parseLong(text), 1 << 30))
                .orElse(1);
    }
}
