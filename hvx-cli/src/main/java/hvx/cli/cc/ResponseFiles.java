package hvx.cli.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The {@code @file} words of a command, as clang and its linkers read them. */
final class ResponseFiles {
    private static final int DEEPEST = 16;
    private static final Pattern PIECE = Pattern.compile(
            "\"((?:[^\"\\\\]++|\\\\.)*+)\"|'((?:[^'\\\\]++|\\\\.)*+)'|((?:[^\\s\"'\\\\]++|\\\\.)++)", Pattern.DOTALL);
    private static final Pattern WORD = Pattern.compile("(?:" + PIECE + ")++", Pattern.DOTALL);

    private ResponseFiles() {}

    /** A word that names no readable file stays as it is. */
    static List<String> expand(List<String> words) throws IOException {
        return expand(words, DEEPEST);
    }

    static byte[] holding(List<String> words) {
        return words.stream()
                .map(word -> '"' + word.replaceAll("[\"\\\\]", "\\\\$0") + "\"\n")
                .collect(Collectors.joining())
                .getBytes(UTF_8);
    }

    private static List<String> expand(List<String> words, int depth) throws IOException {
        List<String> all = new ArrayList<>();
        for (String word : words) {
            File file = new File(word.startsWith("@") ? word.substring(1) : "");
            if (depth > 0 && file.isFile() && file.canRead()) {
                all.addAll(expand(split(new String(Files.readAllBytes(file.toPath()), UTF_8)), depth - 1));
            } else {
                all.add(word);
            }
        }
        return all;
    }

    private static List<String> split(String text) {
        return WORD.matcher(text)
                .results()
                .map(word -> PIECE.matcher(word.group()).replaceAll("$1$2$3").replaceAll("(?s)\\\\(.)", "$1"))
                .toList();
    }
}
