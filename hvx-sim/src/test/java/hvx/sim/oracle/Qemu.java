package hvx.sim.oracle;

import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs the QEMU that the property {@link #PROPERTY} names. */
final class Qemu {
    static final String PROPERTY = "qemu";
    static final String HOW_TO_RECORD = "-Dhvx.record -Dqemu=PROGRAM records the answers again";

    private Qemu() {}

    /** Links the objects and runs them with the pool of snapshots as input. Returns the file of their output. */
    static Path answers(Path folder, Path... objects) throws IOException {
        Path program = folder.resolve("program");
        Stream<Object> options = Stream.of("-Ttext=" + Integer.toHexString(GuestProgram.TRAMPOLINE), "-o", program);
        OutsideTool.named("ld.lld-22")
                .run(Stream.concat(options, Stream.of(objects)).toArray());
        Path answers = folder.resolve("answers");
        new ProcessBuilder(System.getProperty(PROPERTY), program.toString())
                .redirectInput(
                        Files.write(folder.resolve("pool"), Snapshot.pool()).toFile())
                .redirectOutput(answers.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start()
                .onExit()
                .join();
        return answers;
    }
}
