package hvx.sim.linux;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.sim.link.Image;
import hvx.sim.memory.AddressSpace;
import hvx.sim.memory.Memory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The stack that Linux gives a new process: the argument count, arguments, environment and auxiliary vector. */
public final class InitialStack {
    private static final int MAX_BYTES = AddressSpace.STACK_BYTES / 4;
    private static final int AT_PHDR = 3;
    private static final int AT_PHENT = 4;
    private static final int AT_PHNUM = 5;
    private static final int AT_PAGESZ = 6;
    private static final int AT_ENTRY = 9;
    private static final int AT_RANDOM = 25;
    private static final int PROGRAM_HEADER_BYTES = 32;
    private static final int RANDOM_BYTES = 16;
    private static final int ALIGNMENT = 16;

    private final Memory memory;
    private final int end;
    private int top;

    private InitialStack(Memory memory, int end) {
        this.end = end;
        this.top = end;
        this.memory = memory;
    }

    /** Builds it below {@code end}, and returns the stack pointer. The first argument is the program's name. */
    public static int build(
            Memory memory, int end, Image.Executable layout, List<String> arguments, List<String> environment) {
        InitialStack stack = new InitialStack(memory, end);
        List<Integer> words = new ArrayList<>(List.of(arguments.size()));
        for (List<String> strings : List.of(arguments, environment)) {
            for (String string : strings) {
                byte[] text = string.getBytes(UTF_8);
                words.add(stack.push(Arrays.copyOf(text, text.length + 1), 1));
            }
            words.add(0);
        }
        words.addAll(
                List.of(AT_PHDR, layout.headers(), AT_PHENT, PROGRAM_HEADER_BYTES, AT_PHNUM, layout.headerCount()));
        words.addAll(List.of(AT_PAGESZ, Memory.PAGE_BYTES, AT_ENTRY, layout.entry()));
        words.addAll(List.of(AT_RANDOM, stack.push(new byte[RANDOM_BYTES], ALIGNMENT), 0, 0));
        ByteBuffer table = ByteBuffer.allocate(words.size() * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        words.forEach(table::putInt);
        return stack.push(table.array(), ALIGNMENT);
    }

    /** {@code argc}, {@code argv} and {@code envp}, given the stack pointer that {@link #build} returned. */
    public static List<Integer> argumentsOfMain(int stack, int count) {
        int argv = stack + Integer.BYTES;
        return List.of(count, argv, argv + (count + 1) * Integer.BYTES);
    }

    private int push(byte[] bytes, int alignment) {
        if (bytes.length > MAX_BYTES - (end - top)) {
            throw new InputException(Location.of("hvx"), "the arguments and environment exceed 2 MiB");
        }
        top = (top - bytes.length) & -alignment;
        memory.poke(top, bytes);
        return top;
    }
}
