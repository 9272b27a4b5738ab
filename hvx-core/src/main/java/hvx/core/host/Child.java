package hvx.core.host;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A program at work. If the JVM is interrupted before this is closed, the program ends too, with all that it has
 * started, and then the clean-up runs.
 */
public final class Child implements AutoCloseable {
    private static final int SECONDS_TO_END = 5;

    private final Thread onInterrupt;
    private final Process process;

    /** The hook is in place before the program starts, and waits for the lock, so no interrupt falls between the two. */
    public Child(ProcessBuilder builder, Runnable cleanUp) throws IOException {
        onInterrupt = new Thread(() -> {
            end(started());
            cleanUp.run();
        });
        synchronized (this) {
            Runtime.getRuntime().addShutdownHook(onInterrupt);
            try {
                process = builder.start();
            } catch (IOException failure) {
                close();
                throw failure;
            }
        }
    }

    public Child(ProcessBuilder builder) throws IOException {
        this(builder, () -> {});
    }

    public Process process() {
        return process;
    }

    /** Waits for the program to end. */
    public int status() {
        return process.onExit().join().exitValue();
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(onInterrupt);
        } catch (IllegalStateException interrupted) {
            // The hook is running, and the JVM ends when it has.
        }
    }

    private synchronized @Nullable Process started() {
        return process;
    }

    /** A compiler may be a script, which would not pass the signal on. */
    private static void end(@Nullable Process process) {
        if (process != null) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.toHandle().destroy();
            descendants.forEach(ProcessHandle::destroy);
            process.onExit()
                    .completeOnTimeout(process, SECONDS_TO_END, TimeUnit.SECONDS)
                    .join()
                    .toHandle()
                    .destroyForcibly();
        }
    }
}
