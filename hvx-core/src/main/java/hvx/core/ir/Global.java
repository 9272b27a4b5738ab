package hvx.core.ir;

import org.jspecify.annotations.Nullable;

/** A symbol of the module. As an operand it is its address. */
public abstract sealed class Global implements Constant permits Function, GlobalVariable {
    private final String name;
    private Linkage linkage = Linkage.EXTERNAL;

    Global(String name) {
        this.name = name;
    }

    /** Without {@code @} or quotes. */
    public String name() {
        return name;
    }

    public Linkage linkage() {
        return linkage;
    }

    public void setLinkage(Linkage linkage) {
        this.linkage = linkage;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return this == other;
    }

    /** That of the name, so that hashed collections iterate alike on every run. */
    @Override
    public final int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return "@" + name;
    }
}
