package hvx.sim.linux;

import hvx.sim.runtime.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;

/** What a file descriptor stands for. */
sealed interface OpenFile {
    /** Up to this many bytes, and none only at the end. */
    default byte[] read(int size) throws IOException {
        throw Errno.EBADF.refusal();
    }

    default void write(byte[] bytes) throws IOException {
        throw Errno.EBADF.refusal();
    }

    default FileChannel channel() {
        throw Errno.ESPIPE.refusal();
    }

    record Input(InputStream stream) implements OpenFile {
        @Override
        public byte[] read(int size) throws IOException {
            byte[] bytes = new byte[size];
            return Arrays.copyOf(bytes, Math.max(0, stream.read(bytes)));
        }
    }

    record Output(OutputStream stream) implements OpenFile {
        @Override
        public void write(byte[] bytes) {
            Console.send(stream, bytes);
        }
    }

    record Regular(FileChannel channel, boolean mayRead, boolean mayWrite, boolean appends) implements OpenFile {
        @Override
        public byte[] read(int size) throws IOException {
            if (!mayRead) {
                throw Errno.EBADF.refusal();
            }
            byte[] bytes = new byte[size];
            return Arrays.copyOf(bytes, Math.max(0, channel.read(ByteBuffer.wrap(bytes))));
        }

        @Override
        public void write(byte[] bytes) throws IOException {
            if (!mayWrite) {
                throw Errno.EBADF.refusal();
            } else if (appends) {
                channel.position(channel.size());
            }
            ByteBuffer rest = ByteBuffer.wrap(bytes);
            while (rest.hasRemaining()) {
                channel.write(rest);
            }
        }
    }

    record Folder(Path path) implements OpenFile {
        @Override
        public byte[] read(int size) {
            throw Errno.EISDIR.refusal();
        }
    }
}
