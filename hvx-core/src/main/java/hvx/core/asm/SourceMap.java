package hvx.core.asm;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Turns offsets in assembly text into places, following the line markers that a C preprocessor leaves. */
final class SourceMap {
    private final String text;
    private final IntArrayList lineStarts = IntArrayList.newListWith(0);

    /** For the index of a line, the place that it and those after it came from. */
    private final TreeMap<Integer, Location> origins = new TreeMap<>();

    SourceMap(Source source) {
        text = source.text().replace("\r\n", "\n").replace('\r', '\n');
        for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
            lineStarts.add(at + 1);
        }
        origins.put(0, new Location(source.name(), 1, 1));
    }

    /** The text, with every line break as one line feed. */
    String text() {
        return text;
    }

    /** Notes that the line after the one at this offset came from elsewhere. */
    void mark(int offset, String file, int line) {
        origins.put(lineIndex(offset) + 1, new Location(file, line, 1));
    }

    Location locate(Token token) {
        int index = lineIndex(token.offset());
        Map.Entry<Integer, Location> origin = origins.floorEntry(index);
        int line = origin.getValue().line() + index - origin.getKey();
        return new Location(origin.getValue().file(), line, token.offset() - lineStarts.get(index) + 1);
    }

    InputException error(Token token, String what) {
        int start = lineStarts.get(lineIndex(token.offset()));
        int end = text.indexOf('\n', start);
        return new InputException(locate(token), what, text.substring(start, end < 0 ? text.length() : end));
    }

    private int lineIndex(int offset) {
        int found = lineStarts.binarySearch(offset);
        return found >= 0 ? found : -found - 2;
    }
}
