package hvx.core.meaning;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A name for a piece of text, which is read anew wherever the name is used: {@code ones(n) = (1 << n) - 1}. */
record Definition(List<String> parameters, String body) {
    /** Reads what follows the name. */
    static Definition parse(MeaningTokens tokens) {
        List<String> parameters = new ArrayList<>();
        if (tokens.accept("(")) {
            do {
                parameters.add(tokens.next());
            } while (tokens.accept(","));
            tokens.expect(")");
        }
        tokens.expect("=");
        return new Definition(parameters, tokens.rest());
    }

    /** One of those that every meaning can use. */
    static @Nullable Definition shared(String name) {
        String rest = Shared.BY_NAME.get(name);
        return rest == null ? null : parse(new MeaningTokens(rest));
    }

    private static final class Shared {
        static final Map<String, String> BY_NAME = read();

        private static Map<String, String> read() {
            Map<String, String> byName = new HashMap<>();
            try (InputStream in = requireNonNull(Definition.class.getResourceAsStream("definitions.txt"))) {
                for (String line : new String(in.readAllBytes(), UTF_8).split("\n", -1)) {
                    if (!line.isBlank() && !line.startsWith("#")) {
                        MeaningTokens tokens = new MeaningTokens(line.strip());
                        byName.put(tokens.next(), tokens.rest());
                    }
                }
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
            return byName;
        }
    }
}
