package hvx.codegen.select.value;

import hvx.core.ir.Global;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;

/**
 * Which variables lie in {@code .sdata} and {@code .sbss}. Objects that clang compiled reach those from GP, so the choice
 * must be clang's.
 *
 * @param mostBytes the size of the largest, as {@code -G} gives it
 * @param usesGp whether our code reaches them from GP too, and not by their whole address
 */
public record SmallData(long mostBytes, boolean usesGp) {
    public static final SmallData NONE = new SmallData(0, false);

    /** Whether the variable is small data, unless its definition names a section. */
    public boolean holds(Global global) {
        if (!(global instanceof GlobalVariable variable)
                || mostBytes == 0
                || variable.kind() != GlobalVariable.Kind.VARIABLE
                || variable.linkage().hasAny("internal", "private", "thread_local")
                || variable.valueType() instanceof Type.Array
                || (variable.valueType() instanceof Type.Named named && named.body() == null)) {
            return false;
        }
        long size = Layout.allocationSize(variable.valueType());
        return size > 0 && size <= mostBytes;
    }

    /** A common block or a missing symbol may lie anywhere. */
    public boolean isReachedFromGp(Global global, int offset) {
        return usesGp
                && holds(global)
                && global.linkage().section().isEmpty()
                && global.properties().all().noneSatisfy(each -> each.name().endsWith("-section"))
                && !global.linkage().hasAny("common", "extern_weak")
                && offset >= 0
                && offset < Layout.allocationSize(((GlobalVariable) global).valueType());
    }
}
