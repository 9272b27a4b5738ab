package hvx.sim.machine;

import hvx.sim.link.Image;
import hvx.sim.memory.Memory;
import hvx.sim.runtime.Exit;
import hvx.sim.runtime.Routine;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** What linked code runs around its functions: the constructors, once, and what it asks for with {@code atexit}. */
final class Lifecycle {
    /** Calls a function of the guest with one argument. */
    interface Caller {
        void call(int function, int argument);
    }

    private record Handler(int function, int argument) {}

    private final Image image;
    private final Memory memory;
    private final Deque<Handler> handlers = new ArrayDeque<>();
    private boolean isConstructed;

    Lifecycle(Image image, Memory memory) {
        this.image = image;
        this.memory = memory;
    }

    void reset() {
        handlers.clear();
        isConstructed = false;
    }

    boolean needsConstruction() {
        return !isConstructed
                && image.start() instanceof Image.Linked linked
                && !linked.constructors().isEmpty();
    }

    void construct(Caller caller) {
        if (!isConstructed && image.start() instanceof Image.Linked linked) {
            isConstructed = true;
            linked.constructors().forEach(slot -> caller.call((int) memory.load(slot, Integer.BYTES), 0));
        }
    }

    void runHandlers(Caller caller) {
        while (!handlers.isEmpty()) {
            Handler handler = handlers.pop();
            caller.call(handler.function(), handler.argument());
        }
    }

    @Nullable
    Routine find(String name) {
        return switch (name) {
            case "atexit", "__cxa_atexit" ->
                frame -> {
                    handlers.push(new Handler(frame.word(), frame.word()));
                    return 0;
                };
            case "_exit", "_Exit" ->
                frame -> {
                    handlers.clear();
                    throw new Exit(frame.word());
                };
            default -> null;
        };
    }
}
