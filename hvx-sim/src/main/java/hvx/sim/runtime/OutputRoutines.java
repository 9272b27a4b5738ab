package hvx.sim.runtime;

import hvx.sim.memory.Fault;
import hvx.sim.memory.Memory;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The output routines of {@code stdio.h}, on standard output, standard error and strings. */
final class OutputRoutines {
    private static final int STDOUT = Library.valueOf("stdout");
    private static final int STDERR = Library.valueOf("stderr");

    private final Memory memory;
    private final Console console;

    OutputRoutines(Memory memory, Console console) {
        this.memory = memory;
        this.console = console;
    }

    @Nullable
    Routine find(String name) {
        return switch (name) {
            case "printf" -> frame -> put(STDOUT, format(frame));
            case "fprintf" -> frame -> put(frame.word(), format(frame));
            case "sprintf" -> frame -> store(frame.word(), -1, format(frame));
            case "snprintf" -> frame -> store(frame.word(), frame.word(), format(frame));
            case "vprintf" -> frame -> put(STDOUT, formatList(frame));
            case "vfprintf" -> frame -> put(frame.word(), formatList(frame));
            case "vsprintf" -> frame -> store(frame.word(), -1, formatList(frame));
            case "vsnprintf" -> frame -> store(frame.word(), frame.word(), formatList(frame));
            case "puts" -> frame -> put(STDOUT, string(frame)) + put(STDOUT, new byte[] {'\n'});
            case "fputs" -> frame -> putString(string(frame), frame.word());
            case "putchar" -> frame -> putByte(frame.word(), STDOUT);
            case "putc", "fputc" -> frame -> putByte(frame.word(), frame.word());
            case "fwrite" -> frame -> putItems(frame.word(), frame.word(), frame.word(), frame.word());
            case "fflush" -> frame -> 0;
            default -> null;
        };
    }

    private byte[] string(RoutineFrame frame) {
        return memory.readString(frame.word(), Integer.MAX_VALUE);
    }

    private byte[] format(RoutineFrame frame) {
        byte[] template = string(frame);
        frame.beginUnnamed(() -> Printf.argumentSizes(template));
        return new Printf(memory, frame).format(template);
    }

    private byte[] formatList(RoutineFrame frame) {
        byte[] template = string(frame);
        return new Printf(memory, new VariadicList(memory, frame.word())).format(template);
    }

    private int store(int to, int capacity, byte[] text) {
        if (capacity != 0) {
            int kept = (int) Math.min(text.length, Integer.toUnsignedLong(capacity) - 1);
            byte[] terminated = Arrays.copyOf(text, kept + 1);
            terminated[kept] = 0;
            memory.write(to, terminated);
        }
        return text.length;
    }

    private int putString(byte[] text, int stream) {
        return put(stream, text);
    }

    private int putByte(int value, int stream) {
        put(stream, new byte[] {(byte) value});
        return value & 0xff;
    }

    private int putItems(int from, int size, int count, int stream) {
        return size == 0 ? 0 : put(stream, memory.read(from, size * count)) / size;
    }

    private int put(int stream, byte[] bytes) {
        if (stream != STDOUT && stream != STDERR) {
            throw new Fault(Fault.Kind.UNSUPPORTED, "the supplied library writes only to stdout and stderr");
        }
        Console.send(stream == STDOUT ? console.out() : console.err(), bytes);
        return bytes.length;
    }
}
