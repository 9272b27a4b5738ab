package hvx.core.ir;

import java.util.Arrays;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.set.ImmutableSet;

/**
 * How a symbol is linked.
 *
 * @param keywords such as {@code internal}, {@code hidden} and {@code thread_local}
 * @param section as written, or empty
 */
public record Linkage(ImmutableSet<String> keywords, String section) {
    public static final Linkage EXTERNAL = new Linkage(Sets.immutable.empty(), "");

    public Linkage with(String keyword) {
        return new Linkage(keywords.newWith(keyword), section);
    }

    public Linkage inSection(String name) {
        return new Linkage(keywords, name);
    }

    public boolean hasAny(String... wanted) {
        return Arrays.stream(wanted).anyMatch(keywords::contains);
    }
}
