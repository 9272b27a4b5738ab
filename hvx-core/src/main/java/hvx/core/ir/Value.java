package hvx.core.ir;

import org.eclipse.collections.api.list.ImmutableList;

/** Anything that can be an operand. */
public sealed interface Value permits Local, Constant, Value.InlineAssembly, Value.Metadata {
    Type type();

    /** Whether it is the constant {@code undef} or {@code poison}. */
    default boolean isUndefined() {
        return this instanceof Constant.Undef || this instanceof Constant.Poison;
    }

    /** A callee, kept as written from {@code asm} to the end of its constraints. */
    record InlineAssembly(String text) implements Value {
        @Override
        public Type type() {
            return Type.PTR;
        }
    }

    /**
     * A metadata operand: pieces of text, with the values that it wraps standing between them. Wrapping a value is
     * not a use of it; once the value is erased, the printer writes {@code poison} in its place.
     */
    record Metadata(ImmutableList<String> pieces, ImmutableList<Value> wrapped) implements Value {
        @Override
        public Type type() {
            return Type.Special.METADATA;
        }
    }
}
