package hvx.codegen.print;

import hvx.core.ir.Constant;
import hvx.core.ir.Global;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Layout;
import hvx.core.ir.Numbers;
import hvx.core.ir.Type;
import java.util.Set;

/** What a symbol holds, which decides the kind of its section. */
enum SectionKind {
    CODE(".text", "ax", "implicit-section-name"),
    DATA(".data", "aw", "data-section"),
    ZEROES(".bss", "aw", "bss-section"),
    CONSTANT(".rodata", "a", "rodata-section"),
    /** Constant once the loader has put the addresses in. */
    RELOCATED(".data.rel.ro", "aw", "relro-section"),
    THREAD_DATA(".tdata", "awT", ""),
    THREAD_ZEROES(".tbss", "awT", "");

    final String usualSection;
    final String flags;
    /** The attribute by which {@code #pragma clang section} names another section. */
    final String pragma;

    SectionKind(String usualSection, String flags, String pragma) {
        this.usualSection = usualSection;
        this.flags = flags;
        this.pragma = pragma;
    }

    static SectionKind of(Global global, boolean isPositionIndependent, Sections sections) {
        if (!(global instanceof GlobalVariable variable)) {
            return CODE;
        }
        Constant initializer = variable.initializer().orElseThrow();
        boolean isConstant = variable.kind() == GlobalVariable.Kind.CONSTANT;
        boolean isZeroes = sections.zeroesInBss()
                && !isConstant
                && variable.linkage().section().isEmpty()
                && DataWriter.isBlank(initializer);
        if (variable.linkage().hasAny("thread_local")) {
            return isZeroes ? THREAD_ZEROES : THREAD_DATA;
        } else if (!isConstant) {
            return isZeroes ? ZEROES : DATA;
        }
        return isPositionIndependent && holdsAddress(initializer) ? RELOCATED : CONSTANT;
    }

    Placement in(String section) {
        return Placement.of(section, flags, this == ZEROES || this == THREAD_ZEROES);
    }

    static boolean holdsAddress(Constant constant) {
        return constant instanceof Constant.Aggregate aggregate
                ? aggregate.elements().anySatisfy(SectionKind::holdsAddress)
                : constant instanceof Global
                        || constant instanceof Constant.Expression
                        || constant instanceof Constant.Opaque
                        || (constant instanceof Constant.Splat
                                && Numbers.packed(constant).isEmpty());
    }

    /** The bytes of a character, if the constant is a string whose only zero is its last character; otherwise zero. */
    static int characterSize(Constant constant) {
        if (constant instanceof Constant.Bytes string) {
            return !string.bytes().isEmpty()
                            && string.bytes().indexOf(0) == string.bytes().length() - 1
                    ? 1
                    : 0;
        } else if (constant.type() instanceof Type.Array array
                && Set.<Type>of(Type.I8, Type.I16, Type.I32).contains(array.element())) {
            long size = Layout.allocationSize(array.element());
            boolean isString = constant instanceof Constant.Aggregate list
                    ? list.elements().notEmpty()
                            && !holdsAddress(list)
                            && list.elements().detectIndex(DataWriter::isBlank)
                                    == list.elements().size() - 1
                    : constant instanceof Constant.Zero && Layout.allocationSize(array) == size;
            return isString ? (int) size : 0;
        }
        return 0;
    }
}
