package hvx.sim.verify.planted;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import hvx.testkit.Kernel;
import hvx.testkit.Kernels;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A right kernel in C, with the footprint line of a {@link Kernel}.
 *
 * @param types what comes before its first function
 * @param code its functions, without comments
 */
record Sample(String title, Kernel footprint, String types, String code) {
    private static final String KERNELS = "/hvx/testkit/kernels/";
    private static final Pattern FIRST_FUNCTION = Pattern.compile("^(static .*\\(|void kernel\\()", Pattern.MULTILINE);
    private static final Pattern FUNCTION = Pattern.compile("^(?:static|void)[^(=]*\\b(\\w+)\\(", Pattern.MULTILINE);
    private static final Pattern SIGNATURE = Pattern.compile("void kernel\\(([^)]*)\\) \\{");

    /** A parameter of the kernel. */
    record Parameter(String type, String name) {
        /** Of an element that it points to. */
        int bytes() {
            return type.contains("16") ? 2 : type.matches(".*(32|float).*") ? 4 : 1;
        }

        boolean isFloat() {
            return type.contains("float");
        }

        boolean isUnsigned() {
            return type.matches("(const )?[uU].*");
        }
    }

    /** The sample kernels, and everyday C of other kinds. */
    static List<Sample> all() {
        Stream<String> samples = Stream.concat(
                        Kernels.align().stream().map(kernel -> "align/" + kernel.name()),
                        Kernels.lower().stream().map(kernel -> "lower/" + kernel.name()))
                .map(name -> resource(Kernels.class, KERNELS + name + ".c"));
        Stream<String> everyday = Arrays.stream(
                        resource(Sample.class, "everyday.c").split("(?=// bytes:)"))
                .skip(1);
        return Stream.concat(samples, everyday).map(Sample::parse).toList();
    }

    static String resource(Class<?> owner, String name) {
        try (InputStream stream = requireNonNull(owner.getResourceAsStream(name), name)) {
            return new String(stream.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Sample parse(String source) {
        List<String> lines = source.lines().toList();
        String text = source.replaceAll("//.*|#include.*", "");
        int start =
                FIRST_FUNCTION.matcher(text).results().findFirst().orElseThrow().start();
        return new Sample(
                lines.get(1).substring(2).strip(),
                new Kernel("", ";" + lines.get(0).substring(2) + "\n"),
                text.substring(0, start),
                text.substring(start));
    }

    /** All that must come before the code. */
    String preamble() {
        return resource(Kernels.class, KERNELS + "kernel.h") + "extern int state[4];\n" + types;
    }

    /** A version of the code with a number on the name of each function, so that many fit one file. */
    String numbered(String version, int number) {
        String names = String.join(
                "|",
                FUNCTION.matcher(code).results().map(found -> found.group(1)).toList());
        return version.replaceAll("\\b(" + names + ")\\(", "$1_" + number + "(");
    }

    List<Parameter> parameters() {
        return Arrays.stream(signature().group(1).split(", "))
                .map(each -> new Parameter(each.replaceFirst("\\w+$", ""), each.replaceFirst(".*\\W", "")))
                .toList();
    }

    /** The last parameter stands in for a pointer that the kernel does not take. */
    Parameter pointer(int place) {
        return parameters().get(Math.min(place, parameters().size() - 1));
    }

    /** The code with a statement at the start of the kernel. */
    static String startingWith(String statement, String code) {
        return SIGNATURE.matcher(code).replaceFirst("$0 " + Matcher.quoteReplacement(statement));
    }

    /** What the pointer in this place must be a multiple of. */
    int alignment(int pointer) {
        String key = List.of("out:", "a:", "b:").get(pointer);
        return list("align").stream()
                .filter(each -> each.startsWith(key))
                .mapToInt(each -> Integer.parseInt(each.substring(key.length())))
                .findFirst()
                .orElse(1);
    }

    boolean mayOverlap() {
        return footprint.footprint("overlap").equals(Optional.of("yes"));
    }

    /** What the footprint lists under a key. */
    List<String> list(String key) {
        return footprint.footprint(key).map(all -> List.of(all.split(","))).orElse(List.of());
    }

    private MatchResult signature() {
        return SIGNATURE.matcher(code).results().findFirst().orElseThrow();
    }
}
