package hvx.core.ir;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A global variable, or an alias, whose initializer is then what it stands for. */
public final class GlobalVariable extends Global {
    public enum Kind {
        VARIABLE,
        CONSTANT,
        ALIAS
    }

    private final Type.Pointer type;
    private final Kind kind;
    private final Type valueType;
    private final int alignment;
    private @Nullable Constant initializer;

    public GlobalVariable(String name, Type.Pointer type, Kind kind, Type valueType, int alignment) {
        super(name);
        this.type = type;
        this.kind = kind;
        this.valueType = valueType;
        this.alignment = alignment;
    }

    @Override
    public Type type() {
        return type;
    }

    public Kind kind() {
        return kind;
    }

    public Type valueType() {
        return valueType;
    }

    /** As stated, or 1. */
    public int alignment() {
        return alignment;
    }

    public Optional<Constant> initializer() {
        return Optional.ofNullable(initializer);
    }

    public void setInitializer(Constant initializer) {
        this.initializer = initializer;
    }
}
