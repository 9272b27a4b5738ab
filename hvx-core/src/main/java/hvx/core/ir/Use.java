package hvx.core.ir;

import org.jspecify.annotations.Nullable;

/** One operand of an instruction, linked into its value's list of uses so that it can leave in constant time. */
final class Use {
    final Instruction user;
    Value value;

    @Nullable
    Use next;

    private @Nullable Use previous;

    Use(Instruction user, Value value) {
        this.user = user;
        this.value = value;
        link();
    }

    void set(Value replacement) {
        unlink();
        value = replacement;
        link();
        user.touch();
    }

    void unlink() {
        if (value instanceof Local local) {
            if (previous == null) {
                local.firstUse = next;
            } else {
                previous.next = next;
            }
            if (next != null) {
                next.previous = previous;
            }
            previous = null;
            next = null;
        }
    }

    private void link() {
        if (value instanceof Local local) {
            next = local.firstUse;
            if (next != null) {
                next.previous = this;
            }
            local.firstUse = this;
        }
    }
}
