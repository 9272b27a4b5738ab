package hvx.sim.runtime;

import static java.util.Objects.requireNonNull;

import hvx.sim.memory.Fault;
import hvx.sim.memory.Memory;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The compiler's runtime and the common part of the C library, for code that was never linked against them. */
public final class Library {
    /** The library's variables, each a word: the streams' handles, which are never null, the stack protector's guard, and C++'s handle for destructors. */
    public static final Map<String, Integer> VARIABLES =
            Map.of("stdin", 1, "stdout", 2, "stderr", 3, "__stack_chk_guard", 0x5ca1ab00, "__dso_handle", 0);

    public static final String START_THREAD = "pthread_create";

    /** Where a thread's function returns to. */
    public static final String END_THREAD = "__thread_end";

    /** Takes the address of two words whose sum is a variable's offset from the thread pointer. */
    public static final String FIND_THREAD_LOCAL = "__tls_get_addr";

    private final Memory memory;
    private final Heap heap;
    private final StringRoutines strings;
    private final OutputRoutines output;
    private final NumberRoutines numbers;

    public Library(Memory memory, Console console) {
        this.memory = memory;
        this.heap = new Heap(memory);
        this.strings = new StringRoutines(memory);
        this.numbers = new NumberRoutines(memory);
        this.output = new OutputRoutines(memory, console);
    }

    public static int valueOf(String variable) {
        return requireNonNull(VARIABLES.get(variable));
    }

    /** The fault for a call of a function that nobody defines. */
    public static Fault missing(String name) {
        return new Fault(Fault.Kind.UNSUPPORTED, "'" + name + "' is called, and neither defined nor supplied");
    }

    public Heap heap() {
        return heap;
    }

    public Optional<Routine> find(String name) {
        return Optional.ofNullable(strings.find(name))
                .or(() -> Optional.ofNullable(CompilerRoutines.find(name)))
                .or(() -> Optional.ofNullable(heap.find(name)))
                .or(() -> Optional.ofNullable(output.find(name)))
                .or(() -> Optional.ofNullable(numbers.find(name)))
                .or(() -> Optional.ofNullable(ending(name)))
                .or(() -> Optional.ofNullable(new MathRoutines(memory).find(name)));
    }

    private @Nullable Routine ending(String name) {
        return switch (name) {
            case "exit", "_exit", "_Exit" ->
                frame -> {
                    throw new Exit(frame.word());
                };
            case "abort", "__stack_chk_fail", "__cxa_pure_virtual" ->
                frame -> {
                    throw new Fault(Fault.Kind.ABORT, "the guest called " + name);
                };
            case "__assert_fail" ->
                frame -> {
                    String condition = text(frame.word());
                    String place = text(frame.word()) + ":" + frame.word();
                    throw new Fault(Fault.Kind.ABORT, "assertion '" + condition + "' failed at " + place);
                };
            default -> null;
        };
    }

    private String text(int address) {
        return new String(memory.readString(address, Memory.PAGE_BYTES), StandardCharsets.UTF_8);
    }
}
