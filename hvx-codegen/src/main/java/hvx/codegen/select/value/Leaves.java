package hvx.codegen.select.value;

import hvx.core.ir.Constant;
import hvx.core.ir.Layout;
import hvx.core.ir.Leaf;
import hvx.core.ir.Type;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;

/** The scalars and vectors that make up a struct or an array, in order. Any other value is its own leaf. */
public final class Leaves {
    private Leaves() {}

    public static MutableList<Type> of(Type type) {
        return Leaf.of(type).collect(Leaf::type);
    }

    static MutableList<Constant> of(Constant constant) {
        if (!Type.isAggregate(constant.type())) {
            return Lists.mutable.of(constant);
        } else if (constant instanceof Constant.Aggregate aggregate) {
            return aggregate.elements().flatCollect(Leaves::of, Lists.mutable.empty());
        } else if (constant instanceof Constant.Bytes string) {
            return Lists.mutable.fromStream(string.bytes().chars().mapToObj(each -> new Constant.Int(Type.I8, each)));
        }
        return of(constant.type()).collect(Constant.Zero::new);
    }

    /** How many leaves come before the part at the end of a path. */
    public static int before(Type type, IntList path) {
        int leaves = 0;
        Type part = type;
        for (int field : path.toArray()) {
            leaves += (int) fields(part).take(field).sumOfInt(each -> of(each).size());
            part = fields(part).get(field);
        }
        return leaves;
    }

    private static ListIterable<Type> fields(Type type) {
        return type instanceof Type.Array array
                ? Lists.mutable.withNValues((int) array.length(), array::element)
                : Layout.structOf(type).fields();
    }
}
