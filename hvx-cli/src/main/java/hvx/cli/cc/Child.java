package hvx.cli.cc;

import java.io.IOException;

/**
 * A compiler at work. If the launcher is interrupted before it is closed, the compiler ends too, and then the clean-up
 * runs.
 */
record Child(Process process, Thread onInterrupt) implements AutoCloseable {
    static Child start(ProcessBuilder builder, Runnable cleanUp) throws IOException {
        Process process = builder.start();
        Thread onInterrupt = new Thread(() -> {
            process.destroy();
            process.onExit().join();
            cleanUp.run();
        });
        Runtime.getRuntime().addShutdownHook(onInterrupt);
        return new Child(process, onInterrupt);
    }

    int status() {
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
}
