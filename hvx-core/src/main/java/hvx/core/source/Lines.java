package hvx.core.source;

import java.util.Arrays;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Turns offsets in a text into lines and columns, both counted from 1. */
public final class Lines {
    private final int[] starts;

    public Lines(String text) {
        IntArrayList found = IntArrayList.newListWith(0);
        for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
            found.add(at + 1);
        }
        starts = found.toArray();
    }

    public int lineOf(int offset) {
        int index = Arrays.binarySearch(starts, offset);
        return index >= 0 ? index + 1 : -index - 1;
    }

    public int column(int line, int offset) {
        return offset - starts[line - 1] + 1;
    }
}
