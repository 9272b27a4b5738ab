package hvx.core.asm.syntax;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.source.Characters;
import hvx.core.source.Lines;
import java.util.Map;
import java.util.TreeMap;

/** Turns offsets in assembly text into places, following the line markers that a C preprocessor leaves. */
public final class SourceMap {
    private final String text;
    private final Lines lines;

    /** For the number of a line, the place that it and those after it came from. */
    private final TreeMap<Integer, Location> origins = new TreeMap<>();

    public SourceMap(Source source) {
        text = Characters.withLineFeeds(source.text());
        lines = new Lines(text);
        origins.put(1, new Location(source.name(), 1, 1));
    }

    /** The text, with every line break as one line feed. */
    String text() {
        return text;
    }

    /** Notes that the line after the one at this offset came from elsewhere. */
    void mark(int offset, String file, int line) {
        origins.put(lines.lineOf(offset) + 1, new Location(file, line, 1));
    }

    public Location locate(AsmToken token) {
        int line = lines.lineOf(token.offset());
        Map.Entry<Integer, Location> origin = origins.floorEntry(line);
        Location first = origin.getValue();
        return new Location(first.file(), first.line() + line - origin.getKey(), lines.column(line, token.offset()));
    }

    public InputException error(AsmToken token, String what) {
        Location place = locate(token);
        int start = token.offset() - place.column() + 1;
        int end = text.indexOf('\n', start);
        return new InputException(place, what, text.substring(start, end < 0 ? text.length() : end));
    }
}
