package hvx.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** A folder of a user's files. In a command, a word that ends in a file's name stands for that file here. */
record Workspace(Path folder) {
    Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    /** Makes NAME.o with clang. */
    void compile(String name, String flags, String text) throws IOException {
        write(name + ".c", text);
        tool(
                "clang-22",
                "--target=hexagon-unknown-linux-musl -mv68 -O2 -ffreestanding " + flags + " -c " + name + ".c -o "
                        + name + ".o");
    }

    void tool(String name, String command) {
        OutsideTool.named(name).run(words(command));
    }

    Invocation hvx(String command) {
        Invocation done = Invocation.hvx(words(command));
        return new Invocation(
                done.status(), done.out().replace(folder + "/", ""), done.err().replace(folder + "/", ""));
    }

    JsonNode json(String name) throws IOException {
        return new ObjectMapper().readTree(folder.resolve(name).toFile());
    }

    private Object[] words(String command) {
        return Stream.of(command.split(" +"))
                .map(word -> word.replaceFirst(
                        "\\w+\\.(c|s|ll|o|a|so|npy|json)$", Matcher.quoteReplacement(folder + "/") + "$0"))
                .toArray();
    }
}
