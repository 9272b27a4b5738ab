package hvx.cli.cc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Optional;

/**
 * The way to a {@link Server}, which it starts if there is none.
 *
 * @param archive the launcher's archive of classes. A new jar or JDK gets a new one, and with it a new server.
 */
public record ServerLink(Path archive, Duration idle) {
    private static final Duration IDLE = Duration.ofSeconds(20);

    /** The least that a system allows in the address of a socket. */
    private static final int MAX_PATH_BYTES = 103;

    /** There is one only under the launcher script, which knows a place for it. */
    public static Optional<ServerLink> ofLauncher() {
        return Optional.ofNullable(System.getProperty("hvx.archive"))
                .map(archive -> new ServerLink(Path.of(archive), IDLE));
    }

    CompileResult translate(CompileRequest request) throws IOException {
        try (SocketChannel server = connect()) {
            DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(server)));
            request.writeTo(out);
            out.flush();
            return CompileResult.readFrom(new DataInputStream(Channels.newInputStream(server)));
        }
    }

    /** One command at a time gets past the lock; the others then find the server running. */
    private SocketChannel connect() throws IOException {
        Path socket = socket();
        Files.createDirectories(
                folder(), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        try (FileChannel turn = FileChannel.open(folder().resolve("lock"), CREATE, WRITE)) {
            turn.lock();
            try {
                return SocketChannel.open(UnixDomainSocketAddress.of(socket));
            } catch (IOException absent) {
                start(socket);
                return SocketChannel.open(UnixDomainSocketAddress.of(socket));
            }
        }
    }

    private Path folder() {
        return archive.resolveSibling("cc");
    }

    private Path socket() throws IOException {
        Path socket = folder().resolve(
                        Long.toString(Files.getLastModifiedTime(archive).toMillis(), Character.MAX_RADIX));
        if (socket.toString().getBytes(UTF_8).length > MAX_PATH_BYTES) {
            throw new IOException(folder() + " has too long a name to hold a socket");
        }
        return socket;
    }

    /**
     * The server keeps no stream of the build's open, since a build tool waits for those to close. It ignores Ctrl-Z,
     * which would stop other builds too.
     */
    private void start(Path socket) throws IOException {
        Process server = new ProcessBuilder(
                        "sh",
                        "-c",
                        "trap '' TSTP; exec \"$0\" \"$@\"",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseParallelGC",
                        // The optimizing compiler would take more time from the build than it ever gives back.
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UsePerfData",
                        "-Xlog:disable",
                        "-XX:SharedArchiveFile=" + archive,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Server.class.getName(),
                        socket.toString(),
                        Long.toString(idle.toMillis()))
                .directory(new File("/"))
                .redirectError(Redirect.DISCARD)
                .start();
        try (InputStream ready = server.getInputStream()) {
            if (ready.read() < 0) {
                throw new IOException("it did not start");
            }
        }
    }
}
