package hvx.core.analysis;

import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** A {@code getelementptr} as a sum in bytes: its base, then each index with the size that it steps over. */
public final class Indexing {
    public record Addend(Value value, int scale) {}

    private Indexing() {}

    public static MutableList<Addend> addends(Detail detail, ListIterable<? extends Value> operands) {
        MutableList<Addend> addends = Lists.mutable.of(new Addend(operands.getFirst(), 1));
        Type indexed = new Type.Array(0, ((Detail.Indexing) detail).source());
        for (int position = 1; position < operands.size(); position++) {
            Value index = operands.get(position);
            if (Type.isStruct(indexed)) {
                Type.Struct struct = Layout.structOf(indexed);
                int field = index instanceof Constant.Int number ? (int) number.value() : 0;
                addends.add(new Addend(Constant.i32(Layout.fieldOffset(struct, field)), 1));
                indexed = struct.fields().get(field);
            } else {
                indexed = indexed instanceof Type.Array array ? array.element() : Type.scalarOf(indexed);
                addends.add(new Addend(index, (int) Layout.allocationSize(indexed)));
            }
        }
        return addends;
    }
}
