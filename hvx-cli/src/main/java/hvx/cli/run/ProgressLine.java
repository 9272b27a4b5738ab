package hvx.cli.run;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** One line on a terminal that says how far a long run or proof is, and makes way for the guest's own output. */
public final class ProgressLine implements AutoCloseable {
    private static final long FIRST_DELAY = TimeUnit.SECONDS.toNanos(2);
    private static final long INTERVAL = TimeUnit.MILLISECONDS.toNanos(500);
    private static final String ERASE = "\r\033[K";

    private final PrintWriter terminal;
    private final LongSupplier clock;
    private final long start;
    private long due = FIRST_DELAY;
    private boolean isShown;
    private boolean isGuestInMidLine;

    public ProgressLine(PrintWriter terminal, LongSupplier nanoseconds) {
        this.terminal = terminal;
        this.clock = nanoseconds;
        this.start = nanoseconds.getAsLong();
    }

    @SuppressWarnings("SystemConsoleNull") // The launcher selects the console that is null without a terminal.
    public static boolean hasTerminal() {
        return System.console() != null;
    }

    public void show(long packets) {
        show(String.format(Locale.ROOT, "%,d million packets", packets / 1_000_000));
    }

    public void show(String done) {
        long elapsed = clock.getAsLong() - start;
        if (elapsed >= due && !isGuestInMidLine) {
            terminal.printf(Locale.ROOT, ERASE + "hvx: %s in %d s", done, TimeUnit.NANOSECONDS.toSeconds(elapsed));
            terminal.flush();
            isShown = true;
            due = elapsed + INTERVAL;
        }
    }

    /** A stream for the guest that erases the line first, and reports the errors that a print stream hides. */
    OutputStream guard(PrintStream stream) {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                erase();
                isGuestInMidLine = length == 0 ? isGuestInMidLine : bytes[offset + length - 1] != '\n';
                stream.write(bytes, offset, length);
                if (stream.checkError()) {
                    throw new IOException("the stream is closed or full");
                }
            }
        };
    }

    void erase() {
        if (isShown) {
            terminal.print(ERASE);
            terminal.flush();
            isShown = false;
        }
    }

    @Override
    public void close() {
        erase();
    }
}
