package hvx.sim.debug;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HexFormat;

/** The frames of the GDB remote protocol: {@code $text#checksum}, acknowledged with {@code +}. A character is a byte. */
final class GdbConnection {
    static final int MAX_PACKET = 0x4000;
    private static final int INTERRUPT = 3;

    private final InputStream in;
    private final OutputStream out;
    private boolean acknowledges = true;
    private byte[] lastSent = {};

    GdbConnection(InputStream in, OutputStream out) {
        this.in = new BufferedInputStream(in);
        this.out = out;
    }

    void stopAcknowledging() {
        acknowledges = false;
    }

    /** Anything between frames ends the connection, so a request that a web page has sent here does nothing. */
    String receive() throws IOException {
        while (true) {
            switch (next()) {
                case '+', INTERRUPT -> {}
                case '-' -> write(lastSent);
                case '$' -> {
                    String text = body();
                    String stated = new String(new char[] {next(), next()});
                    boolean isWhole = !acknowledges || stated.equalsIgnoreCase(checksum(text));
                    if (acknowledges) {
                        write(new byte[] {(byte) (isWhole ? '+' : '-')});
                    }
                    if (isWhole) {
                        return text;
                    }
                }
                default -> throw new IOException("this is not the GDB remote protocol");
            }
        }
    }

    private String body() throws IOException {
        StringBuilder text = new StringBuilder();
        for (char next = next(); next != '#'; next = next()) {
            if (text.append(next).length() > MAX_PACKET) {
                throw new IOException("a request is longer than " + MAX_PACKET + " bytes");
            }
        }
        return text.toString();
    }

    /** No reply holds a character that would need an escape. */
    void send(String text) throws IOException {
        lastSent = ("$" + text + "#" + checksum(text)).getBytes(ISO_8859_1);
        write(lastSent);
    }

    /** Whether an interrupt has come. It does not wait. */
    boolean isInterrupted() throws IOException {
        while (in.available() > 0) {
            in.mark(1);
            int next = next();
            if (next == INTERRUPT) {
                return true;
            } else if (next != '+') {
                in.reset();
                break;
            }
        }
        return false;
    }

    /** Binary data has a closing brace before each special byte, whose bit 5 is then flipped. */
    static byte[] unescape(String data) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int at = 0;
        while (at < data.length()) {
            char next = data.charAt(at++);
            bytes.write(next == '}' && at < data.length() ? data.charAt(at++) ^ 0x20 : next);
        }
        return bytes.toByteArray();
    }

    private char next() throws IOException {
        int next = in.read();
        if (next < 0) {
            throw new EOFException("it has closed the connection");
        }
        return (char) next;
    }

    private void write(byte[] bytes) throws IOException {
        out.write(bytes);
        out.flush();
    }

    private static String checksum(String text) {
        return HexFormat.of().toHexDigits((byte) text.chars().sum());
    }
}
