package hvx.cli.cc;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Translates for all the commands of a build, in one JVM. A new JVM spends most of a typical file's time while it
 * loads and compiles the toolkit. See {@link ServerLink}.
 */
public final class Server {
    private Server() {}

    /** Takes the socket, and the milliseconds without a request after which it ends. Prints a line when it is ready. */
    public static void main(String[] arguments) throws IOException {
        Path socket = Path.of(arguments[0]);
        Files.deleteIfExists(socket);
        try (ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
                Selector selector = Selector.open()) {
            listener.bind(UnixDomainSocketAddress.of(socket));
            listener.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
            System.out.println();
            while (selector.select(ready -> {}, Long.parseLong(arguments[1])) > 0) {
                SocketChannel client = listener.accept();
                if (client != null) {
                    new Thread(() -> serve(client)).start();
                }
            }
            // Before it stops listening, so that this cannot be the socket of a successor.
            Files.deleteIfExists(socket);
        }
    }

    private static void serve(SocketChannel client) {
        try (client) {
            CompileRequest request = CompileRequest.readFrom(
                    new DataInputStream(new BufferedInputStream(Channels.newInputStream(client))));
            Translation.of(request).writeTo(new DataOutputStream(Channels.newOutputStream(client)));
        } catch (IOException interrupted) {
            // Nobody waits for the answer.
        }
    }
}
