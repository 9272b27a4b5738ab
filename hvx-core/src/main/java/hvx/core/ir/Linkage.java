package hvx.core.ir;

import java.util.Arrays;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.set.ImmutableSet;

/**
 * How a symbol is linked.
 *
 * @param keywords such as {@code internal}, {@code fastcc}, {@code prefix} and {@code comdat(any)}. A stated model of
 *     thread-local storage gives both {@code thread_local} and {@code thread_local(model)}
 * @param section as written, or empty
 * @param comdat its name as written, or empty
 */
public record Linkage(ImmutableSet<String> keywords, String section, String comdat) {
    public static final Linkage EXTERNAL = new Linkage(Sets.immutable.empty(), "", "");

    public Linkage with(String keyword) {
        return new Linkage(keywords.newWith(keyword), section, comdat);
    }

    public Linkage inSection(String name) {
        return new Linkage(keywords, name, comdat);
    }

    public Linkage inComdat(String name, String kind) {
        return new Linkage(keywords.newWith("comdat(" + kind + ")"), section, name);
    }

    public boolean hasAny(String... wanted) {
        return Arrays.stream(wanted).anyMatch(keywords::contains);
    }
}
