package hvx.cli.run;

import hvx.cli.io.ShellWords;
import hvx.sim.api.Debugger;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/** Waits for one debugger on the loopback interface, and lends it the files that it needs for as long as the run lasts. */
final class DebuggerPort implements AutoCloseable {
    private static final byte[] LOOPBACK = {127, 0, 0, 1};

    private final Path folder = Files.createTempDirectory("hvx-debug");
    private final List<Path> files = new ArrayList<>();

    private DebuggerPort() throws IOException {
        folder.toFile().deleteOnExit();
    }

    static int serve(int port, Debugger debugger, IntSupplier run) {
        try (DebuggerPort lender = new DebuggerPort();
                Socket client = lender.accept(port, debugger)) {
            client.setTcpNoDelay(true);
            debugger.serve(client.getInputStream(), client.getOutputStream());
            return run.getAsInt();
        } catch (IOException failure) {
            throw RunSyntax.error("--gdb " + port, "cannot serve a debugger: " + failure.getMessage());
        }
    }

    private Socket accept(int port, Debugger debugger) throws IOException {
        try (ServerSocket server = new ServerSocket(port, 1, InetAddress.getByAddress(LOOPBACK))) {
            String address = "127.0.0.1:" + server.getLocalPort();
            StringBuilder notice = new StringBuilder("hvx: waiting for a debugger on " + address + "\n");
            StringBuilder opening = new StringBuilder();
            StringBuilder placing = new StringBuilder();
            for (Debugger.SymbolFile file : debugger.symbolFiles()) {
                Path copy = lend(file);
                String quoted = "\"" + copy.toString().replaceAll("[\"\\\\`]", "\\\\$0") + "\"";
                opening.append(opening.isEmpty() ? "target create " : "target modules add ")
                        .append(quoted + "\n");
                placing.append("target modules load --file %s --slide 0x%x\n".formatted(quoted, file.slide()));
                notice.append("  symbols: " + copy
                        + (file.slide() == 0 ? "" : ", moved by 0x%x".formatted(file.slide())) + "\n");
            }
            Path script = Files.writeString(newFile("start.lldb"), opening + "gdb-remote " + address + "\n" + placing);
            System.err.println(
                    notice + "  to connect: " + ShellWords.join(List.of("lldb-22", "-s", script.toString())));
            return server.accept();
        }
    }

    /** The copy has a plain name, since that goes into a script. */
    private Path lend(Debugger.SymbolFile file) throws IOException {
        String name = file.name()
                .replaceFirst("(?s).*/", "")
                .replaceFirst("\\(IR\\)$", "")
                .replaceAll("[^\\w.]", "_");
        return Files.write(newFile(name + (files.isEmpty() ? "" : "." + files.size()) + ".elf"), file.contents());
    }

    private Path newFile(String name) {
        Path file = folder.resolve(name);
        files.add(file);
        file.toFile().deleteOnExit();
        return file;
    }

    @Override
    public void close() throws IOException {
        for (Path file : files) {
            Files.deleteIfExists(file);
        }
        Files.deleteIfExists(folder);
    }
}
