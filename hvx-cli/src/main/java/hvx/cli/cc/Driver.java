package hvx.cli.cc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The user's command with options of ours, which no record of the build should show. */
record Driver(List<String> usersCommand, List<String> added) {
    List<String> command() {
        return Launcher.withOptions(usersCommand, added.toArray(new String[0]));
    }

    /** The file that {@code -MJ} names. */
    private Optional<Path> record() throws IOException {
        return new ClangJob(ResponseFiles.expand(usersCommand))
                .valuesOf("-MJ").stream().reduce((first, last) -> last).map(Path::of);
    }

    /** Takes our options out of the record. */
    void restoreRecord() throws IOException {
        Optional<Path> file = record().filter(Files::isRegularFile);
        if (file.isPresent()) {
            String ours = added.stream()
                    .map(word -> ", \"" + word.replaceAll("[\"\\\\]", "\\\\$0") + '"')
                    .collect(Collectors.joining());
            Files.writeString(
                    file.get(), Files.readString(file.get(), ISO_8859_1).replace(ours, ""), ISO_8859_1);
        }
    }
}
