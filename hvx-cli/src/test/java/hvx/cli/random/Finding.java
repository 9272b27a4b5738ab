package hvx.cli.random;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.TreeMap;

/**
 * Why a program did not show agreement.
 *
 * @param kind what must stay the same while the program is reduced
 * @param files what reproduces it, by name
 */
record Finding(Blame blame, String kind, String detail, Map<String, String> files) {
    enum Blame {
        OURS,
        /** Nothing was compared, because clang failed or its own code is wrong. */
        CLANGS
    }

    static Finding difference(String detail) {
        return new Finding(Blame.OURS, "the results differ", detail, Map.of());
    }

    static Finding clangs(String kind, String detail) {
        return new Finding(Blame.CLANGS, kind, detail, Map.of());
    }

    /** A refusal, a crash or a fault. Its kind is its message without the names and the numbers. */
    static Finding thrown(Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        String message =
                String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
        String kind = failure.getClass().getSimpleName() + ": " + message.replaceAll("\\S*[\\d@%]\\S* ?", "");
        return new Finding(Blame.OURS, kind, trace.toString(), Map.of());
    }

    Finding with(String name, String text) {
        Map<String, String> more = new TreeMap<>(files);
        more.put(name, text);
        return new Finding(blame, kind, detail, more);
    }

    boolean isLike(Finding other) {
        return blame == other.blame && kind.equals(other.kind);
    }
}
