package hvx.core.ir;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;

/**
 * A scalar or a vector within a struct or an array. Any other value is its own leaf, and {@code void} has none.
 *
 * @param path the indices with which {@code extractvalue} reaches it
 * @param offset where it lies in memory
 */
public record Leaf(Type type, ImmutableIntList path, int offset) {
    /** In order. */
    public static MutableList<Leaf> of(Type whole) {
        MutableList<Leaf> leaves = Lists.mutable.empty();
        if (whole != Type.Special.VOID) {
            new Leaf(whole, IntLists.immutable.empty(), 0).addLeaves(leaves);
        }
        return leaves;
    }

    /** The type of a struct's field or an array's element. */
    public static Type field(Type aggregate, int index) {
        return aggregate instanceof Type.Array array
                ? array.element()
                : Layout.structOf(aggregate).fields().get(index);
    }

    private void addLeaves(MutableList<Leaf> leaves) {
        if (!Type.isAggregate(type)) {
            leaves.add(this);
            return;
        }
        long count = type instanceof Type.Array array
                ? array.length()
                : Layout.structOf(type).fields().size();
        for (int index = 0; index < count; index++) {
            long within = type instanceof Type.Array array
                    ? index * Layout.allocationSize(array.element())
                    : Layout.fieldOffset(Layout.structOf(type), index);
            new Leaf(field(type, index), path.newWith(index), offset + (int) within).addLeaves(leaves);
        }
    }
}
