package hvx.core.ir;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** A value that belongs to one function and knows its users. */
public abstract sealed class Local implements Value permits Argument, Instruction {
    private static final int LONGEST_SUCCESSION = 1000;

    private final Type type;
    private final int id;
    private String name = "";

    @Nullable
    Use firstUse;

    /** What has this value in its low bits, once this one is no longer used. */
    @Nullable
    Value successor;

    Local(Type type, int id) {
        this.type = type;
        this.id = id;
    }

    @Override
    public Type type() {
        return type;
    }

    /** Dense within the function, and never reused. */
    public int id() {
        return id;
    }

    /** Without {@code %} or quotes. The printer numbers values whose name is empty or all digits, and parts twins. */
    public String name() {
        return name;
    }

    public void setName(String name) {
        this.name = name;
    }

    public boolean isUsed() {
        return firstUse != null;
    }

    public boolean hasOneUse() {
        return firstUse != null && firstUse.next == null;
    }

    /** A snapshot, with one entry for each operand that holds this value. */
    public MutableList<Instruction> users() {
        MutableList<Instruction> users = Lists.mutable.empty();
        for (Use use = firstUse; use != null; use = use.next) {
            users.add(use.user);
        }
        return users;
    }

    /** Where a debugger can look for this value, after all the replacements so far. */
    public Value survivor() {
        Value last = this;
        // A pass may lead the uses of a replacement back to the original.
        for (int steps = 0;
                steps < LONGEST_SUCCESSION && last instanceof Local local && local.successor != null && !local.isUsed();
                steps++) {
            last = local.successor;
        }
        return last;
    }

    public void replaceUsesWith(Value replacement) {
        successor = replacement;
        while (firstUse != null && !equals(replacement)) {
            firstUse.set(replacement);
        }
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return this == other;
    }

    /** The id, so that hashed collections iterate alike on every run. */
    @Override
    public final int hashCode() {
        return id;
    }

    @Override
    public String toString() {
        return "%" + (name.isEmpty() ? "." + id : name);
    }
}
